"""A puzzle's census: by breadth-first search from the goal, or from its complete table."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from leaper.distance import policy
from leaper.errors import InputError
from leaper.family.base import Family
from leaper.family.tally import Layer, Tally, compiled_layers, layers_on_disk
from leaper.limits import MAX_FARTHEST
from leaper.model.reports import Census
from leaper.notation.boards import batch_form
from leaper.puzzle.complete import CompleteTable, complete_table, plain_effort, stored_table
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.reachable import DistanceTable, reachable_table
from leaper.runtime import tiers
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD
from leaper.search.traversal import layers

_PLAIN_ARRANGEMENTS = 400_000
"""Plain Python finishes these about as soon as Numba has loaded."""
_UNCAPPED_SHARE = 0.05
"""Without `max_cost`, a search beats the table only if few of the arrangements can be reached,
which shows within this share of the table's build time."""
_BYTES_A_STATE, _MOST_GOALS = 150, 10**8


def census(family: Family, layout: Layout, start: Cells, context: Context) -> Census:
    """The positions at each distance from the goal: with blocks or pawns, those `start` reaches."""
    tally = Tally(context)
    with context.budget.until_limit() as limit:
        table: DistanceTable | None = None
        on_disk = context.budget.limits.disk is not None
        if on_disk and (not layout.ranked or packing_of(layout).goals):
            counted = partial(_first_to_move, layout) if layout.turns else None
            tally.count(layers_on_disk(family, context, True, counted, not layout.ranked))
        elif layout.ranked:
            table = _count_by_search(family, layout, tally, context)
        else:
            table = context.finish(reachable_table(layout, start, context))
        if table:
            _read(table, layout, tally, context.bounds.max_cost)
    farthest = sorted(batch_form(position, layout.shape.width) for position in tally.farthest)
    return tally.census(family, limit.reason, farthest, reachable_only=not layout.ranked)


def _count_by_search(
    family: Family, layout: Layout, tally: Tally, context: Context
) -> CompleteTable | None:
    """Count by search while that is quicker than building the table. Otherwise give the table."""
    table, goals = complete_table(layout), packing_of(layout).goals
    plain = partial(tally.count, _plain_layers(layout, context))
    if plain_effort(layout) <= _PLAIN_ARRANGEMENTS or (layout.goal.is_listed and not goals):
        plain()
        return None
    if not goals:  # They are too many for a kernel to start from, but not for a table.
        if policy.build_seconds(table, context) < inf:
            return context.finish(policy.build(table, context))
        if layout.goal.count > _MOST_GOALS:
            cause = "over 10^8 positions fit the goal, and no table is within the limits"
            raise InputError(f"census does not apply: {cause}")
        plain()
        return None
    share = 1 if context.bounds.max_cost < inf else _UNCAPPED_SHARE
    worth_a_kernel = share * policy.build_seconds(table, context) > tiers.LOADING_SECONDS
    allowance = tiers.BEFORE_LOADING if worth_a_kernel or share == 1 else tiers.AFTER_LOADING
    with context.attempt(allowance.nodes, allowance.seconds, context.budget.memory.limit):
        plain()
        return None
    if stored := stored_table(layout):
        return stored
    compiled = partial(
        tally.count, compiled_layers(family, context, True, partial(_first_to_move, layout))
    )
    if worth_a_kernel and policy.search_first(table, context, compiled, share):
        return None
    return context.finish(policy.build(table, context))


def _read(table: DistanceTable, layout: Layout, tally: Tally, max_cost: float) -> None:
    """Take the layers within `max_cost` from a table."""
    last = int(min(max_cost, len(table.counts) - 1))
    tally.complete = not any(table.counts[last + 1 :])
    if not any(table.counts[: last + 1]):
        return  # No goal keeps no_attack, say, or the start reaches none.
    while not table.counts[last]:
        last -= 1
    tally.counts = list(table.counts[: last + 1])
    picks = range(min(tally.counts[last], MAX_FARTHEST))
    tally.farthest = [layout.decode(cells) for cells in table.boards_at(last, picks)]


def _plain_layers(layout: Layout, context: Context) -> Iterator[Layer]:
    packing = packing_of(layout)
    context.budget.memory.require(_BYTES_A_STATE * layout.goal.count)
    goals = packing.goals or packing.each_goal(context.budget.check)
    for layer in layers(goals, packing.moves[BACKWARD], context):
        boards = [s for s in layer if not packing.turn(s)] if layout.turns else layer
        yield len(boards), [packing.position(state) for state in boards[:MAX_FARTHEST]]


def _first_to_move(layout: Layout, layer: Any) -> Any:
    from leaper.puzzle.compiled.words import words_of

    return words_of(layout).first_to_move(layer)
