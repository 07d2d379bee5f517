"""Distance fields: a journey's complete table, with an entry for each square."""

from array import array
from collections.abc import Iterator
from heapq import heappop, heappush
from math import floor, inf, nextafter
from typing import Any, NamedTuple, Protocol

from leaper.errors import InputError
from leaper.journey import accelerators
from leaper.journey.grid import Grid, grid_of
from leaper.model.board import Board, area, free_squares, require_searchable, shape, square_costs
from leaper.model.journey import piece_for
from leaper.model.knight import rectangle_distance
from leaper.model.numbers import SUM_SLACK
from leaper.model.pieces import Piece
from leaper.model.units import Units
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import FORWARD
from leaper.runtime.tiers import loading_seconds
from leaper.search.traversal import layers

_CHUNK = 2**16


class DistanceField(NamedTuple):
    """Distances by `[row, column]`, -1 where not reached. `corner` is the bottom left square.

    `complete` says that no reachable square is missing; `reason` names a limit that came first.
    """

    array: Any
    corner: Square
    complete: bool
    reason: str | None = None


class FieldSearch(Protocol):
    """A search that fills `field` with the costs from one square, in the grid's units.

    An entry is -1 where no way is known. Every cost below `bound` is there, and is final.
    """

    field: Any

    @property
    def bound(self) -> float:
        """No square that is still to be settled costs less."""

    def run(self, target: int | None, limit: float) -> Steps[None]:
        """Search until the target's cost is final, or until the bound passes `limit`."""


class PlainBreadthFirstField:
    """The `FieldSearch` for moves that all cost 1, in plain Python."""

    def __init__(self, grid: Grid, source: int, context: Context, side: int) -> None:
        context.budget.memory.require(5 * grid.size)
        # A ride ends before a square that was reached, whose own ride covers the rest of the line.
        self._unreached = bytearray(grid.free)
        self._layers = layers([source], grid.moves(side, self._unreached), context)
        self.field: Any = array("i", [-1]) * grid.size
        self.bound: float = 0

    def run(self, target: int | None, limit: float) -> Steps[None]:
        for layer in self._layers:
            for square in layer:
                self.field[square], self._unreached[square] = self.bound, 0
            self.bound += 1
            if self.bound > limit or (target is not None and self.field[target] >= 0):
                return
            yield self.bound
        self.bound = inf


class PlainDijkstraField:
    """The `FieldSearch` for a weighted grid, in plain Python."""

    def __init__(self, grid: Grid, source: int, context: Context, side: int) -> None:
        context.budget.memory.require(16 * grid.size)
        self._edges, self._counters = grid.edges(side), context.counters
        self.field: Any = array(grid.sum_typecode, [-1]) * grid.size
        self.field[source], self._frontier = 0, [(0 * grid.units.straight, source)]

    @property
    def bound(self) -> float:
        return self._frontier[0][0] if self._frontier else inf

    def run(self, target: int | None, limit: float) -> Steps[None]:
        field, frontier, counters = self.field, self._frontier, self._counters
        while frontier and (g := frontier[0][0]) <= limit:
            if target is not None and 0 <= field[target] <= g:
                return
            if g > field[square := frontier[0][1]]:
                heappop(frontier)
                continue
            while not counters.may_expand(square):
                yield from (g, None)
            heappop(frontier)
            for child, cost in self._edges(square):
                counters.generated += 1
                # A float always rises, however small the cost, so that paths can be read back.
                child_g = g + cost if g + cost > g else nextafter(g, inf)
                if child_g < field[child] or field[child] < 0:
                    field[child] = child_g
                    heappush(frontier, (child_g, child))


def field_is_compiled(grid: Grid) -> bool:
    """Whether filling the grid's field is enough work for a kernel."""
    work = grid.size * (max(4, grid.fanout) if grid.weighted else 1)
    return work > (250_000 if loading_seconds() else 2000)


def field_search(
    grid: Grid, source: Square, context: Context, compiled: bool, side: int = FORWARD
) -> FieldSearch:
    """The search for the costs from `source` or, if `side` is backward, to it."""
    arguments = grid, grid.number(source), context, side
    if not compiled:
        return (PlainDijkstraField if grid.weighted else PlainBreadthFirstField)(*arguments)
    with context.budget.paused():
        from leaper.journey.compiled.field import BreadthFirstField

        search = accelerators.weighted_field_search() if grid.weighted else BreadthFirstField
    return (search or PlainDijkstraField)(*arguments)


