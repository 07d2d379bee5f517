"""The two tiers: which one a search runs in, and how it is started in each.

The rule is that a search runs compiled if it can (`tier_of`), after a try in plain Python that is
shorter than starting its kernel would be (`BatchState.allowances`).
"""

from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from importlib import import_module
from math import inf

from leaper.family.base import Family
from leaper.family.plan import Algorithm, HeuristicLike, Request, Search
from leaper.jit.history import plain_allowance
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.loading import (
    AFTER_LOADING,
    BEFORE_LOADING,
    KERNEL_IN_USE,
    LOADING_SECONDS,
    Allowance,
    loading_seconds,
)
from leaper.search.space import ZERO, Path, PlainHeuristic, State

_GRACE_SECONDS = 0.05
"""Past its time limit a search gets this long to pause, and so keep its work."""
_MOST_GROWTH = 10
"""A batch is taken to go on as it began for at most this many times as long again."""


def tier_of(
    algorithm: Algorithm, search: Search, family: Family, request: Request, budget: Budget
) -> str:
    """`compiled`, unless plain Python is asked for, or some part of the search has no kernel."""
    if (search.tier or request.tier) == "plain" or not (algorithm.compiled and family.compilable):
        return "plain"
    blind = search.heuristic == "none"
    return "compiled" if blind or family.heuristic(search.heuristic, budget).compiled else "plain"


class BatchState:
    """How a batch has gone so far, which tells what is worth preparing for the rest of it.

    `ahead` is the number of problems still to come for each that has been started.
    """

    ahead = 0.0
    kernel_in_use = False
    _plain_seconds = 0.0

    @property
    def growth(self) -> float:
        """How much more searching to expect, as a multiple of that done so far."""
        return min(max(1, self.ahead), _MOST_GROWTH)

    def add_plain(self, seconds: float) -> None:
        """Count a try in plain Python, as far as a kernel would have been quicker."""
        self._plain_seconds += max(0, seconds - 2 * KERNEL_IN_USE.seconds)

    def allowances(self, work: str) -> Iterator[Allowance]:
        """What plain Python gets in all for the next search, in stages.

        A later stage asks the store about this kind of `work`, which the shortest work need not do.
        """
        if self.kernel_in_use or self._has_repaid_loading(work):
            yield KERNEL_IN_USE
        elif not loading_seconds() or self.ahead > _MOST_GROWTH:
            yield AFTER_LOADING
        else:
            yield BEFORE_LOADING
            if (whole := plain_allowance(work)) != BEFORE_LOADING:
                yield whole

    def _has_repaid_loading(self, work: str) -> bool:
        spare = self._plain_seconds - LOADING_SECONDS
        return spare > 0 and spare > plain_allowance(work).seconds


def in_python(
    search: Callable[..., Steps[Path | None]],
    family: Family,
    heuristic: HeuristicLike,
    context: Context,
    *,
    informed: bool = False,
    resumes: bool = False,
    optimal: bool = True,
) -> Steps[None]:
    """Run a function of `leaper.search`, and turn its states into those that users see.

    One that `resumes` goes on with the remaining work. Unless it is `optimal`, the path that it
    returns is only a solution, and it proves no more than the bounds that it has yielded.
    """
    space = family.space
    arguments: list[object] = []
    if informed:
        prepared = family.heuristic(heuristic, context.budget)
        arguments.append(timed(prepared.plain(), context.budget))
        if not prepared.compiled:
            # Rounding up for parity would double the harm of a user's estimate that is 1 too high.
            space = space._replace(parity=None)
    context.bounds.parity = space.parity
    if remaining := family.remaining if resumes else None:
        arguments.append(remaining)
    resumed = remaining.resumed(family.show) if remaining else nullcontext()
    with resumed, closing(search(space, context, *arguments)) as steps:
        while True:
            try:
                report = next(steps)
            except StopIteration as end:
                states = end.value
                break
            if isinstance(report, Found) and not callable(report.path):
                report = report._replace(path=list(map(family.show, report.path)))
            yield report
    path = states and list(map(family.show, states))
    if not (optimal or path) and context.bounds.best:
        return  # The solutions that it has yielded are not proved either.
    last = conclusion(family, path, context)
    if isinstance(last, Found):
        last = last._replace(optimal=optimal)
        if trace := context.counters.trace:
            trace.finish(states, last.cost)
    yield last


def in_kernel(
    name: str,
    family: Family,
    heuristic: HeuristicLike,
    context: Context,
    *,
    informed: bool = False,
    resumes: bool = False,
    **options: object,
) -> Steps[None]:
    """Run the function `module:function` of Leaper, which is imported now."""
    budget = context.budget
    starts = family.space.starts
    for start in filter(family.space.is_goal, starts):
        yield conclusion(family, [family.show(start)], context)
        return
    module, _, function = name.partition(":")
    with budget.paused():
        from leaper.jit.interface import TooManySuccessors

        search = getattr(import_module(f"leaper.{module}"), function)
    space = family.kernel_space(budget)
    arguments: list[object] = []
    context.bounds.parity = space.parity
    remaining = family.remaining if resumes else None
    if informed:
        prepared = family.heuristic(heuristic, budget)
        assert prepared.compiled
        if (h := max(0, min(map(prepared.plain().of, starts)))) == inf:
            yield inf
            return
        arguments = [prepared.compiled(), h if space.real else int(h)]
    while True:
        try:
            with remaining.resumed(family.show) if remaining else nullcontext():
                given = *arguments, *([remaining] if remaining else [])
                path = yield from search(space, context, *given, **options)
            break
        except TooManySuccessors:
            space = space.roomier(budget.memory)
            context.counters.restart()
    yield conclusion(family, path, context)


def conclusion(family: Family, path: Path | None, context: Context) -> Found | float:
    """What a search proves by returning: that `path` is optimal, or that none beats the best."""
    return Found(family.cost(path), path, optimal=True) if path else context.bounds.upper


def timed(heuristic: PlainHeuristic, budget: Budget) -> PlainHeuristic:
    """The heuristic with a look at the clock before each call, since one can be slow."""
    if budget.deadline == inf or heuristic is ZERO:
        return heuristic

    def of(state: State) -> float:
        budget.check(grace=_GRACE_SECONDS)
        return heuristic.of(state)

    def after(h: float, state: State, child: State) -> float:
        budget.check(grace=_GRACE_SECONDS)
        return heuristic.after(h, state, child)

    return PlainHeuristic(of, after)
