"""Starting an algorithm on a family in either tier, and how long plain Python may try first."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from math import inf

from leaper.families import Family, ProblemFamily
from leaper.families.heuristic import Heuristic
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.solver import tuning
from leaper.spaces.space import ZERO, Path, PlainHeuristic, State

SearchFunction = Callable[..., Steps[Path | None]]
"""It takes a space and a context and, if it is informed, what its tier estimates with."""

Tier = Callable[[Family, Heuristic | None, Context], Steps[Path | None]]
"""Starts a search whose paths are of states as users see them."""


def in_python(search: SearchFunction, resumes: bool = False) -> Tier:
    """The tier for a function of `leaper.search`. One that `resumes` takes its work too."""

    def start(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
        space = family.space
        if heuristic and not heuristic.compiled:
            # Rounding up for parity would double the harm of a user's estimate that is 1 too high.
            space = space._replace(parity=None)
        context.bounds.parity = space.parity
        estimates = [timed(heuristic.plain(), context.budget)] if heuristic else []
        return shown(_begun(search, resumes, family, space, context, *estimates), family)

    return start


def in_kernel(load: Callable[[], SearchFunction], resumes: bool = False) -> Tier:
    """The tier for a function of `leaper.kernels.algorithms`, which `load` imports."""

    def start(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
        budget, starts = context.budget, family.space.starts
        for start in filter(family.space.is_goal, starts):
            return [family.show(start)]
        with budget.paused():
            from leaper.kernels.interface import TooManySuccessors

            search = load()
        space, guidance = family.kernel_space(budget), []
        context.bounds.parity = space.parity
        if heuristic and heuristic.compiled:
            if (h := max(0, min(map(heuristic.plain().of, starts)))) == inf:
                return None
            with budget.paused() if isinstance(family, ProblemFamily) else nullcontext():
                guidance = [heuristic.compiled(), h if space.real else int(h)]
        while True:
            try:
                return (yield from _begun(search, resumes, family, space, context, *guidance))
            except TooManySuccessors:
                space = space.roomier(budget.memory)
                context.counters.restart()

    return start


def _begun(
    search: SearchFunction, resumes: bool, family: Family, *given: object
) -> Steps[Path | None]:
    if resumes and family.handover:
        return family.handover.carry(search, family.show, *given)
    return search(*given)


def shown(steps: Steps[Path | None], family: Family) -> Steps[Path | None]:
    """A plain search, with its paths as users see them."""
    while True:
        try:
            report = next(steps)
        except StopIteration as end:
            return end.value and list(map(family.show, end.value))
        if isinstance(report, Found) and not callable(report.path):
            report = report._replace(path=list(map(family.show, report.path)))
        yield report


def timed(estimate: PlainHeuristic, budget: Budget) -> PlainHeuristic:
    """The estimate, heeding a time limit: one node can have hundreds of dear children."""
    if budget.deadline == inf or estimate is ZERO:
        return estimate

    def of(state: State) -> float:
        budget.check(grace=tuning.GRACE_SECONDS)
        return estimate.of(state)

    def after(h: float, state: State, child: State) -> float:
        budget.check(grace=tuning.GRACE_SECONDS)
        return estimate.after(h, state, child)

    return PlainHeuristic(of, after)


class Tiers:
    """Decides, over a batch, how long plain Python may try before the kernels take over."""

    def __init__(self, forced: str | None = None) -> None:
        self.forced = forced
        self.plain_seconds = 0.0
        self.batch_share = 1.0  # Of a batch's problems, the one in hand included.

    def allowance(self) -> tuning.Allowance:
        """What the plain tier gets for the next search."""
        if self.plain_seconds > tuning.LOADING_SECONDS:
            return tuning.PLAIN_IN_A_HARD_BATCH
        hurried = kernels_loaded() or self.batch_share < tuning.START_OF_A_BATCH
        return tuning.PLAIN_AFTER_LOADING if hurried else tuning.PLAIN_BEFORE_LOADING


def kernels_loaded() -> bool:
    """Whether this process has already paid for importing Numba."""
    return "leaper.kernels.plumbing.jit" in sys.modules
