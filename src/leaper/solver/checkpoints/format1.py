"""The digest that checkpoints of versions 1 and 2 have under `problem`. It is never written now.

Stored files hold it, so nothing here may change its value. It reads a problem's `statement` alone.
It misses much of what a function can read, and `identity.py` makes up for that.
"""

import sys
from array import array
from collections.abc import Iterator
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

from leaper.solver.checkpoints.statement import FURTHER, Statement

_LITERALS = type(None), bool, int, float, complex, str, bytes, range
_LIBRARIES = {*sys.stdlib_module_names, "leaper", "numba", "numpy", "networkx", "scipy"}


def has_digest(stated: Statement, heuristic: object, stored: str) -> bool:
    """Whether `stored` is the digest of this problem, with the code of the user's heuristic."""
    if FURTHER in stated:  # No problem that those versions knew had such a rule.
        return False
    code = getattr(getattr(heuristic, "__wrapped__", heuristic), "__code__", None)
    rules = (
        _journey(stated) if "piece" in stated else _puzzle(stated) if "pieces" in stated else stated
    )
    if _Digest().of((rules, code)) == stored:
        return True
    floats = "piece" in stated and _as_floats(stated["costs"])
    return bool(floats) and has_digest({**stated, "costs": floats}, heuristic, stored)


def _as_floats(costs: Any) -> object:
    """Whole costs above 2^31 as those versions kept them, if they had been given as floats."""
    if not costs:
        return None
    data, typecode, width, cheapest, dearest, total = costs
    if typecode != "q" or not 2**31 < dearest <= 2**53:
        return None
    floats = array("d", array("q", data)).tobytes()
    return floats, "d", width, float(cheapest), float(dearest), float(total)


def _journey(stated: Statement) -> object:
    piece = stated["piece"]
    optional = [(1, "_costs", stated["costs"]), *_optional_moves([piece])]
    return stated["start"], stated["goal"], stated["board"], _steps(piece), *_if_set(optional)


def _puzzle(stated: Statement) -> object:
    goals = stated["goals"]
    pieces = [piece for _, piece in sorted(stated["pieces"].items())]
    rules = stated["turns"], stated["metric"], stated["no_attack"], stated["chess"]
    optional = [
        (0, "blocks", stated["blocks"]),
        (0, "links", stated["links"]),
        (0, "goals", goals if len(goals) > 1 else None),
        *_optional_moves(pieces),
    ]
    steps = list(map(_steps, pieces))
    return stated["start"], goals[0], stated["width"], steps, rules, *_if_set(optional)


def _steps(piece: Statement) -> object:
    return piece["steps"], piece["rides"], piece["lame"]


def _optional_moves(pieces: list[Statement]) -> Iterator[tuple[int, str, object]]:
    """The pieces' other ways to move. They are numbered after the problem (0) and its board (1)."""
    for number, piece in enumerate(pieces, 2):
        for name in "diagonals", "car", "link", "pawn":
            yield number, name, piece[name]


def _if_set(entries: list[tuple[int, str, object]]) -> list[object]:
    return [(number, name, value) for number, name, value in entries if value]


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
