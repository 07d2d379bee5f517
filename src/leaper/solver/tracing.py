"""`trace`, which runs a search in plain Python one expansion at a time."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from math import inf

from leaper.errors import InputError
from leaper.family.plan import HeuristicLike
from leaper.model.result import AnyProblem
from leaper.model.trace import DEFAULT_LIMIT, Event, Trace
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.limits import Limits, amount
from leaper.solver.families import family_of
from leaper.solver.registry import SEARCHES, algorithms_for, for_problem, parse_request
from leaper.solver.run import Run
from leaper.solver.scheduler import Scheduler
from leaper.solver.tiers import BatchState


def trace(
    problem: AnyProblem,
    algorithm: str = "auto",
    heuristic: HeuristicLike = "auto",
    limit: int | None = DEFAULT_LIMIT,
    *,
    weight: float | None = None,
) -> Iterator[Event]:
    """The events of a search in plain Python, which runs only as far as they are read.

    `algorithm`, `heuristic` and `weight` are as in `solve`. The events end with the search, or
    after `limit` of them unless that is `None`. There are none if a proof shows that there is no
    solution.

    >>> from leaper import Problem
    >>> problem = Problem(1, goal=6, neighbors=lambda n: (n + 1, 2 * n))
    >>> for event in trace(problem, algorithm="bfs"):
    ...     print(event.kind, event.state, event.frontier)
    expand 1 (2,)
    expand 2 (3, 4)
    expand 3 (4,)
    goal 6 (4,)
    """
    request = parse_request(algorithm, heuristic, weight)._replace(
        tier="plain", traced=True, exposes_states=True
    )
    if request.algorithm not in ("auto", *SEARCHES):
        raise InputError(f"{request.algorithm} looks its answer up, so it has no search to trace")
    family = family_of(problem)
    request = for_problem(request, family)
    most = amount("limit", limit)
    family.require(request.heuristic)
    unread: deque[Event] = deque()
    recorder = Trace(inf if most is None else most, family.show, unread.append)
    context = Context.under(Limits())
    scheduler = Scheduler(family, request, context, algorithms_for(request), BatchState(), recorder)
    # The search starts outside the generator, so that bad input raises at the call.
    plan = scheduler.begin()
    return _events(scheduler.start(plan.searches[0]), recorder, unread) if plan else iter(())


def _events(run: Run, recorder: Trace, unread: deque[Event]) -> Iterator[Event]:
    ended = False
    with closing(run), memory_as_a_limit():
        while not (ended or recorder.full):
            ended = run.advance(nodes=1)
            while unread:
                yield unread.popleft()
