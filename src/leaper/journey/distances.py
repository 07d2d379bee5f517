"""The distances from one square to all the others, and the census that is read off them."""

from collections.abc import Iterator, Sequence
from math import floor, inf, nextafter
from typing import TYPE_CHECKING, NamedTuple

from leaper.distance.ranked import RankedDistances
from leaper.distance.table import walk_down
from leaper.errors import InputError, Stopped
from leaper.journey.fields import field_is_compiled, field_search
from leaper.journey.formula import has_formula
from leaper.journey.grid import NumberedGrid, grid_of
from leaper.limits import MAX_CENSUS_DISTANCE, MAX_FARTHEST
from leaper.model.board import Board, area, require_searchable, shape
from leaper.model.journey import Journey, piece_for
from leaper.model.knight import rectangle_distance
from leaper.model.numbers import SUM_SLACK
from leaper.model.pieces import Piece, parse_piece
from leaper.model.reports import Census, CensusDetails
from leaper.model.units import Units
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps, memory_as_a_limit
from leaper.runtime.sides import BACKWARD, FORWARD

if TYPE_CHECKING:
    from leaper.jit.bits import Array

_CHUNK = 2**16


class DistanceField(NamedTuple):
    """The distance, in users' costs, at each number of a `grid`: -1 where it was not reached.

    `complete` says that no reachable square is missing, and `reason` names a limit that came first.
    """

    entries: "Array"
    grid: NumberedGrid
    complete: bool
    reason: str | None = None

    @property
    def array(self) -> "Array":
        """The distances by `[row, column]`."""
        return self.entries.reshape(self.grid.height, self.grid.stride)[:, : self.grid.width]


def census(journey: Journey, context: Context) -> Census:
    """The squares at each distance from the start."""
    with memory_as_a_limit():
        field = distance_field(journey.board, parse_piece(journey.piece), [journey.start], context)
    if (dearest := field.entries.max()) > max(MAX_CENSUS_DISTANCE, field.array.size):
        remedy = "give a max_cost (--max-cost), or call leaper.distances"
        raise InputError(f"a square costs {dearest}, and a census counts up to 10^7; {remedy}")
    table = RankedDistances(field.entries)
    counts = table.counts
    numbers = table.states_at(len(counts) - 1, range(min(counts[-1], MAX_FARTHEST)))
    farthest = sorted(map(field.grid.square, numbers))
    seconds = context.budget.clock.seconds
    limit = context.budget.limit_for(field.reason)
    details = CensusDetails(journey, field.reason, field.array, field.grid.corner, seconds, limit)
    return Census(counts, sum(counts), field.complete, farthest, details)


def distances(journey: Journey, context: Context) -> "Array":
    """The distance from the start to each square, by `[row, column]`."""
    shape(journey.board)  # It refuses the infinite board.
    field = distance_field(journey.board, parse_piece(journey.piece), [journey.start], context)
    if field.reason:
        raise Stopped(field.reason)
    return field.array


def distance_field(
    board: Board, piece: Piece, sources: Sequence[Square], context: Context, side: int = FORWARD
) -> DistanceField:
    """The cost from the nearest of `sources` to every square within `max_cost` or, backward, to it.

    The infinite board takes only one source.
    """
    with context.budget.paused():
        import numpy as np
    max_cost = context.bounds.max_cost
    piece = piece_for(board, piece.name)
    if len(sources) == 1 and has_formula(board, piece) and context.counters.limit == inf:
        with context.budget.until_limit():  # The search then stops too, but leaves whole layers.
            return _by_formula(NumberedGrid(board, piece), sources[0], context)
    finite = area(board) < inf
    grid = grid_of(board, piece) if finite else _within(max_cost, piece, sources[0])
    search = field_search(grid, sources, context, field_is_compiled(grid), side)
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
    return DistanceField(field, grid, complete, ending.reason)


def path_to_nearest(
    grid: NumberedGrid, start: Square, goals: Sequence[Square], context: Context
) -> list[Square] | None:
    """A cheapest path to any of the goals. With none, the context's lower bound says why."""
    search = field_search(grid, goals, context, field_is_compiled(grid), BACKWARD)
    context.counters.peak_stored = grid.width * grid.height
    first = grid.number(start)
    limit = grid.units.limit(context.bounds.max_cost)
    context.finish(_in_users_costs(search.run(first, limit), grid.units))
    table = RankedDistances(search.field)
    total = table.distance(first)
    if total is None or total > min(search.bound, limit):
        context.bounds.prove(grid.units.lower_bound(min(search.bound, total or inf)))
        return None
    path = walk_down(table.distance, grid.edges(FORWARD), first, context.budget.check)
    return list(map(grid.square, path))


def _in_users_costs(steps: Steps[None], units: Units) -> Steps[None]:
    for report in steps:
        yield units.lower_bound(report) if isinstance(report, int | float) else report


def _converted(sums: "Array", units: Units) -> "Array":
    """The costs for an array of sums, in the same memory."""
    if units.straight == 1:
        return sums
    costs = sums.view(float)
    for part in _chunks(len(sums)):
        unreached = sums[part] < 0
        costs[part] = units.cost(sums[part])
        costs[part][unreached] = -1
    return costs


def _within(max_cost: float, piece: Piece, source: Square) -> NumberedGrid:
    """The part of the infinite board that can be reached at a cost of `max_cost`."""
    if max_cost == inf:
        raise InputError("the board is infinite, so this needs a max_cost (--max-cost)")
    radius = int(max_cost) * piece.reach
    require_searchable((2 * radius + 1) ** 2)
    corner = source[0] - radius, source[1] - radius
    return NumberedGrid(Board(2 * radius + 1, 2 * radius + 1), piece, corner)


def _by_formula(grid: NumberedGrid, source: Square, context: Context) -> DistanceField:
    import numpy as np

    width, height = grid.width, grid.height
    context.budget.memory.require(4 * grid.size)
    entries = np.empty(grid.size, np.int32)
    field = entries.reshape(height, grid.stride)
    field[:, width:] = -1
    columns, rows = min(width, 2**15), max(1, 2**15 // width)  # Small tiles stay in the cache.
    for top in range(0, height, rows):
        ys = height - 1 - np.arange(top, min(top + rows, height), dtype=np.int32)[:, None]
        for left in range(0, width, columns):
            xs = np.arange(left, min(left + columns, width), dtype=np.int32)
            tile = rectangle_distance(width, height, *source, xs, ys)
            field[top : top + rows, left : left + len(xs)] = tile
            context.budget.check()
    max_cost = context.bounds.max_cost
    return DistanceField(entries, grid, max_cost == inf or _cut(entries, max_cost))


def _cut(costs: "Array", most: float) -> bool:
    """Forget the costs above `most` in a flat array, and say whether there were none."""
    if costs.dtype.kind == "i":
        most = min(floor(most), 2 ** (8 * costs.itemsize - 1) - 1)
    untouched = True
    for part in _chunks(len(costs)):
        if (beyond := costs[part] > most).any():
            costs[part][beyond] = -1
            untouched = False
    return untouched


def _chunks(length: int) -> Iterator[slice]:
    return (slice(low, low + _CHUNK) for low in range(0, length, _CHUNK))
