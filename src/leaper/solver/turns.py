"""How time is shared between a prover and the beam or watcher beside it.

None of these constants can change a verdict.
"""

from math import inf

from leaper.family.plan import Search
from leaper.runtime.context import Context
from leaper.runtime.run import Run

SHORTEST_TURN, LONGEST_TURN = 0.002, 0.1
"""Turns grow with the time spent: short work ends promptly, and long work keeps its caches warm."""

_BEAM_SHARE, _LIMITED_BEAM_SHARE = 1 / 16, 1 / 3
"""A beam's time as a share of the prover's: with no time limit, and under one."""
_PARTNER_LEAD = 2
"""After each bound a partner has twice the prover's time so far, since the next bound will take
several times that."""
_SAMPLER_SHARE = 0.01
"""The share of a watcher that is unlikely to reach the end of the space."""


def turn_seconds(context: Context) -> float:
    """How long the next turn is."""
    return min(max(context.budget.clock.seconds / 8, SHORTEST_TURN), LONGEST_TURN)


def seconds_due(search: Search, prover: Run | None, context: Context) -> float:
    """The time that a beam or a watcher should have had by now, given the prover's run, if any."""
    bounds, deadline = context.bounds, context.budget.deadline
    seconds = prover.seconds if prover else 0
    if search.role != "watcher" and bounds.gap is not None:
        return seconds + SHORTEST_TURN  # Its solution decides when the work ends, so it goes first.
    if not prover or seconds <= min(search.delay, deadline / 8):
        return 0
    if search.role == "watcher":
        return seconds * (1 if search.max_nodes == inf else _SAMPLER_SHARE)
    share = _BEAM_SHARE if deadline == inf else _LIMITED_BEAM_SHARE if bounds.best else 1
    lead = _PARTNER_LEAD * max(prover.proved_at, search.delay) if search.role == "partner" else 0
    return max(share * seconds, lead)
