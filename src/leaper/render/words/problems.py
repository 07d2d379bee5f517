"""What problems, boards, states and moves are called."""

import reprlib
from typing import Any

from leaper.errors import quote
from leaper.families.journey.picture import JourneyPicture
from leaper.families.picture import Picture
from leaper.families.problem.picture import ProblemPicture
from leaper.families.puzzle.picture import PuzzlePicture
from leaper.model.board import Board, shape
from leaper.model.journey import Journey
from leaper.model.problem import Problem, starts_of
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Move
from leaper.notation.boards import batch_form
from leaper.notation.cells import EMPTY, HOLE
from leaper.notation.squares import Square, square_name
from leaper.render.words.values import clip, number, plural, safe

_STATE_LENGTH = 200
_REPR = reprlib.Repr()
_REPR.maxlevel, _REPR.maxtuple, _REPR.maxfrozenset = 4, _STATE_LENGTH, _STATE_LENGTH
_REPR.maxstring = _REPR.maxlong = _REPR.maxother = _STATE_LENGTH


def picture_of(problem: AnyProblem | None) -> Picture:
    """The problem as it is shown. A result does not keep a user's problem, so there may be none."""
    if isinstance(problem, Journey):
        return JourneyPicture(problem)
    return PuzzlePicture(problem) if isinstance(problem, Puzzle) else ProblemPicture(problem)


def title(problem: AnyProblem | None) -> str:
    """The problem in one line. A result does not keep a user's problem, so there may be none."""
    if isinstance(problem, Journey):
        squares = f"from {state_name(problem, problem.start)}"
        if problem.goal is not None:
            squares += f" to {state_name(problem, problem.goal)}"
        return f"{piece_name(problem.piece).capitalize()} {squares} on {board_name(problem.board)}"
    if isinstance(problem, Puzzle):
        plain = f"{_kind(problem).capitalize()} on {board_name(problem.board)}"
        return clip(str(problem.name or plain), 160)
    if problem is None:
        return "Search problem"
    first, *others = starts_of(problem)
    more = f" or {plural(len(others), 'other start')}" if others else ""
    return f"Problem from {state_name(problem, first)}{more}"


def _kind(puzzle: Puzzle) -> str:
    if puzzle.pieces:
        return "puzzle"
    return f"{'sliding' if puzzle.piece == 'wazir' else piece_name(puzzle.piece)} puzzle"


def puzzle_labels(puzzle: Puzzle) -> list[str]:
    """Each label that has a piece, in the goal's order as far as the goal names them."""
    pieces = set(puzzle.start) - {EMPTY, HOLE}
    return [label for label in dict.fromkeys((*puzzle.goal, *puzzle.start)) if label in pieces]


def board_name(board: Board) -> str:
    """`the 8x8 board` or `the infinite board`."""
    return f"the {'infinite' if board.width is None else f'{board.width}x{board.height}'} board"


def piece_name(piece: str) -> str:
    """`knight`, or `2,3 leaper`."""
    return clip(piece, 30) + ("" if piece[0].isalpha() else " leaper")


def cost_unit(problem: AnyProblem | None) -> str:
    """What a cost counts: `move` or `play`."""
    return "play" if isinstance(problem, Puzzle) and problem.metric == "plays" else "move"


def counts_moves(problem: AnyProblem | None) -> bool:
    """Whether every move is known to cost 1."""
    return problem.neighbors is not None if isinstance(problem, Problem) else problem is not None


def amount(problem: AnyProblem | None, cost: float) -> str:
    """A cost as the problem counts it: `6 moves`, `7 plays` or `cost 2.5`."""
    return plural(cost, cost_unit(problem)) if counts_moves(problem) else f"cost {number(cost)}"


def state_noun(problem: AnyProblem | None) -> str:
    """`square`, `position` or `state`."""
    if isinstance(problem, Journey):
        return "square"
    return "position" if isinstance(problem, Puzzle) else "state"


def state_name(problem: AnyProblem | None, state: Any) -> str:
    """A state on one line: a square, a board in batch form, or the `repr` of the user's own."""
    if isinstance(problem, Journey):
        return square_name(state, problem.board.width)
    if isinstance(problem, Puzzle):
        return safe(batch_form(state, shape(problem.board).width))
    try:
        return clip(_REPR.repr(state), _STATE_LENGTH)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return quote(state) if isinstance(state, int) else "a state too large to print"


def move_name(board: Board, move: Move) -> str:
    """`a1-b3`, a play's `a1-b3-c1`, or `(0,0)-(1,2)` where squares have no letters."""
    names = (square_name(square, board.width) for square in move_squares(move))
    return "-".join(f"({name})" if "," in name else name for name in names)


def move_squares(move: Move) -> list[Square]:
    """Every square that the piece stands on in a move or a play."""
    return [move["from"], *move.get("via", ()), move["to"]]


def own_move_name(name: object) -> str:
    """The name that a user's problem gave a move."""
    return clip(str(name), _STATE_LENGTH)
