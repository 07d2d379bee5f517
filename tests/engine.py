"""The one way in which tests choose the tier, switch an accelerator off, or list what can run."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from leaper import Journey
from leaper.family.heuristic import built_in
from leaper.journey import heuristics as journey_heuristics
from leaper.puzzle import heuristics as puzzle_heuristics
from leaper.solver import registry
from leaper.solver.families import family_of
from leaper.solver.session import Session

TIERS = ["plain", "compiled"]
UNPROVED = [name for name, search in registry.SEARCHES.items() if not search.optimal]
"""The algorithms that need not find a cheapest solution. The lists below leave them out."""
ALGORITHMS = [name for name in registry.ALGORITHMS if name not in UNPROVED]
"""Every algorithm that ends with a verdict."""
SEARCHES = [name for name in registry.SEARCHES if name not in UNPROVED]
"""The algorithms but `auto` and `table`."""
INFORMED = [name for name in registry.INFORMED if name not in UNPROVED]
"""The searches that take a heuristic."""


def solver(algorithm="auto", heuristic="auto", *, tier=None, **options):
    """`solve` with these options in one tier. Its calls share their tables, as a batch's do."""
    return Session(algorithm, heuristic, tier=tier, **options).solve


@contextmanager
def without(*accelerators):
    """Switch the named accelerators off, or `all`, also in any process that starts meanwhile."""
    names = ",".join([os.environ.get("LEAPER_WITHOUT", ""), *accelerators])
    with patch.dict(os.environ, LEAPER_WITHOUT=names):
        yield


def applies(algorithm, problem):
    """Whether the algorithm gives a verdict on this problem. `auto` and `table` always do."""
    if algorithm == "bfs":
        return not family_of(problem).weighted
    search = registry.SEARCHES.get(algorithm)
    return search is None or search.applies_to(family_of(problem))


def heuristics_for(kind):
    """The names of all the built-in heuristics for `Journey` or for `Puzzle`."""
    return list(built_in(journey_heuristics if kind is Journey else puzzle_heuristics))


def heuristics_of(problem):
    """The names of the built-in heuristics that hold for this problem."""
    return list(family_of(problem).heuristics)


def heuristics_to_try(algorithm, problem):
    """Those to try under an algorithm. Tables of patterns take time, so only A* gets them."""
    return [name for name in heuristics_of(problem) if name != "patterns" or algorithm == "astar"]


@contextmanager
def solved_problems():
    """A list that gains each problem which is solved singly, and not looked up with its batch."""
    problems = []
    solve = Session.solve

    def noting(session, problem, **options):
        problems.append(problem)
        return solve(session, problem, **options)

    with patch.object(Session, "solve", noting):
        yield problems
