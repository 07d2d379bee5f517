"""Starting a search of a journey, and reporting its sums as the costs that users see."""

from contextlib import closing
from copy import copy
from typing import TYPE_CHECKING

from leaper.distance.ranked import RankedDistances
from leaper.distance.table import walk_down
from leaper.family.plan import Algorithm, Request, Search
from leaper.journey import accelerators
from leaper.journey.accelerators import JourneySearch
from leaper.journey.fields import field_search
from leaper.model.journey import goal_of
from leaper.model.journey_rules import path_cost, path_sum
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD

if TYPE_CHECKING:
    from leaper.journey.family import JourneyFamily


def journey_search(
    family: "JourneyFamily",
    algorithm: Algorithm,
    search: Search,
    request: Request,
    context: Context,
) -> Steps[None]:
    """Start one of the plan's searches, or the accelerator that takes its place."""

    def general(family: "JourneyFamily", context: Context) -> Steps[None]:
        return algorithm.steps(family, search, context)

    run = accelerators.in_place_of_search(family.states, search, request, context.budget) or general
    # Whoever else reads the search's costs knows only the users' own.
    in_users_units = request.traced or callable(search.heuristic)
    in_users_units |= request.exposes_states and search.algorithm == "idastar"

    def on_the_board(family: "JourneyFamily", context: Context) -> Steps[None]:
        if family.states.units.natural:
            return run(family, context)
        return in_own_units(run, family if in_users_units else family.in_exact_units(), context)

    return accelerators.nearby_first(on_the_board, family, search, request)(family, context)


def in_own_units(run: JourneySearch, family: "JourneyFamily", context: Context) -> Steps[None]:
    """Run a search whose sums are in the family's units, and report them as users' costs.

    A solution's cost is worked out from its path, so that every search gives the same float.
    """
    units = family.states.units
    journey = family.problem
    outer = context.bounds
    inner = copy(context)
    bounds = inner.bounds = Bounds(units.limit(outer.max_cost), outer.gap)
    bounds.upper = units.limit(outer.upper)
    with closing(run(family, inner)) as steps:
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
    search = field_search(grid, [goal_of(family.problem)], context, compiled, BACKWARD)
    context.counters.peak_stored = int(family.size)
    start = grid.number(family.problem.start)
    yield from search.run(start, max_cost)
    table = RankedDistances(search.field)
    cost = table.distance(start)
    if cost is None or cost > search.bound:
        yield search.bound
        return
    path = walk_down(table.distance, family.space.edges(), start, context.budget.check)
    squares = list(map(grid.square, path))
    yield Found(family.cost(squares), squares, optimal=True)
