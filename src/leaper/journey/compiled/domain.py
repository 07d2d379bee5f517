"""Journeys: a state is the number of a square, and a move is the xor of its two squares."""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import methods
from leaper.jit.interface import KernelSpace, Span
from leaper.journey.grid import NumberedGrid
from leaper.notation.squares import Square
from leaper.runtime.sides import FORWARD


@methods
class Squares(NamedTuple):
    """The domain of any piece on a grid.

    `landing_costs` has 0 where no piece may land, and `rays[side]` has a row for each `Ray`. If the
    grid `has_costs`, a move costs its step's weight times its square's, and otherwise 1.
    """

    landing_costs: Array
    rays: Array
    weights: Array
    has_costs: bool
    goal: int

    def width(self) -> int:
        return 1

    def weighted(self) -> bool:
        return self.has_costs

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        squares, rays = self.landing_costs, self.rays
        square = state[0]
        count = 0
        for step in range(rays.shape[1]):
            offset, leg, other_leg = rays[side, step, 0], rays[side, step, 1], rays[side, step, 2]
            child = square + offset
            while 0 <= child < len(squares) and squares[u(child)]:
                if not leg or (squares[u(square + leg)] and squares[u(square + other_leg)]):
                    out[u(count)] = child ^ square
                    if self.has_costs:
                        landing = child if side == FORWARD else square
                        costs[u(count)] = self.weights[step] * squares[u(landing)]
                    count += child ^ square != last
                if not rays[side, step, 3]:
                    break
                child += offset
        return 0, count

    def pick(self, state: Array, out: Array, i: int) -> int:
        return int(out[u(i)])

    def cost(self, costs: Array, i: int) -> Any:
        return costs[u(i)] if self.has_costs else 1

    def play(self, state: Array, move: int) -> None:
        state[0] ^= move

    def is_goal(self, state: Array) -> bool:
        return bool(state[0] == self.goal)


def grid_space(grid: NumberedGrid, start: Square, goal: Square, parity: int | None) -> KernelSpace:
    """The search from `start` to `goal`, in the grid's units."""
    weights = weight_array(grid)
    end = grid.number(goal)
    return KernelSpace(
        domain=Squares(np.asarray(grid.costs), ray_array(grid), weights, grid.weighted, end),
        start=np.array([grid.number(start)]),
        goals=[np.array([end])],
        fanout=grid.fanout,
        show=lambda state: grid.square(int(state[0])),
        parity=parity,
        cost_type=weights.dtype.type if grid.weighted else np.int32,
        weighted=grid.weighted,
    )


def ray_array(grid: NumberedGrid) -> Array:
    """The grid's rays, by side and step."""
    return np.array(grid.rays, np.int64).reshape(2, len(grid.steps), 4)


def weight_array(grid: NumberedGrid) -> Array:
    """The weights of the grid's steps, in the type in which kernels add up its costs."""
    return np.array(grid.weights, np.int64 if grid.units.whole else np.float64)
