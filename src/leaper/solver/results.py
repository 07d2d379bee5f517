"""Making a `Result` from the bounds and the counters that a search ended with."""

from functools import cache, partial
from math import inf

from leaper.errors import InputError
from leaper.family.base import Family
from leaper.model.claims import listed_claims
from leaper.model.lazy import Deferred
from leaper.model.result import Result, ResultDetails, Solution, Status
from leaper.runtime.bounds import Found
from leaper.solver.scheduler import Scheduler

_EAGER_MOVES = 100
"""`solve` lists a path of up to this many moves at once, and a longer one when it is first read."""


def result_of(family: Family, scheduler: Scheduler, reason: str, eager: bool) -> Result:
    """The result of the scheduler's work, which ended for this `reason`.

    A path from a formula or a table is listed when it is first read or, if it is short and `eager`
    is set, at once.
    """
    bounds = scheduler.context.bounds
    run = scheduler.reported
    counters = scheduler.counters
    is_ruled_out = bounds.lower == inf or bounds.lower > bounds.max_cost
    if is_ruled_out and (doubt := family.doubt()):
        raise InputError(doubt)
    best = _replayed(family, bounds.best, eager) if bounds.best and not is_ruled_out else None
    limit = scheduler.context.budget.limit_for(reason)
    details = ResultDetails(
        family.drawn, counters.profile, scheduler.trace, limit, family.state_as_text
    )
    result: partial[Result] = partial(
        Result,
        assumes=listed_claims(bounds.assumes) if bounds.lower else (),
        algorithm=run.algorithm if run else scheduler.source,
        heuristic=run.heuristic if run else None,
        weight=run.weight if run else None,
        compiled=bool(run and run.compiled),
        expanded=counters.expanded,
        generated=counters.generated,
        peak_stored=counters.peak_stored,
        seconds=scheduler.context.budget.clock.seconds,
        _details=details,
    )
    if bounds.lower == inf:
        return result(status=Status.UNSOLVABLE, proof=family.disproof() or "exhausted")
    if is_ruled_out:
        return result(status=Status.TOO_FAR, lower_bound=bounds.lower)
    if best and bounds.settled:
        solution = {"cost": best.cost, "path": best.path, "moves": best.moves}
        return result(status=Status.SOLVED, lower_bound=best.cost, best=best, **solution)
    return result(status=Status.STOPPED, lower_bound=bounds.lower, best=best, reason=reason)


def _replayed(family: Family, found: Found, eager: bool) -> Solution:
    if not callable(path := found.path):
        return family.replay(path)
    moves = int(found.cost) if found.moves is None else found.moves
    if eager and moves <= _EAGER_MOVES:
        return family.replay(list(path()))
    replayed = cache(lambda: family.replay(path()))
    states = Deferred(moves + 1, lambda: replayed().path)
    return Solution(found.cost, states, Deferred(moves, lambda: replayed().moves or []))
