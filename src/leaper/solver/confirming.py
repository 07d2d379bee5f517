"""Searching again without the user's claims, to confirm or refute a bound that rests on them."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, inf
from time import perf_counter, thread_time

from leaper.errors import Stopped
from leaper.family.base import Family
from leaper.family.plan import Request
from leaper.model.numbers import exceeds
from leaper.runtime.bounds import Bounds
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits, parse_size
from leaper.solver.families import family_of
from leaper.solver.scheduler import Scheduler

NewScheduler = Callable[[Family, Request, Context], Scheduler]
"""Makes the scheduler for one more search within the session."""

LEAST_STATES = 2000
LEAST_SECONDS = 0.05
_LEAST_MEMORY = 4 << 20
"""What a forward search gets whatever the limits, so that a small problem is always confirmed."""
_SMALL_SEARCH = 5000
"""After a search that stored more states than this, `LEAST_SECONDS` would rarely be enough, and so
would only be a delay."""
_SHARE_OF_A_SEARCH = 1 / 20
_SECONDS_IF_NO_SOLUTION = 2.0
_SHARE_OF_A_BATCH = 1 / 10


class Confirmer:
    """Runs the confirming searches of a session, and keeps them to their share of a batch."""

    def __init__(self) -> None:
        self._spare_seconds = LEAST_SECONDS

    def credit(self, seconds: float) -> None:
        """Count time that the batch has spent searching."""
        self._spare_seconds += _SHARE_OF_A_BATCH * seconds

    def start_afresh(self) -> None:
        """Confirm the next verdict, however long the earlier ones took."""
        self._spare_seconds = LEAST_SECONDS

    def search(self, first: Scheduler, new_scheduler: NewScheduler) -> Scheduler | None:
        """Search without the user's claims for a solution that `first` ruled out.

        The returned scheduler's bounds say how far it got. It is `None` if the batch has no time
        to spare.
        """
        if self._spare_seconds <= 0:
            return None
        clock = first.context.budget.clock
        began = clock.seconds
        second = _best_search(first, new_scheduler) if first.family.claims.knows_moves else None
        if not (second and _decides(second.context.bounds, first.context.bounds)):
            second = _forward_search(first, new_scheduler)
        self._spare_seconds -= clock.seconds - began
        return second


def refutes(second: Bounds, first: Bounds) -> bool:
    """Whether the second search has found a solution that the first ruled out."""
    return exceeds(first.lower, second.upper) or second.upper <= first.max_cost < first.lower


def _decides(second: Bounds, first: Bounds) -> bool:
    """Whether the second search has come far enough to give a verdict in place of the first."""
    return second.settled or not exceeds(first.lower, second.lower)


def request_without_claims(family: Family) -> Request:
    """Leaper's best search if it knows the moves, or else a forward search in plain Python."""
    if family.claims.knows_moves:
        return Request(heuristic=family.claims.safe_heuristic)
    return _forward(family)


def _forward(family: Family) -> Request:
    return Request("dijkstra" if family.weighted else "bfs", "none", informed=False, tier="plain")


def _max_cost(first: Scheduler) -> float | None:
    """The highest cost at which a solution would refute the first search's verdict or bound."""
    bounds = first.context.bounds
    if bounds.lower == inf:
        return None
    below = bounds.lower if first.family.weighted else ceil(bounds.lower) - 1
    return min(below, bounds.max_cost)


def _best_search(first: Scheduler, new_scheduler: NewScheduler) -> Scheduler:
    budget = first.context.budget
    limits = replace(budget.limits, max_cost=_max_cost(first), disk=None, disk_limit=None)
    family = family_of(first.family.problem)
    second = new_scheduler(
        family, request_without_claims(family), Context.under(limits, budget.clock)
    )
    second.solve()
    return second


def _forward_search(first: Scheduler, new_scheduler: NewScheduler) -> Scheduler | None:
    """A search in plain Python, or `None` if one of the user's functions fails in it."""
    family = family_of(first.family.problem)
    context = Context.under(_forward_limits(first), Clock(_working_time))
    second = new_scheduler(family, _forward(family), context)
    try:
        second.solve()
    except Stopped:
        raise
    except Exception:  # They may not have been written for states that the first search avoided.
        return None
    return second


def _forward_limits(first: Scheduler) -> Limits:
    bounds, budget = first.context.bounds, first.context.budget
    counters = first.counters
    searched = budget.clock.seconds
    nodes: int | None = 2 * counters.expanded
    seconds = _SHARE_OF_A_SEARCH * searched
    if bounds.lower == inf or bounds.lower > bounds.max_cost:
        nodes = budget.limits.max_nodes
        seconds = _SECONDS_IF_NO_SOLUTION
    seconds = max(0, min(seconds, budget.deadline - searched))
    if counters.peak_stored <= _SMALL_SEARCH:
        seconds = max(seconds, LEAST_SECONDS)
    memory = budget.limits.memory_limit
    return Limits(
        max_cost=_max_cost(first),
        max_nodes=None if nodes is None else max(nodes, LEAST_STATES),
        time_limit=seconds,
        memory_limit=None if memory is None else max(parse_size(memory), _LEAST_MEMORY),
    )


def _working_time() -> float:
    """Processor time, so that a busy machine confirms no less.

    Time spent waiting counts a little, since a user's function may ask a server for its moves.
    """
    return 0.9 * thread_time() + 0.1 * perf_counter()
