"""The moves of a journey's optimal solutions: by a short search, or down a distance field."""

from functools import partial
from math import inf
from typing import Any

from leaper.distance import policy
from leaper.distance.policy import Table
from leaper.distance.ranked import RankedDistances
from leaper.errors import Stopped
from leaper.family.optimal import Optimal, by_distance, by_search
from leaper.journey import accelerators
from leaper.journey.distances import distance_field
from leaper.journey.fields import field_is_compiled, field_search
from leaper.journey.grid import NumberedGrid
from leaper.journey.states import JourneyStates
from leaper.model.board import Board, free_squares, require_searchable, square_costs
from leaper.model.journey import Journey, goal_of, has_costs, piece_for
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import ZERO, Space

_FIELD_SECONDS = 0.1
"""The least that a distance field takes, which is the time to import NumPy."""


def optimal_moves(journey: Journey, cost: float, context: Context) -> Optimal:
    """The graph of the optimal solutions, with squares as its states."""
    piece = piece_for(journey.board, journey.piece)
    if not (has_costs(journey) or piece.is_leaper):
        return by_search(_space_of_squares(journey), int(cost), ZERO.of, context)
    board, corner = _window(journey, int(cost))
    grid = NumberedGrid(board, piece, corner)
    table = Table("field", None, _FIELD_SECONDS, 0, partial(_field, grid, journey))
    search = partial(_from_both_ends, journey, int(cost), context)
    if not grid.weighted and (optimal := policy.search_first(table, context, search)):
        return optimal
    field = context.finish(policy.build(table, context))
    context.counters.restart()
    start, goal = grid.number(journey.start), grid.number(goal_of(journey))
    space = Space(start, [goal], goal.__eq__, [grid.edges(FORWARD)], weighted=True)
    distance = RankedDistances(field).distance
    by_number = by_distance(space, distance(start) or 0, distance, context)

    def onward(square: Square) -> list[Square]:
        return list(map(grid.square, by_number.onward(grid.number(square))))

    count = accelerators.path_counter(grid, field, start, context) or by_number.count
    return Optimal([journey.start], onward, count)


def _space_of_squares(journey: Journey) -> Space:
    """The search of a journey whose moves all cost 1, with squares as its states on any board."""
    states = JourneyStates(journey)
    space = states.space()
    if states.infinite:
        return space

    def moves(side: int, square: Square) -> list[Square]:
        return list(map(states.square, space.moves[side](states.grid.number(square))))

    goal = goal_of(journey)
    both = [partial(moves, side) for side in (FORWARD, BACKWARD)]
    return Space(journey.start, [goal], goal.__eq__, both)


def _from_both_ends(journey: Journey, cost: int, context: Context) -> Optimal:
    """A leaper's search on the squares themselves, which needs no grid of a large board."""
    board, goal = journey.board, goal_of(journey)
    piece = piece_for(board, journey.piece)

    def neighbors(square: Square) -> list[Square]:
        x, y = square
        return [s for dx, dy in piece.steps if (s := (x + dx, y + dy)) in board]

    def heuristic(square: Square) -> float:
        return max(abs(square[0] - goal[0]), abs(square[1] - goal[1])) / piece.reach

    space = Space(journey.start, [goal], goal.__eq__, [neighbors, neighbors])
    return by_search(space, cost, heuristic, context)


def _field(grid: NumberedGrid, journey: Journey, context: Context) -> Steps[Any]:
    """The costs to the goal in the grid's units, for at least the squares as near as the start."""
    (x, y), (left, bottom) = goal_of(journey), grid.corner
    if not grid.weighted:  # A leaper's distances from the goal are those to it.
        field = distance_field(grid.board, grid.piece, [(x - left, y - bottom)], context)
        if field.reason:
            raise Stopped(field.reason)
        return field.entries
    search = field_search(grid, [(x, y)], context, field_is_compiled(grid), BACKWARD)
    yield from (report for report in search.run(grid.number(journey.start), inf) if report is None)
    return search.field


def _window(journey: Journey, moves: int) -> tuple[Board, Square]:
    """A finite board that holds every path of so many moves, and its bottom left square."""
    board, piece = journey.board, parse_piece(journey.piece)
    reach = moves * piece.reach
    if free_squares(board) or square_costs(board) or piece.rides:
        return board, (0, 0)
    spans = []
    for a, b, side in zip(
        journey.start, goal_of(journey), (board.width, board.height), strict=True
    ):
        low, high = (a + b - reach + 1) // 2, (a + b + reach) // 2 + 1
        spans.append((low, high) if side is None else (max(0, low), min(side, high)))
    (left, right), (bottom, top) = spans
    require_searchable((right - left) * (top - bottom))
    return Board(right - left, top - bottom), (left, bottom)
