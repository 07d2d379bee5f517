"""Journeys: a state is the number of a square, and a move is the xor of its two squares."""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import methods
from leaper.jit.interface import KernelSpace, Span
from leaper.journey.grid import Grid
from leaper.notation.squares import Square
from leaper.runtime.sides import FORWARD


@methods
class Squares(NamedTuple):
    """The squares of a leaper whose moves all cost 1."""

    free: Array
    offsets: Array
    goal: int

    def width(self) -> int:
        return 1

    def weighted(self) -> bool:
        return False

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        count = 0
        for offset in self.offsets:
            child = state[0] + offset
            if 0 <= child < len(self.free):
                out[u(count)] = child ^ state[0]
                count += (self.free[u(child)] != 0) & (child ^ state[0] != last)
        return 0, count

    def pick(self, state: Array, out: Array, i: int) -> int:
        return int(out[u(i)])

    def cost(self, costs: Array, i: int) -> int:
        return 1

    def play(self, state: Array, move: int) -> None:
        state[0] ^= move

    def is_goal(self, state: Array) -> bool:
        return bool(state[0] == self.goal)


@methods
class RaySquares(NamedTuple):
    """The squares of any piece whose moves all cost 1. `rays[side]` has a row for each `Ray`."""

    free: Array
    rays: Array
    goal: int

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        free, rays, square, count = self.free, self.rays, state[0], 0
        for step in range(rays.shape[1]):
            offset, leg, other_leg = rays[side, step, 0], rays[side, step, 1], rays[side, step, 2]
            child, first = square + offset, count
            while 0 <= child < len(free) and free[u(child)]:
                if free[u(square + leg)] and free[u(square + other_leg)]:
                    out[u(count)] = child ^ square
                    count += child ^ square != last
                if not rays[side, step, 3]:
                    break
                child += offset
            for i in range(first, count):
                self.weigh_move(square if side != FORWARD else square ^ out[u(i)], step, costs, i)
        return 0, count

    def weigh_move(self, landing: int, step: int, costs: Array, i: int) -> None:
        """Note the cost of move `i`, which takes this step and lands on that square."""

    width, weighted, cost = Squares.width, Squares.weighted, Squares.cost  # type: ignore[misc]
    pick, play, is_goal = Squares.pick, Squares.play, Squares.is_goal  # type: ignore[misc]


@methods
class WeightedSquares(NamedTuple):
    """The squares of any piece on a weighted grid. `free` has the cost of landing on each."""

    free: Array
    rays: Array
    goal: int
    weights: Array

    def weighted(self) -> bool:
        return True

    def weigh_move(self, landing: int, step: int, costs: Array, i: int) -> None:
        costs[u(i)] = self.weights[step] * self.free[u(landing)]

    def cost(self, costs: Array, i: int) -> Any:
        return costs[u(i)]

    width, moves = Squares.width, RaySquares.moves  # type: ignore[misc]
    pick, play, is_goal = Squares.pick, Squares.play, Squares.is_goal  # type: ignore[misc]


def grid_space(grid: Grid, start: Square, goal: Square, parity: int | None) -> KernelSpace:
    """The search from `start` to `goal`, in the grid's units."""
    free, rays, end = np.asarray(grid.costs), ray_array(grid), grid.number(goal)
    domain: Any = RaySquares(free, rays, end)
    space = KernelSpace(
        domain=domain,
        start=np.array([grid.number(start)]),
        goals=[np.array([end])],
        fanout=grid.fanout,
        show=lambda state: grid.square(int(state[0])),
        parity=parity,
    )
    if grid.weighted:
        weights = weight_array(grid)
        domain = WeightedSquares(free, rays, end, weights)
        return space._replace(domain=domain, weighted=True, cost_type=weights.dtype.type)
    if grid.piece.is_leaper:
        domain = Squares(free, np.array(grid.offsets, np.int64), end)
        return space._replace(domain=domain)
    return space


def ray_array(grid: Grid) -> Array:
    """The grid's rays, by side and step."""
    return np.array(grid.rays, np.int64).reshape(2, len(grid.steps), 4)


def weight_array(grid: Grid) -> Array:
    """The weights of the grid's steps, in the type in which kernels add up its costs."""
    return np.array(grid.weights, np.int64 if grid.units.whole else np.float64)
