"""A user's problem as a family."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from leaper.families.base import Family
from leaper.families.heuristic import Heuristic
from leaper.model.problem import Problem, require_function
from leaper.model.result import Solution
from leaper.runtime.budget import Budget
from leaper.spaces.problem.moves import as_given, checked_estimate, problem_space, replay, with_data
from leaper.spaces.space import ZERO, Space

if TYPE_CHECKING:
    from leaper.kernels.callbacks.problem import CompiledProblem


class ProblemFamily(Family):
    """A user's `Problem`."""

    problem: Problem[Any]

    def __init__(self, problem: Problem[Any]) -> None:
        self.problem, self.compilable = problem, problem.jit and not _jit_is_disabled()
        self._compiled: CompiledProblem | None = None
        self._latest: tuple[Sequence[Any], tuple[float, list[Any] | None]] | None = None

    @cached_property
    def space(self) -> Space:
        return problem_space(self.problem)

    def kernel_space(self, budget: Budget) -> Any:
        with budget.paused():
            return self.compiled().space()

    def cost(self, path: Sequence[Any]) -> float:
        cost, _ = self._replayed(path)
        if self._compiled and self.space.weighted:
            self._compiled.confirm(path, cost)
        return cost

    def replay(self, path: Sequence[Any]) -> Solution:
        cost, names = self._replayed(path)
        return Solution(as_given(cost, self.problem, path), path, names)

    def compiled(self) -> "CompiledProblem":
        """The problem with its functions compiled, which happens on the first call."""
        from leaper.kernels.callbacks.problem import CompiledProblem

        self._compiled = self._compiled or CompiledProblem(self.problem, self.space)
        return self._compiled

    def _replayed(self, path: Sequence[Any]) -> tuple[float, list[Any] | None]:
        """A path is priced and then returned, and one replay serves for both."""
        if not self._latest or self._latest[0] is not path:
            self._latest = path, replay(self.problem, path)
        return self._latest[1]

    def _own(self, name: str, function: Callable[..., Any] | None) -> Heuristic:
        estimate, data = ZERO, self.problem.data
        if function:
            require_function("heuristic", function, data)
            estimate = checked_estimate(with_data(function, data))

        def compiled() -> Any:
            return self.compiled().heuristic(function, estimate)

        return Heuristic(name, lambda: estimate, compiled if self.compilable else None)

    def _named(self, name: str, budget: Budget) -> Heuristic:
        own: Callable[..., Any] | None = self.problem.heuristic
        return self.heuristic(own, budget) if own and name == "auto" else self._own("none", None)


def _jit_is_disabled() -> bool:
    from leaper.kernels.plumbing.jit import DISABLED

    return DISABLED
