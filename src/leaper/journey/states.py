"""A journey's states in the plain tier."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import Any

from leaper.journey.grid import NumberedGrid, grid_of
from leaper.model.board import Board, area, square_costs
from leaper.model.journey import Journey, goal_of, has_costs, piece_for
from leaper.model.units import Units, exact_units, users_units
from leaper.notation.squares import Square
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import Space, State


class JourneyStates:
    """On a finite board a state is a square's number; on the infinite board, the square.

    If the journey is `weighted`, its moves have costs, which are in `units`. Those are the users'
    own, unless they are to be `exact`.
    """

    def __init__(self, journey: Journey, exact: bool = False) -> None:
        self.journey = journey
        self.exact = exact
        self.piece = piece_for(journey.board, journey.piece)
        self.infinite = area(journey.board) == inf
        self.weighted = has_costs(journey)

    @cached_property
    def units(self) -> Units:
        """What a straight step and an octile diagonal weigh."""
        return (exact_units if self.exact else users_units)(self.journey.board, self.piece)

    @property
    def cheapest_square(self) -> float:
        """The least that a square costs, as users see it."""
        costs = square_costs(self.journey.board)
        return costs.cheapest if costs else 1

    @property
    def cheapest_move(self) -> float:
        """No move costs less than this, in `units`."""
        return self.units.straight * self.cheapest_square

    @cached_property
    def grid(self) -> NumberedGrid:
        """The board, or as much of the infinite board as holds a shortest path.

        By the Steinitz lemma, a path's steps can be ordered so that it strays at most twice the
        piece's reach from the straight line.
        """
        if not self.infinite:
            return grid_of(self.journey.board, self.piece, self.exact)
        corner, sides = self.bounding_box
        return NumberedGrid(Board(*sides), self.piece, corner, self.exact)

    @property
    def bounding_box(self) -> tuple[Square, tuple[int, int]]:
        """The corner and the sides of the infinite board's `grid`."""
        (u, v), (x, y) = self.journey.start, goal_of(self.journey)
        margin = 2 * self.piece.reach
        corner = min(u, x) - margin, min(v, y) - margin
        return corner, (abs(x - u) + 2 * margin + 1, abs(y - v) + 2 * margin + 1)

    @property
    def parity(self) -> int | None:
        """The length of every path modulo 2, where each step changes a colouring of the board."""
        if self.journey.goal is None or self.piece.rides or self.weighted:
            return None
        (u, v), (x, y) = self.journey.start, self.journey.goal
        unit = self.piece.unit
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
        moves = [self._moves(FORWARD), self._moves(BACKWARD)]
        return Space(start, goals, goals.__contains__, moves, self.weighted, self.parity)

    def _moves(self, side: int) -> Callable[[State], list[Any]]:
        if self.infinite:
            return self._open_edges if self.weighted else self._open_neighbors
        return self.grid.edges(side) if self.weighted else self.grid.moves(side)

    def _open_edges(self, square: Square) -> list[tuple[Square, float]]:
        x, y = square
        straight, diagonal = self.units
        return [
            ((x + dx, y + dy), diagonal if (dx, dy) in self.piece.diagonals else straight)
            for dx, dy in self.piece.steps
        ]

    def _open_neighbors(self, square: Square) -> list[Square]:
        x, y = square
        return [(x + dx, y + dy) for dx, dy in self.piece.steps]
