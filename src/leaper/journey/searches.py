"""The searches that only journeys have, and those that go around any other search of one."""

from collections.abc import Callable, Sequence
from contextlib import closing
from copy import copy
from math import inf
from typing import TYPE_CHECKING

from leaper.family.plan import Algorithm, Search
from leaper.journey.accelerators.subgoals import subgoals_of
from leaper.journey.fields import field_search
from leaper.journey.windows import windows
from leaper.model.journey import goal_of
from leaper.model.journey_rules import path_cost, path_sum
from leaper.notation.squares import Square
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD
from leaper.search.astar import astar
from leaper.search.space import afresh

if TYPE_CHECKING:
    from leaper.journey.family import JourneyFamily

Begin = Callable[["JourneyFamily", Context], Steps[None]]
"""Starts one particular search on any journey."""

_SUBGOAL_BOUNDS_APART = 1.25


def in_windows(family: "JourneyFamily", begin: Begin, context: Context) -> Steps[None]:
    """Search ever larger parts of the board, and at last all of it."""
    for window in windows(family.problem):
        inner = copy(context)
        inner.bounds = copy(context.bounds)
        inner.bounds.max_cost = min(window.most, context.bounds.max_cost)
        with closing(begin(type(family)(window.journey), inner)) as steps:
            for report in steps:
                if isinstance(report, Found):
                    assert not callable(report.path)
                    inner.bounds.offer(report)
                    path = list(map(window.outside, report.path))
                    proved = report.optimal and report.cost <= window.most
                    yield Found(family.cost(path), path, proved)
                elif report is not None and report > window.most:
                    break
                else:
                    yield report
                inner.report_above = context.report_above
        yield window.least_outside
    yield from begin(family, context)


def on_the_board(
    algorithm: Algorithm, search: Search, exact: bool, family: "JourneyFamily", context: Context
) -> Steps[None]:
    """Run a search on the journey's whole board. With `exact`, `octile` costs are integers."""
    suits_buckets = family.weighted or search.heuristic == "landmarks"

    def begin(family: "JourneyFamily", context: Context) -> Steps[None]:
        if (
            suits_buckets
            and search.tier == "compiled"
            and search.algorithm in ("astar", "dijkstra")
        ):
            return by_buckets(family, search, context)
        return algorithm.steps(family, search, context)

    if family.states.units.natural:
        return begin(family, context)
    return in_own_units(family.in_exact_units() if exact else family, begin, context)


def in_own_units(family: "JourneyFamily", begin: Begin, context: Context) -> Steps[None]:
    """Run a search whose sums are in the family's units, and report them as users' costs.

    A solution's cost is worked out from its path, so that every search gives the same float.
    """
    units, journey, outer = family.states.units, family.problem, context.bounds
    inner = copy(context)
    bounds = inner.bounds = Bounds(units.limit(outer.max_cost), outer.gap)
    bounds.upper = units.limit(outer.upper)
    with closing(begin(family, inner)) as steps:
        for report in steps:
            if report is None:
                yield None
            elif not isinstance(report, Found):
                bounds.prove(report)
                yield outer.upper if report >= bounds.upper else units.lower_bound(report)
            elif callable(report.path):
                yield report._replace(cost=units.cost(report.cost))
            else:
                bounds.offer(report._replace(cost=path_sum(journey, report.path, units)))
                yield report._replace(cost=path_cost(journey, report.path))
            bounds.upper = min(bounds.upper, units.limit(outer.upper))
            inner.report_above = units.limit(context.report_above)


def by_table(family: "JourneyFamily", context: Context, compiled: bool) -> Steps[None]:
    """Fill the distance field from the goal as far as the start, and follow it back down."""
    grid, max_cost = family.states.grid, context.bounds.max_cost
    search = field_search(grid, goal_of(family.problem), context, compiled, BACKWARD)
    context.counters.peak_stored = int(family.size)
    path = [grid.number(family.problem.start)]
    yield from search.run(path[0], max_cost)
    field = memoryview(search.field)
    if not 0 <= field[path[0]] <= search.bound:
        yield search.bound
        return
    edges = family.space.edges()
    while left := field[path[-1]]:
        for child, cost in edges(path[-1]):
            if 0 <= field[child] < left and field[child] + cost <= left:
                break
        path.append(child)
        if len(path) % 4096 == 0:
            context.budget.check()
    squares = list(map(grid.square, path))
    yield Found(family.cost(squares), squares, optimal=True)


def by_buckets(family: "JourneyFamily", search: Search, context: Context) -> Steps[None]:
    """The compiled A* and Dijkstra's algorithm, with an entry for each square of the board."""
    with context.budget.paused():
        from leaper.journey.accelerators.buckets import BucketSearch
    grid, journey = family.states.grid, family.problem
    start, goal = grid.number(journey.start), grid.number(goal_of(journey))
    compiled = family.heuristic(search.heuristic, context.budget).compiled
    assert compiled
    buckets = BucketSearch(grid, start, context, heuristic=compiled())
    context.counters.peak_stored = grid.width * grid.height
    yield from buckets.run(goal, context.bounds.max_cost)
    if not 0 <= (total := buckets.field[goal].item()) <= buckets.bound:
        yield buckets.bound
        return
    path = buckets.path_to(goal)
    yield _found(family, total, len(path) - 1, lambda: list(map(grid.square, path.tolist())))


def by_subgoals(family: "JourneyFamily", context: Context) -> Steps[None]:
    """A* for `octile`, from one corner of a wall to the next."""
    grid, journey = family.states.grid, family.problem
    graph, start, goal = subgoals_of(grid), *map(grid.number, (journey.start, goal_of(journey)))
    # Reporting each bound would take as long as the search, so only large rises are reported.
    inner, heuristic = copy(context), afresh(graph.open_distance_to(goal))
    with closing(astar(graph.space(start, goal), inner, heuristic)) as steps:
        while True:
            try:
                report = next(steps)
            except StopIteration as end:
                path = end.value
                break
            if isinstance(report, int | float):
                inner.report_above = min(_SUBGOAL_BOUNDS_APART * report, context.bounds.max_cost)
            yield report
    if not path:
        yield inf
        return
    yield _found(family, *graph.measure(path), lambda: graph.squares(path))


def _found(
    family: "JourneyFamily", total: float, moves: int, squares: Callable[[], Sequence[Square]]
) -> Found:
    """An optimal solution.

    Listing its squares can take longer than finding it, so a batch with exact costs leaves that
    until the path is read.
    """
    states = family.states
    lazy = family.in_a_batch and states.weighted and states.units.whole
    return Found(total, squares if lazy else squares(), optimal=True, moves=moves)
