"""Noticing that there is no solution, which IDA* alone cannot do on a graph with cycles."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from math import inf

from leaper.families import Family, JourneyFamily
from leaper.runtime.context import Context, Steps
from leaper.runtime.search import Search
from leaper.solver import tuning


def floods_whole(family: Family) -> bool:
    """Whether the space is small enough to be flooded at once, which settles the matter."""
    return family.size <= tuning.FLOOD_WHOLE or isinstance(family, JourneyFamily)


def beside_a_flood(
    steps: Steps[None], blind: Callable[[Context], Steps[None]], family: Family, context: Context
) -> Steps[None]:
    """The steps of a search that forgets, while a `blind` one looks for the end of the space.

    That one's bounds and solution stay its own.
    """
    clock, whole = context.budget.clock, floods_whole(family)
    hurried = whole or context.counters.limit < inf
    patience = tuning.FLOOD_AFTER if hurried else tuning.PARTIAL_FLOOD_AFTER
    flood, began, reason = None, clock.seconds, "allowance"
    with ExitStack() as stack:
        for report in stack.enter_context(closing(steps)):
            spent = clock.seconds - began
            if not flood and (
                context.counters.expanded >= patience.nodes or spent > patience.seconds
            ):
                aside = Context.within(context.budget, inf if whole else tuning.FLOOD_NODES)
                flood = stack.enter_context(closing(Search(blind(aside), aside)))
            earned = min(spent / 2, tuning.FLOOD_HEAD_START) + tuning.FLOOD_SHARE * spent
            while flood and reason == "allowance" and (whole or flood.seconds < earned):
                reason, lower_bound, _ = flood.advance(tuning.SHORTEST_TURN)
                if lower_bound == inf:
                    yield inf
                if reason != "allowance":
                    flood.close()
            yield report
