"""`patterns`: the sum of exact costs for groups of pieces, looked up in tables built beforehand."""

from functools import cache, partial
from typing import Any

from leaper.families.heuristic import Heuristic
from leaper.families.puzzle.costs import nearest_target
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.spaces.puzzle.layout import Layout
from leaper.spaces.puzzle.packing import packing_of
from leaper.spaces.puzzle.pattern import Lookup
from leaper.spaces.space import PlainHeuristic, afresh
from leaper.tables.patterns import Plan, Tables, ladder, obtain_tables
from leaper.tables.ranking import binomials

_SECONDS, _SECONDS_IF_VAST, _VAST = 4, 40, 2**64
"""How long building may take one core. With `_VAST` arrangements, the search takes far longer."""


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """The strongest patterns that are stored, or worth building for a puzzle of this size."""
    context = Context.within(budget)
    worth = _SECONDS_IF_VAST if layout.pieces.arrangements >= _VAST else _SECONDS
    plans = context.finish(ladder(layout, budget))
    for plan in reversed(plans):
        budget.check()
        timely = 2 * plan.price(budget) <= budget.deadline
        if plan is plans[0] or (timely and plan.seconds <= worth):
            return context.finish(obtain(plan, budget))
    return context.finish(obtain(Plan(layout, ()), budget))


def obtain(plan: Plan, budget: Budget) -> Steps[Heuristic]:
    """The heuristic for a plan. A label that is in no group counts as in `distance`."""
    tables = yield from obtain_tables(plan, budget)
    plain, compiled = partial(_estimate, plan, tables), partial(_heuristic, plan, tables)
    return Heuristic("patterns", cache(plain), cache(compiled))


def _leftover_costs(plan: Plan) -> list[list[int]]:
    layout, covered = plan.layout, {0}.union(*plan.groups)
    return [
        [0 if k in covered else nearest_target(layout, k, s) for s in range(len(layout.squares))]
        for k in range(len(layout.pieces.labels))
    ]


def _estimate(plan: Plan, tables: Tables) -> PlainHeuristic:
    packing, leftover = packing_of(plan.layout), _leftover_costs(plan)
    data = {pattern: tables.data[start:] for pattern, start in tables.starts.items()}
    indexers = {pattern: pattern.indexer(table) for pattern, table in data.items()}

    def entry(lookup: Lookup, places: list[list[int]]) -> int:
        pattern, labels, moved = lookup
        squares = [[moved[square] for square in places[label]] for label in labels]
        return data[pattern][indexers[pattern](squares, moved[min(places[0], default=0)])]

    def of(state: int) -> int:
        places: list[list[int]] = [[] for _ in leftover]
        h = 0
        for square, label in enumerate(packing.cells(state)):
            places[label].append(square)
            h += leftover[label][square]
        return h + max(sum([entry(lookup, places) for lookup in view]) for view in plan.views)

    return afresh(of)


def _heuristic(plan: Plan, tables: Tables) -> Any:
    from leaper.kernels.heuristics.patterns import pattern_heuristic

    choose = binomials(max((pattern.pieces for pattern in plan.patterns), default=0))
    return pattern_heuristic(plan.views, *tables, _leftover_costs(plan), choose)
