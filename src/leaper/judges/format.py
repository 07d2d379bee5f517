"""What a format defines: how to read a case, write its answer and generate cases."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from leaper.errors import InputError, Stopped, at
from leaper.judges.source import Source

if TYPE_CHECKING:
    from random import Random

    from leaper.model.journey import Journey
    from leaper.model.puzzle import Puzzle
    from leaper.solver.session import Session


Case = TypeVar("Case")


class Format(ABC, Generic[Case]):
    """An online judge's problem.

    It reads any input within Leaper's own limits, and generates only what the statement allows.
    """

    title: str
    aliases: tuple[str, ...] = ()
    counted = False
    """Whether an input starts with its number of cases."""
    cap: int | None = None
    """The most moves that the statement asks about."""
    random_inputs = 100
    """How many random inputs a stress test tries after the boundaries, unless told."""

    @property
    def name(self) -> str:
        """The name of the format's file."""
        return type(self).__module__.rpartition(".")[2]

    # Reading and writing

    def parse(self, text: str) -> list[Case]:
        """The cases of a whole input: as many as it says if it is `counted`, or else one."""
        source = Source(text)
        if self.counted:
            return source.counted(self.read)
        case = self.read(source)
        source.finish("the end of the input")
        return [case]

    def read(self, source: Source) -> Case:
        """The next case. Only a format with a `parse` of its own can do without this."""
        raise NotImplementedError

    @abstractmethod
    def write(self, case: Case) -> str:
        """The case's lines of input."""

    def compose(self, cases: Sequence[Case]) -> str:
        """The whole input with these cases."""
        return (f"{len(cases)}\n" if self.counted else "") + "".join(map(self.write, cases))

    # Answering

    @abstractmethod
    def problem(self, case: Case, index: int = 0) -> "Journey | Puzzle | None":
        """The problem behind the answer's `index`-th token; `None` if its goal is blocked."""

    def path(self, case: Case, index: int = 0) -> Sequence[Any] | None:
        """The states of an optimal solution to that problem, if there is one within the cap."""
        problem = self.problem(case, index)
        return self.session([case]).solve(problem).path if problem else None

    def show(self, case: Case, state: Any) -> str:
        """A state of the case's problem in the statement's notation, by default `(x,y)` from 0."""
        return "({},{})".format(*state)

    def say(self, case: Case, cost: int) -> str:
        """The output for a case's cost, which is -1 if there is no solution within the cap."""
        return f"{cost}\n"

    def require(self, algorithm: str) -> None:
        """Refuse an algorithm that does not apply, before any input is read."""
        if algorithm != "auto" and not self.session([], algorithm).request.optimal:
            raise InputError(
                f"{algorithm} need not find a shortest solution, and a judge wants one"
            )

    def session(self, cases: Sequence[Case], algorithm: str = "auto") -> "Session":
        """The solver for one input."""
        from leaper.solver.session import Session

        return Session(algorithm, max_cost=self.cap)

    def answers(self, cases: Sequence[Case], algorithm: str = "auto") -> list[str]:
        """The output for each case."""
        session = self.session(cases, algorithm)
        answers = []
        for number, case in enumerate(cases, 1):
            with at(f"case {number}"):
                answers.append(self.say(case, cost_of(self.problem(case), session)))
        return answers

    def judge(self, text: str, algorithm: str = "auto") -> Iterable[str]:
        """The output in pieces. Bad input is refused before any piece is given."""
        return ["".join(self.answers(self.parse(text), algorithm))]

    # Generating cases

    @abstractmethod
    def boundaries(self, rng: "Random") -> Iterator[list[Case]]:
        """The boundary inputs, on which programs often go wrong, with the small ones first."""

    @abstractmethod
    def random_input(self, rng: "Random") -> list[Case]:
        """A random input within the statement's bounds."""

    @abstractmethod
    def largest_input(self, rng: "Random") -> list[Case]:
        """An input with the most work that the statement allows."""

    @abstractmethod
    def simpler(self, case: Case) -> Iterable[Case]:
        """Smaller cases within the statement's bounds, the smallest first."""

    def inputs(self, seed: int, random: int) -> Iterator[list[Case]]:
        """The boundary inputs, then up to `random` random ones, without repeats."""
        from random import Random

        rng = Random(seed)
        draws = range(random if self.random_inputs else 0)
        seen = set()
        for cases in chain(self.boundaries(rng), (self.random_input(rng) for _ in draws)):
            if (key := hash(tuple(cases))) not in seen:
                seen.add(key)
                yield cases


def cost_of(problem: "Journey | Puzzle | None", session: "Session") -> int:
    """The optimal cost, or -1 if it is proved that there is none within the cap."""
    if problem is None:
        return -1
    result = session.solve(problem)
    if result.reason:
        raise Stopped(result.reason)
    return -1 if result.cost is None else int(result.cost)
