"""The interface of a family: all that the solver and the verbs ask about a kind of problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from leaper.distance.policy import Schedule, Table
from leaper.errors import unknown
from leaper.family.claims import Claims
from leaper.family.heuristic import Heuristic, checked_estimate, function_name
from leaper.family.plan import Algorithm, HeuristicLike, Plan, Request, Search
from leaper.model.display import StateText
from leaper.model.journey import Journey
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Proof, Solution
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.subtrees import RemainingWork
from leaper.search.space import Space, State

if TYPE_CHECKING:
    from leaper.family.optimal import Optimal
    from leaper.family.picture import Picture
    from leaper.jit.interface import KernelSpace
    from leaper.journey.heuristics.landmarks import Landmarks
    from leaper.layers.problem import BidirectionalProblem
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census
    from leaper.model.units import Units

CostOf = Callable[[AnyProblem], float | None]
"""Solves another problem of the same family, and gives its cost if it has a solution."""

TINY_SPACE = 20_000
"""A blind search of this many states is over in plain Python before a heuristic would pay."""


class Answer(NamedTuple):
    """A verdict that took no search: an optimal solution, or `None` if there is none.

    `source` is `formula`, `table`, or `None` for a proof.
    """

    source: str | None
    found: Found | None


@dataclass
class Shared:
    """What a batch keeps for all of its problems that have the same `Family.key`.

    `schedule` says when to build its tables, and `memory` is the bytes in those of its heuristics.
    `table` is a puzzle's complete table, and `landmarks` are a board's, in each unit of cost.
    `asked` counts the problems so far.
    """

    heuristics: dict[str, Heuristic] = field(default_factory=dict)
    schedule: Schedule = field(default_factory=Schedule)
    table: Any = None
    landmarks: "dict[Units, Landmarks]" = field(default_factory=dict)
    memory: int = 0
    asked: int = 0


class Family(ABC):
    """One problem behind the interface that journeys, puzzles and users' problems have in common.

    `size` bounds its number of states, and `heuristics` names its built-in ones. `way_back` says
    what searching backwards needs. `drawn` is the problem, if it has a board to be drawn.
    `state_as_text` is the user's own way to write a state, if there is one.
    `remaining` keeps IDA*'s unfinished work from one run to the next.
    """

    problem: AnyProblem
    drawn: Journey | Puzzle | None = None
    state_as_text: StateText | None = None
    key: Hashable = None
    size: float = inf
    heuristics: Sequence[str] = ()
    compilable = True
    way_back = "a goal, and reversible=True or predecessors"
    remaining: RemainingWork | None = None

    def __init__(self) -> None:
        self.shared = Shared()

    # The state space

    @property
    @abstractmethod
    def space(self) -> Space:
        """The states and moves, for the plain tier."""

    @property
    def listed_space(self) -> Space:
        """The same with each state's moves in their listed order, which no accelerator changes."""
        return self.space

    @abstractmethod
    def kernel_space(self, budget: Budget) -> "KernelSpace":
        """The states and moves, for the kernels."""

    @property
    def weighted(self) -> bool:
        """Whether moves may cost other than 1."""
        return self.space.weighted

    @property
    def two_way(self) -> bool:
        """Whether it can be searched backwards from the goal."""
        return self.space.two_way

    def show(self, state: State) -> Any:
        """A plain state as users see it."""
        return state

    def cost(self, path: Sequence[Any]) -> float:
        """What a path of states, as users see them, costs."""
        return len(path) - 1

    def move_costs(self, path: Sequence[Any]) -> Sequence[float]:
        """What each move of such a path costs."""
        return list(map(self.cost, pairwise(path)))

    @abstractmethod
    def replay(self, path: Sequence[Any]) -> Solution:
        """The solution along a path, which is checked against the rules."""

    def simplified(self, request: Request) -> "Family":
        """A problem with the same solutions and perhaps fewer states, which `replay` accepts."""
        return self

    # Answers without search

    def disproof(self) -> Proof | None:
        """Why there is no solution, where theory shows that at once."""
        return None

    def doubt(self) -> str | None:
        """A sign that the input was misread in a way that can only end in `unsolvable`.

        It is raised as an input error in place of that verdict or of `too-far`, so well-meant
        input still runs. The message names the cause, and the keyword that says that it is meant.
        """
        return None

    def prepare(self, request: Request, budget: Budget) -> None:  # noqa: B027
        """Begin work on the problem: refuse what cannot be done, and load what is stored for it."""

    def answer(self, request: Request, context: Context) -> Answer | None:
        """The verdict from a proof or, if the request allows, from a formula or a stored table.

        It raises `Damaged` if `shared.table` turns out to be.
        """
        return Answer(None, None) if self.disproof() else None

    # Heuristics

    def heuristic(self, heuristic: HeuristicLike, budget: Budget) -> Heuristic:
        """The heuristic for a name or for the user's function."""
        self.require(heuristic)
        if callable(heuristic):
            name = function_name(heuristic)
            taken = name in ("auto", "none", *self.heuristics)
            return self._own("custom" if taken else name, heuristic, budget)
        return self._named(heuristic, budget)

    def require(self, heuristic: HeuristicLike) -> None:
        """Refuse a heuristic that is not for this kind of problem."""
        choices = ["auto", "none", *self.heuristics]
        if not callable(heuristic) and heuristic not in choices:
            kind = f"heuristic for a {type(self.problem).__name__.lower()}:"
            raise unknown(kind, heuristic, [*choices, "or your own function"])

    # The user's claims

    @property
    def claims(self) -> Claims:
        """The user's claims on which a verdict may rest, and their tests."""
        return Claims(self)

    # The plan

    @abstractmethod
    def plan(self, request: Request) -> Plan:
        """The searches to run. It depends only on the problem, the request and what is stored."""

    def tables(self, request: Request, context: Context) -> list[Table[None]]:
        """The tables that would speed up the plan, from the weakest to the strongest.

        Building one puts it in `shared`.
        """
        return []

    def search(
        self, algorithm: Algorithm, search: Search, request: Request, context: Context
    ) -> Steps[None]:
        """Start a line of the plan, whose `tier` is now set.

        A family may put smaller searches around it, or run a kernel of its own.
        """
        return algorithm.steps(self, search, context)

    # The other verbs

    @property
    @abstractmethod
    def picture(self) -> "Picture":
        """The names and diagrams that a report or a picture needs."""

    @abstractmethod
    def census(self, context: Context) -> "Census":
        """How many states lie at each distance."""

    @abstractmethod
    def distances(self, context: Context) -> Any:
        """The cost from the start to each state within `max_cost`."""

    @abstractmethod
    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        """The graph of all optimal solutions, given their cost and the heuristic that found it."""

    @abstractmethod
    def attempt(self, moves: object) -> "Attempt":
        """Read somebody's moves and play them. A malformed list is an `InputError`."""

    @abstractmethod
    def starting_at(self, state: Any, cost: float) -> AnyProblem:
        """The problem that is left at a state, as users see it, which was reached at `cost`."""

    def _own(self, name: str, function: Callable[[Any], float], budget: Budget) -> Heuristic:
        return Heuristic(name, lambda: checked_estimate(function, self.show), None)

    @abstractmethod
    def _named(self, name: str, budget: Budget) -> Heuristic: ...


class BoardFamily(Family):
    """A journey or a puzzle. Leaper knows its rules, and so has tables and heuristics for it."""

    @abstractmethod
    def by_table(self, context: Context, compiled: bool) -> Steps[None]:
        """The algorithm `table`: work out distances to the goal, and read off the solution."""

    @abstractmethod
    def towards_start(self, heuristic: Heuristic, budget: Budget) -> Heuristic:
        """The same built-in heuristic for the way from the start, for `bidirectional-astar`."""

    @abstractmethod
    def bidirectional_problem(self, heuristic: Heuristic, budget: Budget) -> "BidirectionalProblem":
        """The problem with a heuristic at each end, for the kernels that search in layers."""
