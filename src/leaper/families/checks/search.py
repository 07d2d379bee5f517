"""When the checks of a `Problem` run: before a search, during it, and before its verdict."""

from collections import deque
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from math import inf
from time import process_time
from typing import TYPE_CHECKING, Any

from leaper.families.checks.backward import BackwardCheck
from leaper.families.checks.moves import moves_or_none
from leaper.model.numbers import exceeds
from leaper.model.problem import Problem, graph_of
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context, Steps
from leaper.runtime.limits import Limits
from leaper.search.traversal import cheapest_first
from leaper.spaces.problem.moves import problem_space
from leaper.spaces.space import State, path_to

if TYPE_CHECKING:
    from leaper.families.checks.compiled import CompiledCheck

_EXPANSIONS_A_CALL = 500
"""For each call that a sample of the backward moves takes, the search makes this many."""
_COMPILED_SPEED = 30
_SMALL_SEARCH = 2000
"""A search of this many nodes is repeated forwards in plain Python."""
_SECONDS, _SECONDS_IF_NO_SOLUTION = 0.25, 2
"""The most processor time that this may take, so that a busy machine checks no less."""


class ProblemChecks:
    """The checks of one problem. One that fails raises a `Refuted`.

    Searches of `space` hand over a sample of their states. `compiled` is there once the functions
    have been compiled.
    """

    def __init__(self, problem: Problem[Any]) -> None:
        self._problem = problem
        self._met: deque[State] = deque(maxlen=4)  # The states that were sampled most recently.
        self.space = problem_space(problem)._replace(sample=self._met.append)
        self.compiled: CompiledCheck | None = None
        self._relied_on: BackwardCheck | None = None  # If the running search goes backwards.

    @cached_property
    def backward(self) -> BackwardCheck | None:
        """The check of the backward moves, if there are any and they are the user's own."""
        problem, graph = self._problem, graph_of(self._problem)
        if not self.space.two_way or (graph and problem.predecessors in graph.functions.values()):
            return None
        return BackwardCheck(problem, self.space)

    def around(self, steps: Steps[None], context: Context, both_ends: bool) -> Steps[None]:
        """A search's steps. It reports no verdict that has not been checked."""
        bounds, counters, due, concluded = context.bounds, context.counters, 0, False
        backward = self._relied_on = self.backward if both_ends else None
        self._met.extend([*self.space.goals[:1], self.space.start])
        with closing(steps):
            for report in steps:
                if report is None:
                    if backward and self._met and counters.expanded >= due:
                        calls = backward.state(self._met.pop(), context.budget.check)
                        speed = _COMPILED_SPEED if self.compiled else 1
                        due = counters.expanded + calls * _EXPANSIONS_A_CALL * speed
                elif not concluded and (cost := _verdict(report, bounds)) is not None:
                    found = isinstance(report, Found) or bounds.best is not None
                    self.before_verdict(cost, context, found)
                    concluded = True
                yield report
                self._relied_on = backward  # Another search may have had a turn.

    def path(self, path: Sequence[State], cost: float) -> None:
        """Check a solution that costs this much by the plain moves: infinity, if it is none."""
        if self.compiled:
            self.compiled.path(path, cost)
        if self._relied_on and (self.space.weighted or cost == inf):
            self._relied_on.path(path)

    def before_verdict(self, cost: float, context: Context, found: bool) -> None:
        """Search forwards in plain Python for a solution that is cheaper than the verdict allows.

        A small search is repeated whole, so that its verdict is proved. A large one that `found` a
        solution relies on its samples, and one that found none has its first states checked.
        """
        backward = self._relied_on
        expanded, edges = context.counters.expanded, self.space.edges()
        if self.compiled:
            self.compiled.state(self.space.start)
        if not backward or (found and expanded > _SMALL_SEARCH):
            return
        nodes = min(_SMALL_SEARCH, 100 + 4 * expanded)
        left = max(0, context.budget.deadline - context.budget.clock.seconds)
        seconds = min(_SECONDS if found else _SECONDS_IF_NO_SOLUTION, left)
        limits = Limits(max_nodes=nodes if found else _SMALL_SEARCH, time_limit=seconds)
        parents: dict[State, State] = {}
        apart = Context.under(limits, Clock(process_time))
        states = cheapest_first(
            self.space.starts,
            lambda state: (moves_or_none(edges, state) or {}).items(),
            apart,
        )
        with apart.budget.until_limit():
            for state, g, before in states:
                if exceeds(g, cost):
                    break
                parents[state] = before[0] if before else state
                if self.space.is_goal(state):
                    backward.path(path_to(state, parents))
                    break


def _verdict(report: float | Found, bounds: Bounds) -> float | None:
    """If a report would end the work, the cost that no solution is then said to beat."""
    if isinstance(report, Found):
        ends = report.optimal or report.cost <= bounds.lower
        return min(report.cost, bounds.max_cost) if ends else None
    ends = report >= bounds.upper or report > bounds.max_cost
    return min(bounds.upper, bounds.max_cost) if ends else None
