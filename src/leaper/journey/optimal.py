"""The moves of a journey's optimal solutions: by a short search, or down a distance field."""

from dataclasses import replace
from functools import partial
from heapq import heappop, heappush
from math import inf

from leaper.errors import Stopped
from leaper.family.optimal import Optimal, by_distance, by_search
from leaper.journey.fields import distance_field, field_is_compiled, field_search
from leaper.journey.grid import Grid
from leaper.journey.states import JourneyStates
from leaper.model.board import Board, free_squares, require_searchable, square_costs
from leaper.model.journey import Journey, goal_of, has_costs, piece_for
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import ZERO, Space
from leaper.search.traversal import same_cost

_SHORT_SECONDS = 0.1
"""About what importing NumPy for a distance field takes."""


def optimal_moves(journey: Journey, cost: float, context: Context) -> Optimal:
    """Search a short journey from both ends, and descend a long one's distance field."""
    if has_costs(journey):
        return _by_cost(journey, cost, context)
    board, piece, goal = journey.board, piece_for(journey.board, journey.piece), goal_of(journey)
    cost = int(cost)
    if not piece.is_leaper:
        return by_search(JourneyStates(journey).space_of_squares(), cost, ZERO.of, context)
    (window, (left, bottom)), reach = _window(journey, cost), piece.reach

    def neighbors(square: Square) -> list[Square]:
        x, y = square
        return [s for dx, dy in piece.steps if (s := (x + dx, y + dy)) in board]

    def heuristic(square: Square) -> float:
        return max(abs(square[0] - goal[0]), abs(square[1] - goal[1])) / reach

    space = Space(journey.start, [goal], goal.__eq__, [neighbors, neighbors])
    with context.attempt(seconds=_SHORT_SECONDS):
        return by_search(space, cost, heuristic, context)
    with context.budget.paused():
        from leaper.journey.arrays import count_descents

    def inside(square: Square) -> Square:
        return square[0] - left, square[1] - bottom

    def distance(square: Square) -> int | None:
        known = inside(square) in window
        return int(field.array[window.index(inside(square))]) if known else None

    field = distance_field(window, piece, inside(goal), context)
    if field.reason:
        raise Stopped(field.reason)
    context.counters.restart()
    count = partial(
        count_descents, field.array, window.index(inside(journey.start)), piece, context
    )
    return replace(by_distance(space, cost, distance, context), count=count)


def _by_cost(journey: Journey, cost: float, context: Context) -> Optimal:
    """The moves whose cost is just what they take off the distance to the goal."""
    board, corner = _window(journey, int(cost))
    grid = Grid(board, piece_for(journey.board, journey.piece), corner)
    search = field_search(grid, goal_of(journey), context, field_is_compiled(grid), BACKWARD)
    start, edges, field = grid.number(journey.start), grid.edges(FORWARD), memoryview(search.field)
    context.finish(report for report in search.run(start, inf) if report is None)
    context.counters.restart()

    def nearer(square: int) -> list[int]:
        context.expand(square)
        left = field[square]
        moves = ((child, step) for child, step in edges(square) if 0 <= field[child] < left)
        found = (child for child, step in moves if same_cost(field[child] + step, left))
        return list(dict.fromkeys(found))

    def count() -> int:
        # Farthest first, so that all the ways to a square are known before they are passed on.
        ways, frontier = {start: 1}, [(-field[start], start)]
        while field[square := heappop(frontier)[1]]:
            paths = ways.pop(square)
            for child in nearer(square):
                if child not in ways:
                    heappush(frontier, (-field[child], child))
                ways[child] = ways.get(child, 0) + paths
        return ways[square]

    def onward(square: Square) -> list[Square]:
        return list(map(grid.square, nearer(grid.number(square))))

    return Optimal([journey.start], onward, count)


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
