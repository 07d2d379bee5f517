"""How time is shared between the prover and the searches beside it.

None of these constants can change a verdict.
"""

from math import inf

from leaper.family.base import TINY_SPACE, Family
from leaper.family.plan import Plan, Search, blind_algorithm
from leaper.runtime.context import Context
from leaper.solver.run import Run

SHORTEST_TURN, LONGEST_TURN = 0.002, 0.1
"""Turns grow with the time spent: short work ends promptly, and long work keeps its caches warm."""

_FINDER_SHARE, _LIMITED_FINDER_SHARE = 1 / 16, 1 / 3
"""A finder's time as a share of the prover's: with no time limit, and under one."""
_SMALL_SPACE = 5_000_000
"""A blind search of this many states is over in about a second once it is compiled."""
_SAMPLED_NODES, _SAMPLED_SHARE = 500_000, 0.01
"""The most nodes, and the share of the time, for a blind search of a larger space. It ends only if
few of the states can be reached."""


def turn_seconds(context: Context) -> float:
    """How long the next turn is."""
    return min(max(context.budget.clock.seconds / 8, SHORTEST_TURN), LONGEST_TURN)


def finder_seconds(finder: Search, prover: Run | None, context: Context) -> float:
    """The time that a finder should have had by now, given the prover's run if it has begun."""
    if context.bounds.gap is not None:  # Its solution decides when the work ends, so it goes first.
        return (prover.seconds if prover else 0) + SHORTEST_TURN
    if not (prover and _may_begin(finder, prover)):
        return 0
    share = _FINDER_SHARE
    if context.budget.deadline < inf:
        share = _LIMITED_FINDER_SHARE if context.bounds.best else 1
    return max(share * prover.seconds, finder.lead * max(prover.proved_at, finder.delay))


def exhaustive_search(family: Family, plan: Plan) -> tuple[Search | None, float]:
    """The blind search that proves it if there is no solution, which IDA* cannot, and its nodes."""
    nodes = plan.exhaustive_nodes
    if nodes is None:
        nodes = inf if family.size <= _SMALL_SPACE else _SAMPLED_NODES
    tier = "plain" if nodes < inf or family.size <= TINY_SPACE else None
    return Search(blind_algorithm(family), delay=0.05, tier=tier) if nodes else None, nodes


def exhaustive_seconds(search: Search, max_nodes: float, prover: Run | None) -> float:
    """The time that the `exhaustive_search` should have had by now."""
    if not (prover and _may_begin(search, prover)):
        return 0
    return prover.seconds * (1 if max_nodes == inf else _SAMPLED_SHARE)


def _may_begin(search: Search, prover: Run) -> bool:
    return prover.seconds > min(search.delay, prover.context.budget.deadline / 8)
