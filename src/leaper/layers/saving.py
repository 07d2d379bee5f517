"""Keeping a search's finished layers with a checkpoint, and running it so that it can go on."""

import os
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple

import numpy as np

from leaper.errors import InputError
from leaper.layers.engine import LayerEngine
from leaper.layers.files import DamagedFile, reopen
from leaper.layers.folder import DiskFull, Folder
from leaper.layers.jobs import MakeProblem
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.step import ChildBounds
from leaper.layers.store import Layer
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.limits import parse_size
from leaper.runtime.sides import FORWARD

_ATTEMPTS = 3
_FINGERPRINT_MOVES = 200


class Side(NamedTuple):
    """A search from one end: the states at each depth, and the last few layers or all of them.

    `pruned_any` says whether a bound has held any state back.
    """

    counts: list[int]
    layers: list[Layer]
    pruned_any: bool


class SavedSearch:
    """What the checkpoint has of a search: sides by name, and `notes`, which are any JSON.

    Without a checkpoint it starts empty, and saving only deletes the files that are not needed.
    """

    def __init__(self, engine: LayerEngine, algorithm: str) -> None:
        self._engine = engine
        folder = engine.store.folder
        self._checkpoint = engine.context.saved_layers if folder else None
        self._state: dict[str, Any] = {"notes": {}, "sides": {}}
        if folder and self._checkpoint:
            identity: dict[str, Any] = {"algorithm": algorithm, "fingerprint": _fingerprint(engine)}
            found = self._checkpoint.layers
            if found and not identity.items() <= found.items():
                _refuse_to_delete(folder, found)
                found = None
            self._state = (found or self._state) | identity | {"folder": folder.name}
        self.notes: dict[str, Any] = dict(self._state["notes"])
        self._in_checkpoint = _sizes(self._state)
        self._commit(self._state["sides"])
        self.delete_unused()

    def close(self) -> None:
        """Delete every file that no later run will need."""
        if folder := self._engine.store.folder:
            folder.keep_only(self.files)
        if self._checkpoint and not (self.files or self._state["notes"]):
            self._checkpoint.layers = None

    def restore(self, name: str) -> Side | None:
        """The side that was saved under this name, if one was."""
        store, key_type = self._engine.store, self._engine.no_keys.dtype
        if not (side := self._state["sides"].get(name)):
            return None
        assert store.folder
        try:
            layers = [
                [reopen(store.folder.path, entry, key_type) for entry in layer]
                for layer in side["layers"]
            ]
        except DamagedFile as damage:
            _warn(damage)
            return None
        return Side(list(side["counts"]), list(map(store.add, layers)), side["cut"])

    def save(self, name: str, side: Side) -> Steps[None]:
        """Save a side and the notes, at a point from which the search could go on."""
        if self._checkpoint:
            yield from self._engine.store.write(side.layers)
            layers = [[file.entry() for file in layer.files or ()] for layer in side.layers]
            saved = {"counts": list(side.counts), "cut": side.pruned_any, "layers": layers}
            self._commit(self._state["sides"] | {name: saved})
        self.delete_unused()

    def save_notes(self) -> None:
        """Save the notes, and forget every side."""
        self._commit({})
        self.delete_unused()

    def clear(self) -> None:
        """Forget the notes and every side."""
        self.notes.clear()
        self.save_notes()

    def discard(self, path: str) -> None:
        """Forget the side that has this file, so that it is searched again."""
        sides = self._state["sides"]
        self._commit({n: s for n, s in sides.items() if os.path.basename(path) not in _names(s)})

    def delete_unused(self) -> None:
        """Delete the files that neither the search nor the checkpoint needs."""
        if self._engine.store.folder:
            self._engine.store.delete_unused(self.files)

    @property
    def files(self) -> dict[str, int]:
        """The names and sizes of the files that a later run may need."""
        return self._in_checkpoint | _sizes(self._state)

    def _commit(self, sides: dict[str, Any]) -> None:
        if not self._checkpoint:
            return
        self._state = self._state | {"sides": sides, "notes": dict(self.notes)}
        self._checkpoint.layers = self._state
        if self._checkpoint.save():
            self._in_checkpoint = _sizes(self._state)


