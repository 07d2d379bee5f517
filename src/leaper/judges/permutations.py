"""Formats whose moves are permutations, and whose answer spells out a shortest solution."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from leaper.errors import Stopped, at
from leaper.judges.format import Format
from leaper.model.drawn import Permutation
from leaper.model.puzzle import Puzzle
from leaper.model.puzzle_file import read_puzzle_file
from leaper.solver.session import Session


class PermutationFormat(Format[str]):
    """A case is a string of digits. Its answer has the first shortest moves in alphabetical order.

    The moves are those of a built-in puzzle, which names them by letters and lists them in order.
    """

    built_in: str

    @cached_property
    def keys(self) -> dict[str, Any]:
        """The keys of the built-in puzzle's file."""
        return read_puzzle_file(self.built_in)

    @cached_property
    def puzzle(self) -> Puzzle:
        """The built-in puzzle."""
        return Puzzle(**self.keys)

    @cached_property
    def permutations(self) -> dict[str, Callable[[Sequence[Any]], tuple[Any, ...]]]:
        """For each move, the function that applies it to the squares in reading order."""
        moves = self.puzzle.moves.items()
        return {name: itemgetter(*m.sources) for name, m in moves if isinstance(m, Permutation)}

    @abstractmethod
    def problem(self, case: str, index: int = 0) -> Puzzle:
        """The case's puzzle, which has a solution."""

    @abstractmethod
    def spell(self, case: str, moves: str) -> str:
        """The output for a case's moves."""

    def session(self, cases: Sequence[str], algorithm: str = "auto") -> Session:
        return Session(algorithm, ties="first")

    def moves(self, case: str, session: Session) -> str:
        """The moves that the case's answer has."""
        return first_moves(self.problem(case), session)

    def answers(self, cases: Sequence[str], algorithm: str = "auto") -> list[str]:
        session = self.session(cases, algorithm)
        answers = []
        for number, case in enumerate(cases, 1):
            session.batch.ahead = len(cases) / number - 1
            with at(f"case {number}"):
                answers.append(self.spell(case, self.moves(case, session)))
        return answers

    def played(self, cells: str, moves: Sequence[str]) -> Iterator[str]:
        """The squares in reading order, at the start and after each move."""
        yield cells
        for name in moves:
            cells = "".join(self.permutations[name](cells))
            yield cells


def first_moves(puzzle: Puzzle, session: Session) -> str:
    """The names of the moves of the session's solution, joined together."""
    result = session.solve(puzzle)
    if result.reason:
        raise Stopped(result.reason)
    assert result.moves is not None
    return "".join(move["name"] for move in result.moves)
