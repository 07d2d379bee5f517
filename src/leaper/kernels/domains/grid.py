"""Journeys: a state is the number of a square. Their heuristics are here too."""

from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.interface import KernelSpace, Span
from leaper.kernels.plumbing.bits import Array, i64, u
from leaper.kernels.plumbing.jit import inlined, methods
from leaper.model.knight import open_distance
from leaper.notation.squares import Square
from leaper.spaces.journey.grid import Grid

_LOW = 2**32 - 1
inlined(open_distance)


@methods
class Squares(NamedTuple):
    """A move holds the step's index above the xor of its two squares."""

    free: Array
    offsets: Array
    goal: int

    def width(self) -> int:
        return 1

    def weighted(self) -> bool:
        return False

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        count = 0
        for step in range(len(self.offsets)):
            child = state[0] + self.offsets[step]
            if 0 <= child < len(self.free):
                out[u(count)] = step << 32 | (child ^ state[0])
                count += (self.free[u(child)] != 0) & (child ^ state[0] != last & _LOW)
        return 0, count

    def pick(self, state: Array, out: Array, i: int) -> int:
        return int(out[u(i)])

    def cost(self, costs: Array, i: int) -> int:
        return 1

    def play(self, state: Array, move: int) -> None:
        state[0] ^= move & _LOW

    def is_goal(self, state: Array) -> bool:
        return bool(state[0] == self.goal)


@methods
class RaySquares(NamedTuple):
    """The squares of a rider or a horse. `rays[side]` has a row for each of the grid's rays."""

    free: Array
    rays: Array
    goal: int

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        free, rays, count = self.free, self.rays, 0
        for step in range(rays.shape[1]):
            offset, leg, rides = rays[side, step, 0], rays[side, step, 1], rays[side, step, 2]
            child = state[0] + offset
            while 0 <= child < len(free) and free[u(child)] and free[u(state[0] + leg)]:
                out[u(count)] = step << 32 | (child ^ state[0])
                count += child ^ state[0] != last & _LOW
                if not rides:
                    break
                child += offset
        return 0, count

    width, weighted, cost = Squares.width, Squares.weighted, Squares.cost  # type: ignore[misc]
    pick, play, is_goal = Squares.pick, Squares.play, Squares.is_goal  # type: ignore[misc]


@methods
class GridHeuristic(NamedTuple):
    """An estimate from the columns and rows to the goal, which the memo holds.

    It is `field[rows, columns]` if there is a field, else the Manhattan distance over `span` if
    that is positive, else the knight's open-board distance if `knight`, else 0.
    """

    steps: Array
    stride: int
    goal: int
    field: Array
    span: int
    knight: bool
    rides: bool

    def memo_size(self) -> int:
        return 2

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        return self.measure(state[0], memo, 0)

    def measure(self, square: int, memo: Array, row: int) -> int:
        memo[u(row)] = square % self.stride - self.goal % self.stride
        memo[u(row + 1)] = square // self.stride - self.goal // self.stride
        return self.estimate(i64(memo[u(row)]), i64(memo[u(row + 1)]))

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        if self.rides:  # The step does not say how far the move goes.
            child = (self.goal + memo[u(row + 1)] * self.stride + memo[u(row)]) ^ move & _LOW
            return self.measure(child, memo, new)
        step = move >> 32
        columns = memo[u(new)] = memo[u(row)] + self.steps[u(step), 0]
        rows = memo[u(new + 1)] = memo[u(row + 1)] - self.steps[u(step), 1]
        return self.estimate(columns, rows)

    def estimate(self, columns: int, rows: int) -> int:
        if self.knight:
            return int(open_distance(columns, rows))
        if self.span:
            return (abs(columns) + abs(rows) + self.span - 1) // self.span
        return max(0, int(self.field[abs(rows), abs(columns)])) if self.field.size else 0


def grid_space(grid: Grid, start: Square, goal: Square, parity: int | None) -> KernelSpace:
    """The search from `start` to `goal`."""
    free, end = np.frombuffer(grid.free, np.uint8), grid.number(goal)
    rays: Any = RaySquares(free, ray_array(grid), end)
    space = KernelSpace(
        domain=rays,
        start=np.array([grid.number(start)]),
        goals=[np.array([end])],
        fanout=grid.fanout,
        show=lambda state: grid.square(int(state[0])),
        parity=parity,
    )
    if not grid.piece.is_leaper:
        return space
    domain = Squares(free, np.array(grid.offsets, np.int64), end)
    return space._replace(domain=domain, free=free, offsets=grid.offsets)


def ray_array(grid: Grid) -> Array:
    """The grid's rays, by side and step."""
    return np.array(grid.rays, np.int64).reshape(2, len(grid.steps), 3)


def grid_heuristic(
    grid: Grid, goal: Square, *, field: Array | None = None, span: int = 0, knight: bool = False
) -> GridHeuristic:
    """The heuristic towards `goal`."""
    steps = np.array(grid.steps, np.int64).reshape(-1, 2)
    table = np.zeros((0, 0), np.int32) if field is None else np.ascontiguousarray(field, np.int32)
    rides = bool(grid.piece.rides)
    return GridHeuristic(steps, grid.stride, grid.number(goal), table, span, knight, rides)