def run_layered(
    algorithm: str,
    search: Callable[[LayerEngine, SavedSearch], Steps[list[Any] | None]],
    problem: BidirectionalProblem,
    context: Context,
    make: MakeProblem | None = None,
) -> Steps[list[Any] | None]:
    """Run a search with the folder and the checkpoint that the user gave, if any.

    What a damaged file held is searched again: since the last save, or else from the beginning.
    """
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            with _opened(algorithm, problem, context, make) as (engine, saved):
                path = yield from search(engine, saved)
                if saved.files:  # The verdict must be in the checkpoint before they are deleted.
                    yield Found(len(path) - 1, path, optimal=True) if path else context.bounds.upper
            break
        except DiskFull:
            raise context.budget.stopped("disk") from None
        except DamagedFile as damage:
            if not attempts_left:
                raise InputError(f"disk: {damage}, and not for the first time") from None
            _warn(damage)
    return path


@contextmanager
def _opened(
    algorithm: str, problem: BidirectionalProblem, context: Context, make: MakeProblem | None
) -> Iterator[tuple[LayerEngine, SavedSearch]]:
    """The engine and the saved search. Afterwards only the files that a later run needs remain."""
    with ExitStack() as stack:
        if folder := _folder(algorithm, context):
            stack.callback(folder.close)
        engine = stack.enter_context(closing(LayerEngine(problem, context, folder, make)))
        saved = SavedSearch(engine, algorithm)
        try:
            yield engine, saved
        except DamagedFile as damage:
            saved.discard(damage.args[0])
            raise
        finally:
            context.budget.reporter.layers = None
            engine.close()
            if context.bounds.lower >= context.bounds.upper:
                saved.clear()
            saved.close()


def _folder(algorithm: str, context: Context) -> Folder | None:
    limits = context.budget.limits
    checkpoint = context.saved_layers
    if limits.disk is None:
        return None
    saved = (checkpoint and checkpoint.layers) or {"folder": "", "sides": {}}
    if saved["sides"] and saved["algorithm"] != algorithm:
        raise InputError(
            f"the checkpoint has unfinished layers of {saved['algorithm']}, which {algorithm}"
            " cannot use; go on with that algorithm, or name another checkpoint"
        )
    limit = None if limits.disk_limit is None else parse_size(limits.disk_limit, "disk_limit")
    return Folder(os.fspath(limits.disk), limit, checkpoint is not None, saved["folder"])


def _refuse_to_delete(folder: Folder, state: dict[str, Any]) -> None:
    """Raise if the folder has layers that this search cannot use, and so would delete."""
    if any(os.path.exists(os.path.join(folder.path, name)) for name in _sizes(state)):
        raise InputError(
            "the checkpoint's layers are for another heuristic or version of Leaper; go on with "
            f"the one that made them, or delete {folder.path} to search that part again"
        )


def _fingerprint(engine: LayerEngine) -> int:
    """A checksum of the keys and the estimates along a fixed walk from the start.

    It changes if states are packed or estimated in another way, when saved keys would mislead.
    """
    key = engine.problem.ends(FORWARD)[:1]
    space = engine.problem.space
    checksum = zlib.crc32(b"".join(sorted(end.tobytes() for end in (*space.starts, *space.goals))))
    # A user's states are their own keys, and the checkpoint itself knows that problem.
    for _ in range(0 if space.calls_functions else _FINGERPRINT_MOVES):
        children = engine.per_thread.children(key, ChildBounds(FORWARD))
        if not len(order := np.lexsort((children.estimates, children.kept))):
            break
        for values in children.kept[order], children.estimates[order].astype(np.int64):
            checksum = zlib.crc32(values.tobytes(), checksum)
        key = children.kept[order[checksum % len(order) :][:1]]
    return checksum


def _entries(side: dict[str, Any]) -> Iterator[Sequence[Any]]:
    return (entry for layer in side["layers"] for entry in layer)


def _names(side: dict[str, Any]) -> set[str]:
    return {name for name, *_ in _entries(side)}


def _sizes(state: dict[str, Any]) -> dict[str, int]:
    return {name: size for side in state["sides"].values() for name, size, *_ in _entries(side)}


def _warn(damage: DamagedFile) -> None:
    warnings.warn(f"{damage}, so that part of the search is done again", stacklevel=1)
