"""Heuristics. Each file in a family's `heuristics` package is a built-in one of that name."""

import os
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from leaper.runtime.budget import Budget
from leaper.search.space import PlainHeuristic


class Heuristic(NamedTuple):
    """A heuristic in both tiers, each made on demand. Only a plain function has no `compiled`."""

    name: str
    plain: Callable[[], PlainHeuristic]
    compiled: Callable[[], Any] | None


@cache
def names(kind: type) -> list[str]:
    """The built-in heuristics for `Journey` or for `Puzzle`."""
    folder = os.path.join(
        os.path.dirname(os.path.dirname(__file__)), kind.__name__.lower(), "heuristics"
    )
    files = os.listdir(folder)
    return sorted(f[:-3].replace("_", "-") for f in files if f.endswith(".py") and f[0] != "_")


def prepare(kind: type, name: str, subject: Any, budget: Budget) -> Heuristic:
    """The named heuristic for a `JourneyStates` or a `Layout`."""
    package = f"leaper.{kind.__name__.lower()}.heuristics"
    with budget.paused():
        module = import_module(f"{package}.{name.replace('-', '_')}")
    heuristic: Heuristic = module.prepare(subject, budget)
    return heuristic
