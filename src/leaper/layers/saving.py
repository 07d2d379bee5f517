"""Keeping a search's finished layers with a checkpoint, and running it so that it can go on."""

import os
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

import numpy as np

from leaper.errors import InputError
from leaper.layers.engine import LayerEngine
from leaper.layers.files import DamagedFile, reopen
from leaper.layers.folder import DiskFull, Folder
from leaper.layers.jobs import MakeProblem
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.search import LayeredSearch
from leaper.layers.step import ChildBounds
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.limits import parse_size
from leaper.runtime.sides import FORWARD

_ATTEMPTS = 3
_FINGERPRINT_MOVES = 200


class SavedSearch:
    """What the checkpoint has of a search: sides by name, and `notes`, which are any JSON.

    Without a checkpoint it starts empty, and saving only deletes the files that are not needed.
    """

    def __init__(self, engine: LayerEngine, algorithm: str) -> None:
        self.engine = engine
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
        self._in_checkpoint = _sizes(self._state["sides"].values())
        self._commit(self._state["sides"])
        self.delete_unused()

    def close(self) -> None:
        """Delete every file that no later run will need."""
        if folder := self.engine.store.folder:
            folder.keep_only(self.files)
        if self._checkpoint and not (self.files or self._state["notes"]):
            self._checkpoint.layers = None

    def begin(self, name: str, side: int, *, keeps: bool = True) -> LayeredSearch:
        """The search that was saved under this name, or else a new one from that side's end."""
        roots = self.engine.problem.ends(side)
        restored = self.restore(name, side, keeps=keeps)
        return restored or LayeredSearch(self.engine, side, roots, keeps=keeps, name=name)

    def restore(self, name: str, side: int, *, keeps: bool = True) -> LayeredSearch | None:
        """The search that was saved under this name, if one was."""
        store, key_type = self.engine.store, self.engine.no_keys.dtype
        if not (saved := self._state["sides"].get(name)):
            return None
        assert store.folder
        try:
            layers = [
                [reopen(store.folder.path, entry, key_type) for entry in layer]
                for layer in saved["layers"]
            ]
        except DamagedFile as damage:
            _warn(damage)
            return None
        search = LayeredSearch(self.engine, side, None, keeps=keeps, name=name)
        search.layers = list(map(store.add, layers))
        search.counts = list(saved["counts"])
        search.pruned_any = saved["cut"]
        return search

    def save(self, search: LayeredSearch) -> Steps[None]:
        """Between two layers: save a search that has a name, and delete the files left over."""
        if self._checkpoint and search.name:
            yield from self.engine.store.write(search.layers)
            layers = [[file.entry() for file in layer.files or ()] for layer in search.layers]
            saved = {"counts": list(search.counts), "cut": search.pruned_any, "layers": layers}
            self._commit(self._state["sides"] | {search.name: saved})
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
        file = os.path.basename(path)
        self._commit({name: side for name, side in sides.items() if file not in _sizes([side])})

    def delete_unused(self) -> None:
        """Delete the files that neither the search nor the checkpoint needs."""
        if folder := self.engine.store.folder:
            folder.keep_only(self.files | self.engine.store.files)

    @property
    def files(self) -> dict[str, int]:
        """The names and sizes of the files that a later run may need."""
        return self._in_checkpoint | _sizes(self._state["sides"].values())

    def _commit(self, sides: dict[str, Any]) -> None:
        if not self._checkpoint:
            return
        self._state = self._state | {"sides": sides, "notes": dict(self.notes)}
        self._checkpoint.layers = self._state
        if self._checkpoint.save():
            self._in_checkpoint = _sizes(self._state["sides"].values())


def run_layered(
    algorithm: str,
    search: Callable[[SavedSearch], Steps[list[Any] | None]],
    problem: BidirectionalProblem,
    context: Context,
    make: MakeProblem | None = None,
) -> Steps[list[Any] | None]:
    """Run a search with the folder and the checkpoint that the user gave, if any.

    What a damaged file held is searched again: since the last save, or else from the beginning.
    """
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            with _opened(algorithm, problem, context, make) as saved:
                path = yield from search(saved)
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
) -> Iterator[SavedSearch]:
    """The saved search and its engine. Afterwards only the files that a later run needs remain."""
    with ExitStack() as stack:
        if folder := _folder(algorithm, context):
            stack.callback(folder.close)
        engine = stack.enter_context(closing(LayerEngine(problem, context, folder, make)))
        saved = SavedSearch(engine, algorithm)
        try:
            yield saved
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
    names = _sizes(state["sides"].values())
    if any(os.path.exists(os.path.join(folder.path, name)) for name in names):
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


def _sizes(sides: Iterable[dict[str, Any]]) -> dict[str, int]:
    """The name and size of each file that the saved sides have."""
    return {name: size for side in sides for layer in side["layers"] for name, size, *_ in layer}


def _warn(damage: DamagedFile) -> None:
    warnings.warn(f"{damage}, so that part of the search is done again", stacklevel=1)
