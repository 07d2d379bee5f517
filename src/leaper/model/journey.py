"""One piece, from a square to a square."""

from dataclasses import dataclass
from warnings import warn

from leaper.errors import InputError, at, quote
from leaper.model.board import Board, free_squares, square_costs, take_origin_warning
from leaper.model.display import Displayed
from leaper.model.pieces import Piece, PieceLike, parse_piece
from leaper.notation.squares import Square, SquareLike, parse_square, square_name

_CHESSBOARD = Board(8, 8)


@dataclass(frozen=True, init=False)
class Journey(Displayed):
    """One piece's way across a board. Only `census` and `distances` accept a missing goal.

    >>> Journey("a1", "h8").goal
    (7, 7)
    """

    start: Square
    goal: Square | None
    board: Board
    piece: str

    def __init__(
        self,
        start: SquareLike,
        goal: SquareLike | None = None,
        *,
        board: Board = _CHESSBOARD,
        piece: PieceLike = "knight",
    ) -> None:
        if not isinstance(board, Board):
            raise InputError(f"board is {quote(board)}, expected a Board")
        warning = take_origin_warning(board)  # First, since it explains an end on a hole.
        if warning and any(_is_numbers(end) for end in (start, goal)):
            warn(warning, stacklevel=2)
        vars(self).update(
            start=_place("start", start, board),
            goal=None if goal is None else _place("goal", goal, board),
            board=board,
            piece=piece_for(board, piece).name,
        )


def piece_for(board: Board, piece: PieceLike) -> Piece:
    """How the piece moves when it is alone on the board, where only a hole can block a horse."""
    parsed = parse_piece(piece)
    if parsed.rides and board.width is None:
        found = f"{quote(parsed.name)} would have endless moves on the infinite board"
        raise InputError(f"piece: {found}, expected a board with edges")
    return parsed._replace(lame=frozenset()) if parsed.lame and not free_squares(board) else parsed


def has_costs(journey: Journey) -> bool:
    """Whether a move can cost other than 1."""
    return bool(square_costs(journey.board) or parse_piece(journey.piece).diagonals)


def goal_of(journey: Journey) -> Square:
    """The goal of a journey that must have one."""
    if journey.goal is None:
        raise InputError("the journey has no goal; only census and distances need none")
    return journey.goal


def _is_numbers(end: SquareLike | None) -> bool:
    return "," in end if isinstance(end, str) else end is not None


def _place(role: str, given: SquareLike, board: Board) -> Square:
    with at(role):
        square = parse_square(given)
        if square not in board:
            board.index(square)
            raise InputError(f"square {square_name(square, board.width)} is a hole")
        return square
