"""Playing somebody's moves on a journey."""

from leaper.model.attempt import Attempt, IllegalMove, Stage, hops
from leaper.model.journey import Journey, goal_of
from leaper.model.journey_rules import objection, path_sum
from leaper.model.pieces import parse_piece
from leaper.model.units import exact_units
from leaper.notation.moves import read_moves
from leaper.notation.squares import square_name


def attempt(journey: Journey, moves: object) -> Attempt:
    """Read the moves and play them."""
    goal = goal_of(journey)
    units = exact_units(journey.board, parse_piece(journey.piece))
    total: float = 0
    stages = [Stage(0, 0, journey.start)]
    for number, ((source, target), *_) in enumerate(hops(read_moves(moves)), 1):
        if source != (here := stages[-1].state):
            names = (square_name(square, journey.board.width) for square in (here, source))
            reason: str | None = "the piece is on {}, not {}".format(*names)
        else:
            reason = objection(journey, source, target)
        if reason:
            return Attempt(journey, stages, IllegalMove(number, reason), False)
        total += path_sum(journey, (source, target), units)
        stages.append(Stage(number, units.cost(total), target))
    return Attempt(journey, stages, None, stages[-1].state == goal)
