"""Formats whose moves are permutations, and whose answer spells out a shortest solution."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from leaper.errors import Stopped, at
from leaper.judges.format import Format
from leaper.model.board import shape
from leaper.model.drawn import Permutation
from leaper.model.puzzle import Puzzle
from leaper.model.puzzle_file import read_puzzle_file
from leaper.notation.boards import batch_form
from leaper.notation.cells import HOLE, Position, shaped

Permute = Callable[[str], Iterable[str]]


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
    def permutations(self) -> dict[str, Permute]:
        """For each move, the function that applies it to the squares in reading order."""
        moves = self.puzzle.moves.items()
        return {name: itemgetter(*m.sources) for name, m in moves if isinstance(m, Permutation)}

    @abstractmethod
    def problem(self, case: str, index: int = 0) -> Puzzle:
        """The case's puzzle, which has a solution."""

    @abstractmethod
    def moves(self, case: str, algorithm: str = "auto") -> str:
        """The letters of the moves in the case's answer."""

    @abstractmethod
    def spell(self, case: str, moves: str) -> str:
        """The output for a case's moves."""

    def answers(self, cases: Sequence[str], algorithm: str = "auto") -> list[str]:
        answers = []
        for number, case in enumerate(cases, 1):
            with at(f"case {number}"):
                answers.append(self.spell(case, self.moves(case, algorithm)))
        return answers

    def path(self, case: str, index: int = 0) -> list[Position]:
        start = "".join(self.problem(case).start).replace(HOLE, "")
        return list(map(self.on_board, self.played(start, self.moves(case))))

    def show(self, case: str, state: Position) -> str:
        width = shape(self.puzzle.board).width
        return batch_form(state, width).replace("/", "\n")

    def played(self, cells: str, moves: Iterable[str]) -> Iterator[str]:
        """The squares in reading order, at the start and after each move."""
        yield cells
        for name in moves:
            cells = "".join(self.permutations[name](cells))
            yield cells

    def on_board(self, cells: Iterable[str]) -> Position:
        """The position that has these cells on the squares that are no holes."""
        rest = iter(cells)
        position = (HOLE if cell == HOLE else next(rest) for cell in self.puzzle.start)
        return shaped(position, shape(self.puzzle.board).width)

    def puzzle_from(self, start: str, goals: Iterable[Iterable[str]]) -> Puzzle:
        """The puzzle with another start and other goals, given as squares in reading order."""
        boards = list(map(self.on_board, goals))
        return Puzzle(self.on_board(start), goals=boards, moves=self.keys["moves"])


def first_moves(puzzle: Puzzle, algorithm: str, max_cost: int | None = None) -> str | None:
    """The letters of the first shortest solution, or `None` if there is none within `max_cost`.

    `auto` searches in plain Python, which on these puzzles has ended before a kernel could load.
    """
    from leaper.solver.session import Session

    name, tier = ("bidirectional", "plain") if algorithm == "auto" else (algorithm, None)
    result = Session(name, tier=tier, ties="first", max_cost=max_cost).solve(puzzle)
    if result.reason:
        raise Stopped(result.reason)
    return None if result.moves is None else "".join(move["name"] for move in result.moves)
