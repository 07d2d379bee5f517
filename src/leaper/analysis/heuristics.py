"""The heuristics that a user gives to `audit` or `compare`: one, several, or several by name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from leaper.errors import InputError, quote
from leaper.family.heuristic import function_name
from leaper.family.plan import HeuristicLike

Heuristics = Mapping[str, HeuristicLike] | Sequence[HeuristicLike]
"""Several heuristics: a list, or a mapping from the names to show for them."""


def are_several(given: object) -> bool:
    """Whether it is a list of heuristics or a mapping to them, and not one table of estimates."""
    if isinstance(given, Mapping):
        return bool(given) and all(map(_is_heuristic, given.values()))
    return isinstance(given, list | tuple)


def one_heuristic(given: object) -> HeuristicLike:
    """A built-in heuristic's name or a function, which for a table of estimates looks them up."""
    if isinstance(given, str):
        return given.lower()
    if isinstance(given, Mapping):
        look_up: Callable[[Any], Any] = given.get
        return given.__getitem__ if hasattr(given, "__missing__") else look_up
    if not callable(given):
        expected = "a name, a function of a state, or a mapping from states to estimates"
        raise InputError(f"heuristic is {quote(given)}, expected {expected}")
    return given


def by_name(given: Any) -> dict[str, HeuristicLike]:
    """Each of several heuristics under a name of its own. Those in a list are named as they are."""
    if isinstance(given, Mapping):
        return {str(name): one_heuristic(each) for name, each in given.items()}
    named: dict[str, HeuristicLike] = {}
    for heuristic in map(one_heuristic, given):
        if heuristic not in named.values():
            name = heuristic if isinstance(heuristic, str) else function_name(heuristic)
            named[f"{name} {len(named) + 1}" if name in named else name] = heuristic
    return named


def _is_heuristic(value: object) -> bool:
    return callable(value) or isinstance(value, str | Mapping)
