"""A search or a table build that is under way."""

from math import inf

from leaper.model.numbers import past_rounding
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.counters import PROFILE_LENGTH


class Run:
    """One run of an algorithm, which can be paused and resumed.

    `algorithm`, `heuristic`, `weight` and `compiled` describe it in a result. With `rounds`, its
    bounds come from estimates that may have been rounded up. `seconds` is the time that it has had,
    and `proved_at` the time that it had had when it proved its latest bound.
    """

    def __init__(
        self,
        context: Context,
        algorithm: str,
        steps: Steps[None],
        heuristic: str | None = None,
        compiled: bool = False,
        rounds: bool = False,
        weight: float | None = None,
    ) -> None:
        self.context = context
        self.algorithm = algorithm
        self.heuristic = heuristic
        self.weight = weight
        self.compiled = compiled
        self.seconds = 0.0
        self.proved_at = 0.0
        self._steps = steps
        self._rounds = rounds
        self._bound: float = -1
        self._waiting = False

    def advance(self, seconds: float = inf, nodes: float = inf) -> bool:
        """Work for about this long, or exactly this many expansions. Returns whether it ended.

        It ends when the bounds need no more work or it has nothing to add. A limit raises.
        """
        context = self.context
        counters = context.counters
        clock = context.budget.clock
        counters.turn_ends = counters.expanded + nodes
        counters.grant(0)
        began = clock.seconds
        try:
            if self._waiting:
                context.proceed()
            for report in self._steps:
                self._waiting = report is None
                if report is None:
                    context.report_above = self._bound
                    context.proceed()
                    if clock.seconds >= began + seconds or not counters.allowed:
                        return False
                    continue
                if isinstance(report, Found):
                    context.bounds.offer(report)
                elif self._is_rounding(report):
                    self._prove(context.bounds.max_cost, self.seconds + clock.seconds - began)
                    context.report_above = report
                else:
                    self._prove(report, self.seconds + clock.seconds - began)
                if context.bounds.ending:
                    break
            return True
        finally:
            counters.update_peak()
            self.seconds += clock.seconds - began

    def close(self) -> None:
        """Give up the run's memory and threads. Its counters remain."""
        self._steps.close()
        self.context.counters.let_go()
        self.context.budget.memory.release()

    def _is_rounding(self, bound: float) -> bool:
        """Whether a bound may pass `max_cost` only as 3 * 0.1 * 10 passes 3, which is no proof."""
        bounds = self.context.bounds
        if not (self._rounds and bounds.max_cost < bound < bounds.upper):
            return False
        most: float = past_rounding(bounds.max_cost)
        return bound <= most

    def _prove(self, bound: float, when: float) -> None:
        context = self.context
        profile = context.counters.profile
        # A search that has shown that nothing beats the best solution has proved its cost.
        bound = min(bound, context.bounds.upper)
        context.bounds.prove(bound)
        if len(profile) >= PROFILE_LENGTH:
            context.report_above = context.bounds.max_cost
        else:
            context.report_above = bound
            if self._bound < bound < inf and bound <= context.bounds.max_cost:
                profile.append((bound, context.counters.expanded))
                self.proved_at = when
        self._bound = max(self._bound, bound)
