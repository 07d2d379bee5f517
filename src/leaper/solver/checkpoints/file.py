"""The checkpoint file: one JSON object, described in docs/file-formats.md."""

import json
import os
import warnings
import zlib
from fractions import Fraction
from math import inf
from pathlib import Path
from stat import S_ISREG
from typing import Any

from leaper.errors import InputError, at, quote
from leaper.family.base import Family
from leaper.limits import MAX_LISTED_MOVES
from leaper.model.claims import listed_claims
from leaper.notation.reading import opened
from leaper.runtime.bounds import Found
from leaper.runtime.budget import SavedLayers
from leaper.runtime.context import Context
from leaper.runtime.files import replacing
from leaper.runtime.subtrees import RemainingWork, Subtrees, next_bound
from leaper.solver.checkpoints.identity import Identity
from leaper.solver.checkpoints.paths import read_paths, state_name, write_paths

FORMAT = "leaper checkpoint"
VERSIONS = 1, 2, 3
"""The versions that are read. The last is the one that is written."""
_SOONEST_SECONDS, _LATEST_SECONDS = 0.5, 10
"""The least time between two saves, and the most work that a kill can lose."""


class Checkpoint:
    """Restores the work on `family` from `path`, if that exists, and then keeps it there.

    `heuristic` is the one that was asked for, and `informed` says whether the algorithm uses it.
    `verb` is `solve` or `census`. A census has no bounds, and keeps only its layers.
    """

    def __init__(
        self,
        path: object,
        family: Family,
        heuristic: object,
        context: Context,
        informed: bool = True,
        verb: str = "solve",
    ) -> None:
        if not isinstance(path, str | os.PathLike) or not Path(path).name or path == "-":
            raise InputError(f"checkpoint is {quote(path)}, expected the name of a file")
        self.remaining = RemainingWork()
        self._place = os.fspath(path)
        self._family = family
        self._context = context
        self._verb = verb
        self._saved_at = -inf
        self._saved_bounds = -inf, inf
        self._warned = False
        context.budget.saved_layers = self._layers = SavedLayers(self.save, context.bounds)
        state_name(getattr(family.problem, "start", None))  # Refused now, and not after an hour.
        with context.budget.paused():
            self._identity = Identity(family, heuristic, informed, context.budget)
            if _has_content(self._place):
                with opened(path) as file:
                    self._restore(_checked(file.read()))
            self._keys = self._identity.keys()
        self._path = Path(os.path.realpath(path))
        try:
            self._write()
        except OSError as error:
            raise InputError(f"{self._place}: cannot write: {error.strerror}") from None

    def save_if_due(self) -> None:
        """Save now and then, and sooner when a bound has moved."""
        bounds = self._context.bounds
        waited = self._context.budget.clock.seconds - self._saved_at
        moved = (bounds.lower, bounds.upper) != self._saved_bounds
        if waited >= (_SOONEST_SECONDS if moved else _LATEST_SECONDS):
            self.save()

    def save(self) -> bool:
        """Write the file, and say whether that worked. The first failure gives a warning."""
        try:
            self._write()
        except OSError as error:
            if not self._warned:
                self._warned = True
                failure = f"{self._place}: cannot write: {error.strerror}"
                warnings.warn(f"{failure}; the checkpoint is not up to date", stacklevel=1)
            return False
        return True

    def _write(self) -> None:
        """Replace the file in one step, so that a kill leaves the old one or the new one."""
        bounds = self._context.bounds
        work = self._work()
        self._saved_at = self._context.budget.clock.seconds
        self._saved_bounds = bounds.lower, bounds.upper
        version = VERSIONS[-1]
        content = {"format": FORMAT, "version": version, "crc32": _checksum(work), "work": work}
        with replacing(self._path) as file:
            file.write(f"{json.dumps(content)}\n".encode())

    def _work(self) -> dict[str, Any]:
        bounds = self._context.bounds
        left = self.remaining.unfinished()
        layered = {"layers": self._layers.layers, "passes": self._layers.passes}
        work = self._keys | {key: value for key, value in layered.items() if value}
        if self._verb != "solve":
            return work | {"verb": self._verb}
        work |= {"best": None, "idastar": None}
        path = bounds.best.path if bounds.best else ()
        # A path from a formula or a table is quicker found again than stored.
        stored = not callable(path) and len(path) <= MAX_LISTED_MOVES
        work["lower_bound"] = _written(bounds.lower) if stored else 0
        work["assumes"] = listed_claims(bounds.assumes)
        work["withdrawn"] = listed_claims(bounds.withdrawn)
        if stored and bounds.best and not callable(path):
            work["best"] = list(map(state_name, path))
        if left and bounds.lower <= left.bound < bounds.upper:
            cuts = {"bound": _written(left.bound), "least_cut": _written(left.least_cut)}
            work["idastar"] = cuts | {"effort": left.effort, "subtrees": write_paths(left.paths)}
        return work

    def _restore(self, work: dict[str, Any]) -> None:
        family, bounds = self._family, self._context.bounds
        if (verb := work.get("verb", "solve")) != self._verb:
            raise InputError(
                f"this is a checkpoint of {verb}, expected one of {self._verb}; name another file"
            )
        self._identity.require_same_problem(work)
        if work.get("best"):
            with at("the best solution"):
                (path,) = read_paths([(0, work["best"])], family)
            bounds.offer(Found(family.cost(path), path))
        self._layers.layers = layers = work.get("layers")
        if doubt := self._identity.doubt_about_bounds(work):
            if work.get("lower_bound") or layers:
                warnings.warn(f"{self._place}: {doubt}, so it is proved again", stacklevel=1)
            self._layers.forget()
            return
        self._layers.passes = work.get("passes", [])
        if verb != "solve":
            return
        bounds.prove(_number(work["lower_bound"]))
        bounds.withdrawn = frozenset(work.get("withdrawn", ()))
        if bounds.lower or layers or work["idastar"]:
            bounds.assumes = self._identity.assumptions(work)
        if left := work["idastar"]:
            with at("the unfinished search"):
                paths = read_paths(left["subtrees"], family)
            cuts = _number(left["bound"]), _number(left["least_cut"])
            self.remaining = RemainingWork(Subtrees(*cuts, paths, left["effort"]))
        elif 0 < bounds.lower < bounds.upper:
            starts = [[family.show(start)] for start in family.space.starts]
            self.remaining = RemainingWork(
                Subtrees(next_bound(family.space, bounds.lower), inf, starts)
            )


def _has_content(path: str) -> bool:
    """Whether there is a file to restore. Anything else of that name must not be replaced."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return False
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot write: {getattr(error, 'strerror', error)}") from None
    if not S_ISREG(status.st_mode):
        raise InputError(f"{path}: found a folder or a device, expected a file")
    return status.st_size > 0


def _checked(text: str) -> dict[str, Any]:
    """The work in a checkpoint file's text."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("not a Leaper checkpoint, so it is left as it is; name another file")
    if content.get("version") not in VERSIONS:
        found = quote(content.get("version"))
        raise InputError(f"the checkpoint has version {found}, expected 1 to 3; upgrade Leaper")
    if content.get("crc32") != _checksum(content.get("work")):
        raise InputError("the checkpoint is damaged; remove it to start again")
    work: dict[str, Any] = content["work"]
    return work


def _checksum(work: object) -> int:
    return zlib.crc32(json.dumps(work, sort_keys=True).encode())


def _written(number: float) -> float | str:
    """JSON has no infinity and no fractions."""
    return str(number) if number == inf or isinstance(number, Fraction) else number


def _number(written: float | str) -> Any:
    if not isinstance(written, str):
        return written
    return inf if written == "inf" else Fraction(written)
