"""Many lines of cars, such as Rush Hour boards, searched by one kernel call for a few dozen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from leaper.errors import InputError
from leaper.family.lines import LineAnswer
from leaper.jit.decorators import make_ready
from leaper.model.blocks import blocks_in, outline_of
from leaper.model.board import shape
from leaper.model.pieces import parse_puzzle_piece
from leaper.model.puzzle import Puzzle, goals_for, read_start
from leaper.model.result import Result, Status
from leaper.notation.cells import ANY, EMPTY, Position
from leaper.puzzle.accelerators.cars.search import (
    OUT_OF_ROOM,
    UNSOLVABLE,
    CarBoards,
    car_rewrites,
    fewest_moves,
)
from leaper.puzzle.compiled.board import bitboard
from leaper.puzzle.movement import Movement, section_for

_ATTEMPTS = ((2**14, 64), (2**19, 1))
"""The positions that a search has room for, and the boards in one call. Each call ends within about
a quarter of a second. A board that needs still more room is left to an ordinary search."""


def car_costs(puzzle: Puzzle, lines: Sequence[str]) -> list[LineAnswer | None]:
    """Each line's cost or verdict; `None` if it is no valid start, or too large for the kernel."""
    boards = _Boards(puzzle)
    for number, line in enumerate(lines):
        with suppress(InputError):
            boards.add(number, read_start(puzzle, line))
    answers: list[LineAnswer | None] = [None] * len(lines)
    unsolvable = Result(status=Status.UNSOLVABLE, algorithm="bfs")
    for number, cost in boards.costs():
        answers[number] = unsolvable if cost == UNSOLVABLE else cost
    return answers


class _Boards:
    """Starts for one goal, gathered as the rows of `CarBoards`."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._width, height = shape(puzzle.board)
        self._squares = tuple(square for square, _ in puzzle.cells(puzzle.goal))
        self._bits = max(1, (max(self._width, height) - 2).bit_length())
        self._puzzle = puzzle
        self._blocks_of_goal = cache(blocks_in)
        self._vacant = bitboard([i for i, cell in enumerate(puzzle.goal) if cell == EMPTY])
        self._sorts: dict[Movement, int] = {}
        self._car = cache(self._describe)
        self._lines: list[int] = []
        self._boards: list[tuple[int, ...]] = []
        self._cars: list[tuple[int, int]] = []

    def add(self, line: int, start: Position) -> None:
        """Take in a start, unless its cars are too many for one word or cannot fit the goal."""
        blocks = blocks_in(start)
        low = len(self._cars)
        if len(blocks) * self._bits > 63 or ANY in blocks or EMPTY not in start:
            return
        wanted = self._blocks_of_goal(goals_for(self._puzzle, start)[0])
        position = named = goal = 0
        for shift, (label, squares) in zip(range(0, 63, self._bits), blocks.items(), strict=False):
            lane, place = self._car(squares)
            self._cars.append(lane)
            position |= place << shift
            if label in wanted:
                goal_lane, goal_place = self._car(wanted[label])
                if goal_lane != lane:
                    return
                named |= (1 << self._bits) - 1 << shift
                goal |= goal_place << shift
        occupied = bitboard([i for i, cell in enumerate(start) if cell != EMPTY])
        self._lines.append(line)
        self._boards.append((low, len(self._cars), position, occupied, named, goal, self._vacant))

    def costs(self) -> Iterator[tuple[int, int]]:
        """The line and the cost, or `UNSOLVABLE`, of each start that the kernel has room for."""
        sections = [section_for(self._squares, movement) for movement in self._sorts]
        rewrites = car_rewrites(sections, self._width)
        cars = np.array(self._cars, np.int64)
        lines, boards = np.array(self._lines, np.int64), np.array(self._boards, np.int64)
        for room, at_once in _ATTEMPTS:
            slots = np.zeros(4 * room, np.int64)
            queue = np.empty((room, 3), np.int64)
            costs = np.empty(len(boards), np.int64)
            for low in range(0, len(boards), at_once):
                part = slice(low, low + at_once)
                batch = CarBoards(boards[part], cars.reshape(-1, 2), self._bits)
                if not low:
                    make_ready(fewest_moves, rewrites, batch, slots, queue, costs[part])
                fewest_moves(rewrites, batch, slots, queue, costs[part])
            done = costs != OUT_OF_ROOM
            yield from zip(lines[done].tolist(), costs[done].tolist(), strict=True)
            lines, boards = lines[~done], boards[~done]

    def _describe(self, squares: tuple[int, ...]) -> tuple[tuple[int, int], int]:
        """The row of `CarBoards.cars` for the car on these squares, and its place in its lane."""
        outline = outline_of(squares, self._width)
        row, column = divmod(squares[0], self._width)
        sort = self._sorts.setdefault(
            Movement(parse_puzzle_piece("car"), outline), len(self._sorts)
        )
        step, place = (1, column) if outline[1] == (1, 0) else (self._width, row)
        return (64 * sort + squares[0] - step * place, step), place
