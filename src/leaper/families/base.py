"""What the solver asks of any kind of problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import Any

from leaper.errors import unknown
from leaper.families.heuristic import Heuristic
from leaper.limits import MAX_FARTHEST
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Proof, Solution
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context
from leaper.solver.handover import Handover
from leaper.spaces.problem.moves import checked_estimate
from leaper.spaces.space import Space, State

HeuristicLike = str | Callable[..., float]


class Family(ABC):
    """A problem as the algorithms see it. `size` bounds its number of states.

    `plain_odds` is below 1 where a blind search is unlikely to finish in plain Python.
    `way_back` says what searching backwards needs.
    """

    problem: AnyProblem
    heuristics: Sequence[str] = ()
    compilable = True
    size: float = inf
    plain_odds: float = 1
    handover: Handover | None = None
    way_back = "a goal, and reversible=True or predecessors"

    @property
    @abstractmethod
    def space(self) -> Space:
        """The plain tier's view."""

    @abstractmethod
    def kernel_space(self, budget: Budget) -> Any:
        """The kernels' view."""

    def show(self, state: State) -> Any:
        """A plain state as users see it."""
        return state

    def disproof(self) -> Proof | None:
        """Why there is no solution, where theory shows that at once."""
        return None

    def cost(self, path: Sequence[Any]) -> float:
        """What a path of states, as users see them, costs."""
        return len(path) - 1

    @abstractmethod
    def replay(self, path: Sequence[Any]) -> Solution:
        """The solution along a path, which is checked against the rules."""

    def heuristic(self, heuristic: HeuristicLike, budget: Budget) -> Heuristic:
        """The heuristic for a name or for the user's function."""
        self.require(heuristic)
        if callable(heuristic):
            name = getattr(heuristic, "__name__", "")
            taken = not name.isidentifier() or name in ("auto", "none", *self.heuristics)
            return self._own("custom" if taken else name, heuristic)
        return self._named(heuristic, budget)

    def require(self, heuristic: HeuristicLike) -> None:
        """Refuse a heuristic that is not for this kind of problem."""
        choices = ["auto", "none", *self.heuristics]
        if not callable(heuristic) and heuristic not in choices:
            kind = f"heuristic for a {type(self.problem).__name__.lower()}:"
            raise unknown(kind, heuristic, [*choices, "or your own function"])

    def compiled_layers(self, context: Context) -> Iterator[tuple[int, list[Any]]]:
        """The number of states at each distance, with the first few as users see them."""
        budget = context.budget
        with budget.paused():
            from leaper.kernels.algorithms import bfs
            from leaper.kernels.interface import TooManySuccessors
        space = self.kernel_space(budget)
        aim = bfs.ALL_BACKWARD if isinstance(self.problem, Puzzle) else bfs.ALL_FORWARD
        given = 0
        while True:
            try:
                for layer in islice(bfs.Breadth(space, context, aim).layers(), given, None):
                    counted, given = self._counted(layer), given + 1
                    yield len(counted), list(map(space.show, counted[:MAX_FARTHEST]))
                return
            except TooManySuccessors:
                space = space.roomier(budget.memory)
            finally:
                context.counters.let_go()

    def _counted(self, layer: Any) -> Any:
        return layer

    def _own(self, name: str, function: Callable[[Any], float]) -> Heuristic:
        return Heuristic(name, lambda: checked_estimate(function, self.show), None)

    @abstractmethod
    def _named(self, name: str, budget: Budget) -> Heuristic: ...