def has_formula(board: Board, piece: Piece) -> bool:
    """Whether the knight's closed form for rectangles holds."""
    if board.width is None or board.height is None or free_squares(board) or square_costs(board):
        return False
    return piece.is_knight and min(board.width, board.height) >= 4


def distance_field(board: Board, piece: Piece, source: Square, context: Context) -> DistanceField:
    """The cost from `source` to every square within `max_cost`."""
    with context.budget.paused():
        import numpy as np
    max_cost, piece = context.bounds.max_cost, piece_for(board, piece.name)
    if has_formula(board, piece) and context.counters.limit == inf:
        with context.budget.until_limit():  # The search then stops too, but leaves whole layers.
            return _by_formula(board, source, context)
    finite = area(board) < inf
    grid = grid_of(board, piece) if finite else _within(max_cost, piece, source)
    search = field_search(grid, source, context, field_is_compiled(grid))
    # On a finite board one more layer tells whether anything lies beyond.
    limit = grid.units.limit(max_cost) + (finite and not grid.weighted)
    with context.budget.until_limit() as ending:
        context.finish(_in_users_costs(search.run(None, limit), grid.units))
    field = _converted(np.asarray(search.field), grid.units)
    if ending.reason:  # Only whole ranges of cost, from one integer to the next, are kept.
        finished: float = floor(min(grid.units.lower_bound(search.bound), 2**62))
        if field.dtype.kind == "f":  # A sum just short of an integer counts as that integer.
            finished /= SUM_SLACK
        max_cost = min(max_cost, nextafter(finished, 0))
    complete = (max_cost == inf or _cut(field, max_cost)) and finite and not ending.reason
    table = field.reshape(grid.height, grid.stride)[:, : grid.width]
    return DistanceField(table, grid.corner, complete, ending.reason)


def _in_users_costs(steps: Steps[None], units: Units) -> Steps[None]:
    for report in steps:
        yield units.lower_bound(report) if isinstance(report, int | float) else report


def _converted(sums: Any, units: Units) -> Any:
    """The costs for an array of sums, in the same memory."""
    if units.straight == 1:
        return sums
    costs = sums.view(float)
    for part in _chunks(len(sums)):
        unreached = sums[part] < 0
        costs[part] = units.cost(sums[part])
        costs[part][unreached] = -1
    return costs


def _within(max_cost: float, piece: Piece, source: Square) -> Grid:
    """The part of the infinite board that can be reached at a cost of `max_cost`."""
    if max_cost == inf:
        raise InputError("the board is infinite, so this needs a max_cost (--max-cost)")
    radius = int(max_cost) * piece.reach
    require_searchable((2 * radius + 1) ** 2)
    corner = source[0] - radius, source[1] - radius
    return Grid(Board(2 * radius + 1, 2 * radius + 1), piece, corner)


def _by_formula(board: Board, source: Square, context: Context) -> DistanceField:
    import numpy as np

    width, height = shape(board)
    require_searchable(width * height)
    context.budget.memory.require(4 * width * height)
    field = np.empty((height, width), np.int32)
    columns, rows = min(width, 2**15), max(1, 2**15 // width)  # Small tiles stay in the cache.
    for top in range(0, height, rows):
        ys = height - 1 - np.arange(top, min(top + rows, height), dtype=np.int32)[:, None]
        for left in range(0, width, columns):
            xs = np.arange(left, min(left + columns, width), dtype=np.int32)
            tile = rectangle_distance(width, height, *source, xs, ys)
            field[top : top + rows, left : left + columns] = tile
            context.budget.check()
    max_cost = context.bounds.max_cost
    return DistanceField(field, (0, 0), max_cost == inf or _cut(field.ravel(), max_cost))


def _cut(costs: Any, most: float) -> bool:
    """Forget the costs above `most` in a flat array, and say whether there were none."""
    if costs.dtype.kind == "i":
        most = min(floor(most), 2 ** (8 * costs.itemsize - 1) - 1)
    untouched = True
    for part in _chunks(len(costs)):
        if (beyond := costs[part] > most).any():
            costs[part][beyond], untouched = -1, False
    return untouched


def _chunks(length: int) -> Iterator[slice]:
    return (slice(low, low + _CHUNK) for low in range(0, length, _CHUNK))
