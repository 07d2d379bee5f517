"""Starting an algorithm on a problem: in plain Python, or as a kernel."""

from collections.abc import Callable
from contextlib import closing, nullcontext
from importlib import import_module
from math import inf

from leaper.family.base import Family
from leaper.family.plan import HeuristicLike
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.search.space import ZERO, Path, PlainHeuristic, State

Tier = Callable[[Family, HeuristicLike, Context], Steps[None]]
"""An algorithm in one tier. Its solutions are of states as users see them."""

_GRACE_SECONDS = 0.05
"""Past its time limit a search gets this long to pause, and so keep its work."""


def in_python(
    search: Callable[..., Steps[Path | None]],
    family: Family,
    heuristic: HeuristicLike,
    context: Context,
    *,
    informed: bool = False,
    resumes: bool = False,
) -> Steps[None]:
    """Run a function of `leaper.search`. One that `resumes` goes on with the remaining work."""
    space, arguments = family.space, []
    if informed:
        prepared = family.heuristic(heuristic, context.budget)
        arguments = [timed(prepared.plain(), context.budget)]
        if not prepared.compiled:
            # Rounding up for parity would double the harm of a user's estimate that is 1 too high.
            space = space._replace(parity=None)
    context.bounds.parity, remaining = space.parity, family.remaining if resumes else None
    with remaining.resumed(family.show) if remaining else nullcontext():
        steps = search(space, context, *arguments, *([remaining] if remaining else []))
        with closing(steps):
            while True:
                try:
                    report = next(steps)
                except StopIteration as end:
                    path = end.value and list(map(family.show, end.value))
                    break
                if isinstance(report, Found) and not callable(report.path):
                    report = report._replace(path=list(map(family.show, report.path)))
                yield report
    yield conclusion(family, path, context)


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
    budget, starts = context.budget, family.space.starts
    for start in filter(family.space.is_goal, starts):
        yield conclusion(family, [family.show(start)], context)
        return
    module, _, function = name.partition(":")
    with budget.paused():
        from leaper.jit.interface import TooManySuccessors

        search = getattr(import_module(f"leaper.{module}"), function)
    space, arguments = family.kernel_space(budget), []
    context.bounds.parity, remaining = space.parity, family.remaining if resumes else None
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
