"""A journey's rules stated square by square, apart from the move tables that searches read.

Replaying a solution relies on this alone, so a fault in the tables cannot pass for an answer.
"""

from collections.abc import Sequence
from itertools import pairwise

from leaper.model.array_path import ArrayPath, array_rules
from leaper.model.board import Board, free_squares, shape, square_costs
from leaper.model.journey import Journey
from leaper.model.lazy import Lazy
from leaper.model.pieces import parse_piece, squares_passed
from leaper.model.result import Move
from leaper.model.route import Route
from leaper.model.units import Units, exact_units
from leaper.notation.squares import Square, square_name


class JourneyMoves(Lazy[Move]):
    """The moves along a path of squares."""

    def __init__(self, piece: str, path: Sequence[Square]) -> None:
        self._piece, self._path = piece, path

    def __len__(self) -> int:
        return len(self._path) - 1

    def item(self, index: int) -> Move:
        return {"piece": self._piece, "from": self._path[index], "to": self._path[index + 1]}


def objection(journey: Journey, source: Square, target: Square) -> str | None:
    """Why one move is illegal, or `None` if it is legal."""
    board = journey.board
    piece = parse_piece(journey.piece)

    def name(square: Square) -> str:
        return square_name(square, board.width)

    for square in (source, target):
        if square not in board:
            is_hole = square in Board(*shape(board))
            return f"{name(square)} is {'a hole' if is_hole else 'off the board'}"
    if (passed := squares_passed(piece, source, target)) is None:
        return f"{name(source)} to {name(target)} is no {piece.name} move"
    return next((f"{name(square)} is in the way" for square in passed if square not in board), None)


def check_journey(journey: Journey, path: Sequence[Square]) -> None:
    """Raise unless `path` is a legal way from the journey's start to its goal."""
    piece = parse_piece(journey.piece)
    board = journey.board
    if isinstance(path, Route):  # Without holes, the corners of its segments decide.
        steps = {step for segment in path.segments for step in segment.pattern}
        legal = not free_squares(board) and steps <= set(piece.steps)
        legal &= all(square in board for square in path.corners())
    elif isinstance(path, ArrayPath):
        legal = array_rules(board, piece).total(path.cells, Units()) is not None
    elif piece.is_leaper:
        steps = {(x - u, y - v) for (u, v), (x, y) in pairwise(path)}
        legal = steps <= set(piece.steps) and all(square in board for square in path)
    else:
        legal = not any(objection(journey, *move) for move in pairwise(path))
    if not legal or (path[0], path[-1]) != (journey.start, journey.goal):
        raise RuntimeError("a solution broke the rules when it was replayed")


def path_cost(journey: Journey, path: Sequence[Square]) -> float:
    """What a legal path costs: the sum over the squares that it lands on."""
    units = exact_units(journey.board, parse_piece(journey.piece))
    cost: float = units.cost(path_sum(journey, path, units))
    return cost


def path_sum(journey: Journey, path: Sequence[Square], units: Units) -> float:
    """What a legal path costs in these units."""
    piece = parse_piece(journey.piece)
    costs = square_costs(journey.board)
    if not costs and not piece.diagonals:
        return len(path) - 1
    if isinstance(path, ArrayPath):
        return array_rules(journey.board, piece).total(path.cells, units) or 0
    straight, diagonal = units
    weights = dict.fromkeys(piece.diagonals, diagonal)
    if not costs and isinstance(path, Route):
        taken = ((step, times) for pattern, times in path.segments for step in pattern)
        return sum(weights.get(step, straight) * times for step, times in taken)
    if not costs:
        steps = ((x - u, y - v) for (u, v), (x, y) in pairwise(path))
        return sum((weights.get(step, straight) for step in steps), 0 * straight)
    values = costs.values
    width, height = shape(journey.board)
    total = 0 * straight
    for (u, v), (x, y) in pairwise(path):  # `sum` rounds floats otherwise than a search does.
        total += weights.get((x - u, y - v), straight) * values[(height - 1 - y) * width + x]
    return total
