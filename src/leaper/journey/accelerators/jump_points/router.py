"""What jump point search keeps for a board from one journey to the next."""

from math import inf
from typing import TYPE_CHECKING

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import FOUND, FULL, NEVER, PAUSED
from leaper.jit.pacing import prepare
from leaper.journey.accelerators.jump_points import kernels
from leaper.journey.accelerators.jump_points.kernels import JumpMap, JumpSearch
from leaper.journey.grid import NumberedGrid, QuickRoute
from leaper.model.array_path import ArrayPath, Cell
from leaper.model.journey import goal_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.limits import Limits

if TYPE_CHECKING:
    from leaper.journey.family import JourneyFamily

_BYTES_A_SQUARE = 20
_NODES_A_SLICE = 2**14
_NODES_FOR_A_QUICK_ROUTE = 2**17
_LEAST_NODES_A_SECOND = 10**6


class JumpRouter:
    """A board's table of jumps, and the memory of the searches that have ended.

    A search takes that memory out of `_idle` while it runs, so several threads can share a board.
    """

    def __init__(self, grid: NumberedGrid, budget: Budget) -> None:
        stride = grid.width + 2
        budget.memory.require(_BYTES_A_SQUARE * stride * (grid.height + 2))
        free = np.zeros((grid.height + 2, stride), bool)
        rows = np.frombuffer(grid.free, bool).reshape(grid.height, grid.stride)
        free[1:-1, 1:-1] = rows[:, : grid.width]
        is_octile = grid.piece.is_octile
        straight = int(grid.units.straight)
        diagonal = int(grid.units.diagonal) if is_octile else 2 * straight
        jumps = np.zeros((4, free.size), np.int16)
        prepare(budget, kernels.fill_jumps, free, free, jumps, 1)
        _fill(free, jumps[kernels.DOWN], jumps[kernels.UP])
        if is_octile:
            _fill(np.ascontiguousarray(free.T), jumps[kernels.RIGHT], jumps[kernels.LEFT])
        board = JumpMap(
            free=free.ravel(),
            jumps=jumps,
            stride=stride,
            rows=len(free),
            is_octile=int(is_octile),
            straight=straight,
            diagonal=diagonal,
            bucket_bits=straight.bit_length() - 1,
        )
        self._board = board
        self._idle = [search := self._new_search()]
        prepare(budget, kernels.advance, board, search, 0, 0, 0, 0)

    def quick_route(self, start: Cell, goal: Cell, limits: Limits) -> QuickRoute | None:
        """A cheapest path, if one call of the kernel finds one within the limits."""
        limit, quota = NEVER, _NODES_FOR_A_QUICK_ROUTE
        if limits.max_cost is not None:
            limit = int(min(limit, limits.max_cost * self._board.straight))
        if limits.max_nodes is not None:
            quota = int(min(quota, limits.max_nodes))
        if limits.time_limit is not None:
            quota = int(min(quota, limits.time_limit * _LEAST_NODES_A_SECOND))
        search = self._take_search()
        ends = self._number(start), self._number(goal)
        route = None
        if kernels.advance(self._board, search, *ends, limit, quota) == FOUND:
            expanded, nodes, total, length = search.tally.tolist()[:4]
            route = QuickRoute(search.path[-length:].copy(), total, expanded, nodes - 1, nodes)
        self._idle.append(search)
        return route

    def steps(
        self, start: Cell, goal: Cell, context: Context
    ) -> "Steps[tuple[float, Array | None]]":
        """Search within the limits. Returns a lower bound, and a path if one costs that much."""
        counters = context.counters
        limit = int(min(context.bounds.max_cost, NEVER))
        source, target = self._number(start), self._number(goal)
        search = self._take_search()
        try:
            while True:
                context.budget.memory.require(self._bytes(search))
                quota = min(_NODES_A_SLICE, counters.allowed)
                outcome = kernels.advance(self._board, search, source, target, limit, quota)
                source = kernels.GO_ON
                counters.expanded, nodes, bound, length = search.tally.tolist()[:4]
                counters.generated = nodes - 1
                counters.peak_stored = nodes
                if outcome == FOUND:
                    return bound, search.path[-length:].copy()
                if outcome not in (PAUSED, FULL):
                    return (inf if bound == NEVER else bound), None
                yield bound
                if outcome == PAUSED:
                    yield None
                else:
                    search = _with_room(search, length)
        finally:
            self._idle.append(search)

    def _number(self, cell: Cell) -> int:
        return (cell[0] + 1) * self._board.stride + cell[1] + 1

    def _take_search(self) -> JumpSearch:
        try:
            return self._idle.pop()
        except IndexError:
            return self._new_search()

    def _new_search(self) -> JumpSearch:
        board = self._board
        longest_move = board.stride + board.rows
        # A move raises f by at most twice its cost, and the ring must span that.
        keys = (2 * longest_move * board.straight >> board.bucket_bits) + 2
        nodes = 2 * kernels.most_successors(board) + len(board.free) // 16
        return JumpSearch(
            least_g=np.full(len(board.free), NEVER),
            nodes=np.empty((nodes, kernels.NODE_COLUMNS), np.int64),
            buckets=np.zeros(1 << keys.bit_length(), np.int32),
            tally=np.zeros(kernels.TALLY_LENGTH, np.int64),
            path=np.empty((4 * longest_move, 2), np.int64),
        )

    def _bytes(self, search: JumpSearch) -> int:
        return sum(array.nbytes for array in (self._board.free, self._board.jumps, *search))


def _fill(free: Array, downward: Array, upward: Array) -> None:
    """Fill in the jumps along the columns of `free`."""
    wall_ends = np.zeros_like(free)
    for step, jumps in (1, downward), (-1, upward):
        opens = free[1 + step : len(free) - 1 + step] > free[1:-1]
        np.logical_or(opens[:, :-2], opens[:, 2:], out=wall_ends[1:-1, 1:-1])
        kernels.fill_jumps(free, wall_ends, jumps.reshape(free.shape), step)


def _with_room(search: JumpSearch, path_length: int) -> JumpSearch:
    """The search with room for its path if it has found one, and otherwise for more nodes."""
    if path_length:
        return search._replace(path=np.empty((2 * path_length, 2), np.int64))
    return search._replace(nodes=np.concatenate([search.nodes, np.empty_like(search.nodes)]))


def by_jump_points(family: "JourneyFamily", context: Context) -> Steps[None]:
    """Solve a journey by A* from one jump point to the next."""
    grid = family.states.grid
    if not isinstance(router := grid.router, JumpRouter):
        router = grid.router = JumpRouter(grid, context.budget)
    journey = family.problem
    start, goal = map(journey.board.index, (journey.start, goal_of(journey)))
    bound, cells = yield from router.steps(start, goal, context)
    if cells is None:
        yield bound
    else:
        yield family.found(bound, len(cells) - 1, lambda: ArrayPath(cells, grid.height))
