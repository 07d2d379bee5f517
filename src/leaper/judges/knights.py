"""The 5x5 puzzle with 24 knights, which two formats share."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, islice
from typing import TYPE_CHECKING

from leaper.judges.puzzles import PuzzleFormat, plain_session
from leaper.judges.source import Source, cells_of
from leaper.notation.cells import EMPTY, EMPTY_MARKS, Position

if TYPE_CHECKING:
    from random import Random

_MARKS = "01" + "".join(sorted(EMPTY_MARKS))


class KnightsFormat(PuzzleFormat):
    """A count, then boards of five rows: `0` is a white knight and `1` a black one."""

    counted = True
    goal = "11111/01111/00.11/00001/00000"
    piece = "knight"
    random_inputs = 20
    cap: int
    most_cases: int

    def cells(self, line: str) -> str:
        """The cells on a line of input."""
        return cells_of(line)

    def read(self, source: Source) -> Position:
        first = source.line
        cells = source.board(5, _MARKS, self.cells)
        white, black = cells.count("0"), cells.count("1")
        if (white, black) != (12, 12):
            found = f"{white} white knights, {black} black and {25 - white - black} empty"
            raise source.error(f"the board has {found}, expected 12, 12 and 1", first)
        return tuple(EMPTY if cell in EMPTY_MARKS else cell for cell in cells)

    def write(self, case: Position) -> str:
        return self.show(case, case) + "\n"

    def boundaries(self, rng: "Random") -> Iterator[list[Position]]:
        goal = self.puzzle.goal
        yield [goal]
        paths = [self._path_from_goal(rng)]
        yield from self._grouped_into_inputs([*paths[0], *reversed(paths[0])])
        yield from self._grouped_into_inputs(chain.from_iterable(islice(self.by_distance(), 3)))
        # The empty square in every place, and then every knight on the wrong side.
        yield from self._grouped_into_inputs(
            _swapped(goal, goal.index(EMPTY), i) for i in range(25)
        )
        yield [goal[::-1], goal, goal[::-1]]
        paths += [self._path_from_goal(rng) for _ in range(self.most_cases - 1)]
        for distance in range(self.cap - 1, self.cap + 3):
            yield [path[distance] for path in paths]

    def random_input(self, rng: "Random") -> list[Position]:
        return [self._random_board(rng) for _ in range(rng.randint(1, self.most_cases))]

    def largest_input(self, rng: "Random") -> list[Position]:
        return [self._path_from_goal(rng)[self.cap + i % 3] for i in range(self.most_cases)]

    def simpler(self, case: Position) -> Iterable[Position]:
        """The positions on a solution or, if none is within the cap, with two cells put right."""
        goal = self.puzzle.goal
        wrong = [i for i, cell in enumerate(case) if cell != goal[i]]
        return super().simpler(case) or [
            _swapped(case, a, b)
            for a, b in combinations(wrong, 2)
            if (case[a], case[b]) == (goal[b], goal[a])
        ]

    def _grouped_into_inputs(self, boards: Iterable[Position]) -> Iterator[list[Position]]:
        rest = iter(boards)
        while cases := list(islice(rest, self.most_cases)):
            yield cases

    def _random_board(self, rng: "Random") -> Position:
        """The end of a random walk that never undoes a move; one time in ten, a shuffled board."""
        board = previous = self.puzzle.goal
        if rng.random() < 0.1:
            return tuple(rng.sample(board, len(board)))
        for _ in range(rng.randint(1, self.cap + 5)):
            onward = [other for other in self.neighbors(board) if other != previous]
            previous = board
            board = rng.choice(onward)
        return board

    def _path_from_goal(self, rng: "Random") -> list[Position]:
        """A random shortest path from the goal: a board at each distance from 0 to `cap + 2`."""
        path = [self.puzzle.goal]
        while len(path) < self.cap + 3:
            # A move changes the distance by one, so a neighbor that is not nearer is farther.
            nearer = plain_session(len(path) - 1)
            options = [board for board in self.neighbors(path[-1]) if board not in path]
            rng.shuffle(options)
            farther = next((b for b in options if not nearer.solve(self.problem(b))), None)
            path = [*path, farther] if farther else path[: len(path) // 2]
        return path


def _swapped(board: Position, a: int, b: int) -> Position:
    cells = list(board)
    cells[a], cells[b] = cells[b], cells[a]
    return tuple(cells)
