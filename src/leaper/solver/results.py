"""Making a `Result` from the bounds and the counters that a search ended with."""

from functools import cache
from math import inf
from typing import Any

from leaper.errors import InputError
from leaper.family.base import Family
from leaper.model.claims import listed_claims
from leaper.model.lazy import Deferred
from leaper.model.result import Result, ResultDetails, Solution, Status
from leaper.runtime.bounds import Bounds, Found
from leaper.solver.scheduler import Scheduler

_EAGER_MOVES = 100
"""`solve` lists a path of up to this many moves at once, and a longer one when it is first read."""


def result_of(family: Family, scheduler: Scheduler, reason: str, eager: bool) -> Result:
    """The result of the scheduler's work, which ended for this `reason`.

    A path from a formula or a table is listed when it is first read or, if it is short and `eager`
    is set, at once.
    """
    context = scheduler.context
    run = scheduler.reported
    counters = scheduler.counters
    return Result(
        **_verdict(family, context.bounds, reason, eager),
        assumes=listed_claims(context.bounds.assumes) if context.bounds.lower else (),
        algorithm=run.algorithm if run else scheduler.source,
        heuristic=run.heuristic if run else None,
        compiled=bool(run and run.compiled),
        expanded=counters.expanded,
        generated=counters.generated,
        peak_stored=counters.peak_stored,
        seconds=context.budget.clock.seconds,
        _details=ResultDetails(family.drawn, counters.profile, scheduler.trace),
    )


def _verdict(family: Family, bounds: Bounds, reason: str, eager: bool) -> dict[str, Any]:
    if (bounds.lower == inf or bounds.lower > bounds.max_cost) and (doubt := family.doubt()):
        raise InputError(doubt)
    if bounds.lower == inf:
        return {"status": Status.UNSOLVABLE, "proof": family.disproof() or "exhausted"}
    if bounds.lower > bounds.max_cost:
        return {"status": Status.TOO_FAR, "lower_bound": bounds.lower}
    best = bounds.best and _replayed(family, bounds.best, eager)
    if best and bounds.settled:
        solved = {"cost": best.cost, "path": best.path, "moves": best.moves}
        return {"status": Status.SOLVED, "lower_bound": best.cost, "best": best, **solved}
    return {"status": Status.STOPPED, "lower_bound": bounds.lower, "best": best, "reason": reason}


def _replayed(family: Family, found: Found, eager: bool) -> Solution:
    if not callable(path := found.path):
        return family.replay(path)
    moves = int(found.cost) if found.moves is None else found.moves
    if eager and moves <= _EAGER_MOVES:
        return family.replay(list(path()))
    replayed = cache(lambda: family.replay(path()))
    states = Deferred(moves + 1, lambda: replayed().path)
    return Solution(found.cost, states, Deferred(moves, lambda: replayed().moves or []))
