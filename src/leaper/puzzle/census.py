"""A puzzle's census: by breadth-first search from the goal, or from its table of distances."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from leaper.distance import policy
from leaper.errors import InputError
from leaper.family.base import Family
from leaper.family.census import Layer, Tally, compiled_layers, plain_layers, table_layers
from leaper.model.reports import Census
from leaper.notation.boards import batch_form
from leaper.puzzle import accelerators
from leaper.puzzle.distances import complete_table, distance_table, plain_effort
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD

if TYPE_CHECKING:
    from leaper.jit.bits import Array

_PLAIN_EFFORT = 400_000
"""Plain Python counts a puzzle of this size in about half a second."""
_PLAIN_NODES = 10_000
"""Where only a search shows the size, plain Python tries for this many states."""
_UNCAPPED_SHARE = 0.02
"""Without `max_cost`, a search beats the table only if few of the arrangements can be reached,
which shows within this share of the table's build time."""
_BYTES_A_STATE = 150
_MOST_GOALS = 10**8


def census(family: Family, layout: Layout, start: Cells, context: Context) -> Census:
    """Count the positions at each distance from the goal.

    Unless the layout `is_explored_backwards`, only those that `start` reaches are counted.
    """
    tally = Tally(context)
    with context.budget.until_limit() as limit:
        if not _count_by_search(family, layout, tally, context):
            table = context.finish(distance_table(layout, start, context))
            tally.count(table_layers(family, table))
    tally.farthest = sorted(batch_form(each, layout.shape.width) for each in tally.farthest)
    return tally.census(family, limit.reason, reachable_only=not layout.is_explored_backwards)


def _count_by_search(
    family: Family, layout: Layout, tally: Tally, context: Context
) -> Tally | None:
    """Count the layers of a search as it goes, unless a table is needed or is quicker."""
    goals = packing_of(layout).goals
    reachable = not layout.is_explored_backwards
    counted = partial(_first_to_move, layout) if layout.turns else None
    plain = partial(tally.count, _plain_layers(family, layout, context))
    on_disk = context.budget.limits.disk is not None

    def compiled() -> Tally:
        faster = None if on_disk else accelerators.faster_census(layout, context)
        return tally.count(faster or compiled_layers(family, BACKWARD, context, counted, reachable))

    if on_disk and (reachable or goals):
        return compiled()
    if reachable:
        return None
    if plain_effort(layout) <= _PLAIN_EFFORT or (layout.goal.is_listed and not goals):
        return plain()
    if not layout.is_rankable:
        with context.attempt(nodes=_PLAIN_NODES):
            return plain()
        return compiled()
    table = complete_table(layout)
    if layout.goal.count > _MOST_GOALS:
        if policy.build_seconds(table, context) < inf:
            return None
        cause = "over 10^8 positions fit the goal, and no table is within the limits"
        raise InputError(f"census does not apply: {cause}")
    # A permutation takes far less time than the rank that the table would need for its result.
    may_be_quicker = context.bounds.max_cost < inf or layout.rewrites.permutations
    share = 1 if may_be_quicker else _UNCAPPED_SHARE
    # A kernel starts from a list of the goals.
    return policy.search_first(table, context, plain, compiled if goals else None, share)


def _plain_layers(family: Family, layout: Layout, context: Context) -> Iterator[Layer]:
    packing = packing_of(layout)
    context.budget.memory.require(_BYTES_A_STATE * layout.goal.count)
    goals = packing.goals or packing.each_goal(context.budget.check)
    counted = (lambda state: not packing.turn(state)) if layout.turns else None
    yield from plain_layers(family, goals, BACKWARD, context, counted)


def _first_to_move(layout: Layout, layer: "Array") -> "Array":
    from leaper.puzzle.compiled.words import words_of

    return layer.compress(words_of(layout).counted(layer), axis=0)
