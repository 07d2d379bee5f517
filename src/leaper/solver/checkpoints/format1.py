"""The digest of a problem that format 1 keeps under `problem`.

Stored checkpoints hold it, so it must never change for a problem that an earlier Leaper could
state. It misses much of what a function can read, and `identity.py` makes up for that.
"""

import sys
from collections.abc import Iterator, Sized
from dataclasses import fields
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

from leaper.model.board import free_squares
from leaper.model.journey import Journey
from leaper.model.pieces import Piece, parse_piece
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem
from leaper.model.rules import labels_of, piece_of

_LITERALS = type(None), bool, int, float, complex, str, bytes, range
_LIBRARIES = {*sys.stdlib_module_names, "leaper", "numba", "numpy", "networkx", "scipy"}

_COVERED = {
    "Board": {"width", "height", "_free"},
    "Journey": {"start", "goal", "board", "piece"},
    "Piece": {"steps", "rides", "lame"},
    "Puzzle": {"start", "goal", "board", "piece", "pieces", "turns", "metric", "no_attack"},
}
"""The fields that the first digest covered. Any other counts once it is set, with no edit here."""

_NOT_RULES = {"name", "_empty", "_goal_spelling", "heuristic", "jit", "_graph"}
"""The fields that have no bearing on the optimal cost."""


def problem_digest(problem: AnyProblem, heuristic: object) -> str:
    """A digest of the problem's rules, and of the code of a user's heuristic."""
    own = heuristic if callable(heuristic) else getattr(problem, "heuristic", None)
    code = getattr(getattr(own, "__wrapped__", own), "__code__", None)
    return _Digest().of((statement(problem), code))


def statement(problem: AnyProblem) -> object:
    """All of a problem that decides its optimal cost."""
    if isinstance(problem, Journey):
        piece = parse_piece(problem.piece)
        board = problem.board.width, problem.board.height, free_squares(problem.board)
        later = _later_fields(problem, problem.board, piece)
        return problem.start, problem.goal, board, _steps(piece), *later
    if isinstance(problem, Puzzle):
        labels = sorted(labels_of(problem))
        pieces = [piece_of(problem, label) for label in labels]
        rules = problem.turns, problem.metric, problem.no_attack, problem.piece == "chess"
        ends, later = (problem.start, problem.goal), _later_fields(problem, problem.board, *pieces)
        return *map(tuple, ends), problem.board.width, list(map(_steps, pieces)), rules, *later
    return {name: value for name, value in _fields(problem).items() if value is not None}


def _steps(piece: Piece) -> object:
    return piece.steps, piece.rides, piece.lame


def _fields(record: Any) -> dict[str, Any]:
    names = getattr(record, "_fields", None) or [f.name for f in fields(record)]
    return {name: getattr(record, name) for name in names if name not in _NOT_RULES}


def _later_fields(*records: Any) -> Iterator[object]:
    """Each field that is set and that the first digest did not cover."""
    for place, record in enumerate(records):
        kind = next(c.__name__ for c in type(record).__mro__ if c.__name__ in _COVERED)
        for name, value in _fields(record).items():
            repeats_goal = name == "goals" and value == (record.goal,)
            if name not in _COVERED[kind] and not repeats_goal and _is_set(value):
                yield place, name, value


def _is_set(value: object) -> bool:
    return len(value) > 0 if isinstance(value, Sized) else bool(value)


class _Digest:
    """Digests values by what they hold, and functions by their code and all that they read."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[object, str]] = {}  # The object stays, so that its id does.

    def of(self, value: Any) -> str:
        """A text that is the same in every process for an equal value."""
        if type(value) in _LITERALS:
            return hex(value) if type(value) is int else repr(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "itself"
            text = " ".join(self._parts(value))
            self._seen[id(value)] = value, sha256(text.encode(errors="replace")).hexdigest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterator[str]:
        if isinstance(value, set | frozenset):
            yield from ("set", *sorted(map(self.of, value)))
        elif isinstance(value, dict):
            yield from ("dict", *sorted(f"{self.of(k)}:{self.of(v)}" for k, v in value.items()))
        elif isinstance(value, tuple | list):
            yield from ("list", *map(self.of, value))
        else:
            yield from map(self.of, _contents(getattr(value, "__wrapped__", value)))


def _contents(value: Any) -> list[object]:
    """What stands for a value that is no plain collection."""
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        if _is_library(value.__module__):
            return [value.__name__, cells]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, cells, _globals(value)]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, type):
        methods = (each for each in vars(value).values() if isinstance(each, FunctionType))
        return [value.__name__, [] if _is_library(value.__module__) else list(methods)]
    if isinstance(getattr(value, "__func__", None), FunctionType):
        return [value.__func__, value.__self__]
    try:
        reduced = value.__reduce_ex__(4)  # What pickle would store.
    except Exception:
        return [type(value)]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _globals(function: FunctionType) -> dict[str, object]:
    """The globals that it names, and what it names in the user's own modules among them."""
    names, scope = set(_names(function.__code__)), function.__globals__
    found = {name: scope[name] for name in names & scope.keys()}
    for name, module in list(found.items()):
        if isinstance(module, ModuleType) and not _is_library(module.__name__):
            found |= {
                f"{name}.{part}": getattr(module, part) for part in names & vars(module).keys()
            }
    return found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES - {"__main__"}
