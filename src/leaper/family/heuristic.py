"""Heuristics: the built-in ones, each a file in its family's `heuristics`, and the user's own."""

import os
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from leaper.errors import InputError, quote
from leaper.model.numbers import exact
from leaper.runtime.budget import Budget
from leaper.search.space import PlainHeuristic, State, afresh


class Heuristic(NamedTuple):
    """A heuristic in both tiers, each made on demand.

    Where `compiled` is `None`, as for a user's plain function, its searches stay in plain Python.
    """

    name: str
    plain: Callable[[], PlainHeuristic]
    compiled: Callable[[], Any] | None


@cache
def built_in(package: ModuleType) -> list[str]:
    """The names of the heuristics in a family's package, none of which is imported yet."""
    files = os.listdir(package.__path__[0])
    return sorted(f[:-3].replace("_", "-") for f in files if f.endswith(".py") and f[0] != "_")


def prepare(package: ModuleType, name: str, subject: object, budget: Budget) -> Heuristic:
    """The package's heuristic of this name, for the `subject` that its files expect."""
    with budget.paused():
        module = import_module(f"{package.__name__}.{name.replace('-', '_')}")
    heuristic: Heuristic = module.prepare(subject, budget)
    return heuristic


def function_name(function: object) -> str:
    """What to call a user's heuristic. A lambda or a mapping's method has no name that tells."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() and name not in ("get", "__getitem__") else "custom"


def with_data(function: Callable[..., Any], data: object) -> Callable[[State], Any]:
    """The user's function as one of a state alone."""
    if data is None:
        return function
    if not (isinstance(function, FunctionType) and function.__code__.co_argcount == 2):
        return lambda state: function(state, data)
    # A copy that has `data` as its default saves a call for each node.
    copy = FunctionType(
        function.__code__, function.__globals__, None, (data,), function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def checked_estimate(
    function: Callable[[Any], Any], show: Callable[[State], Any] | None = None
) -> PlainHeuristic:
    """The user's heuristic, at its true values. It sees each state as `show` gives it."""

    def heuristic(state: State) -> Any:
        h = function(shown := show(state) if show else state)
        if type(h) is int or type(h) is float:
            return h
        if (number := exact(h)) is None:
            raise InputError(f"the heuristic gave {quote(h)} for {quote(shown)}, expected a number")
        return number

    return afresh(heuristic)._replace(unchecked=None if show else function)
