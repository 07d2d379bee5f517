"""A journey's states in the plain tier."""

from functools import cached_property, partial
from math import inf

from leaper.model.board import Board, area
from leaper.model.journey import Journey, goal_of, piece_for
from leaper.notation.squares import Square
from leaper.spaces.journey.grid import Grid, grid_of
from leaper.spaces.space import BACKWARD, FORWARD, Space, State


class JourneyStates:
    """On a finite board a state is a square's number; on the infinite board, the square."""

    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self.piece = piece_for(journey.board, journey.piece)
        self.infinite = area(journey.board) == inf

    @cached_property
    def grid(self) -> Grid:
        """The board, or as much of the infinite board as holds a shortest path.

        By the Steinitz lemma, a path's steps can be ordered so that it strays at most twice the
        piece's reach from the straight line.
        """
        if not self.infinite:
            return grid_of(self.journey.board, self.piece)
        corner, sides = self.window
        return Grid(Board(*sides), self.piece, corner)

    @property
    def window(self) -> tuple[Square, tuple[int, int]]:
        """The corner and the sides of the infinite board's `grid`."""
        (u, v), (x, y), margin = self.journey.start, goal_of(self.journey), 2 * self.piece.reach
        corner = min(u, x) - margin, min(v, y) - margin
        return corner, (abs(x - u) + 2 * margin + 1, abs(y - v) + 2 * margin + 1)

    @property
    def parity(self) -> int | None:
        """The length of every path modulo 2, where each step changes a colouring of the board."""
        if self.journey.goal is None or self.piece.rides:
            return None
        (u, v), (x, y), unit = self.journey.start, self.journey.goal, self.piece.unit
        for across, up in ((1, 1), (1, 0)):
            if all((across * dx + up * dy) // unit % 2 for dx, dy in self.piece.steps):
                return (across * (x - u) + up * (y - v)) // unit % 2
        return None

    def square(self, state: State) -> Square:
        """The state as users see it."""
        square: Square = state if self.infinite else self.grid.square(state)
        return square

    def space(self) -> Space:
        """The search from the start to the goal, if there is one."""
        ends: list[State] = [square for square in (self.journey.start, self.journey.goal) if square]
        start, *goals = ends if self.infinite else map(self.grid.number, ends)
        sides = FORWARD, BACKWARD
        moves = [self._open_neighbors if self.infinite else self.grid.moves(s) for s in sides]
        return Space(start, goals, goals.__contains__, moves, parity=self.parity)

    def space_of_squares(self) -> Space:
        """The same search on a finite board, with squares as its states."""
        grid, space = self.grid, self.space()

        def moves(side: int, square: Square) -> list[Square]:
            return list(map(grid.square, space.moves[side](grid.number(square))))

        goal, both = goal_of(self.journey), [partial(moves, side) for side in (FORWARD, BACKWARD)]
        return Space(self.journey.start, [goal], goal.__eq__, both)

    def _open_neighbors(self, square: State) -> list[State]:
        x, y = square
        return [(x + dx, y + dy) for dx, dy in self.piece.steps]
