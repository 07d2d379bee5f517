"""One piece, from a square to a square."""

from dataclasses import dataclass

from leaper.errors import InputError, at, quote
from leaper.model.board import Board, free_squares, needs_origin, shape, square_costs
from leaper.model.display import Displayed
from leaper.model.pieces import Piece, PieceLike, parse_piece
from leaper.notation.squares import (
    BoardSquare,
    Square,
    SquareLike,
    is_bare_numbers,
    parse_square,
    square_name,
)

_CHESSBOARD = Board(8, 8)
_ORIGINS = "bottom-left", "top-left"


@dataclass(frozen=True, init=False)
class Journey(Displayed):
    """One piece's way across a board. Only `census` and `distances` accept a missing goal.

    `origin` is the corner, `bottom-left` or `top-left`, from which ends that are given as numbers
    count. A Moving AI map needs it. `start`, `goal` and all results count from the bottom left.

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
        origin: str | None = None,
    ) -> None:
        if not isinstance(board, Board):
            raise InputError(f"board is {quote(board)}, expected a Board")
        require_origin(origin, board)
        vars(self).update(
            start=_place("start", start, board, origin),
            goal=None if goal is None else _place("goal", goal, board, origin),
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


def require_origin(origin: str | None, board: Board) -> None:
    """Refuse an `origin` that is no corner of the board."""
    if origin is not None and origin not in _ORIGINS:
        raise InputError(f"origin is {quote(origin)}, expected 'bottom-left' or 'top-left'")
    if origin == "top-left" and board.height is None:
        raise InputError("origin is 'top-left', but the infinite board has no top")


def end_square(given: SquareLike, board: Board, origin: str | None) -> Square:
    """The square that a user means by an end, counted from the bottom left."""
    x, y = parse_square(given)
    if is_bare_numbers(given):
        if origin is None and needs_origin(board):
            raise InputError(
                f"{x},{y} is ambiguous on a Moving AI map, whose 0,0 is the top left square while"
                " Leaper's is the bottom left; give origin= (--origin) as top-left or bottom-left"
            )
        if origin == "top-left":
            x, y = board.square(y, x)
    return BoardSquare((x, y))


def _place(role: str, given: SquareLike, board: Board, origin: str | None) -> Square:
    with at(role):
        square = end_square(given, board, origin)
        if square not in board:
            board.index(square)
            name = square_name(square, board.width)
            if origin == "top-left" and is_bare_numbers(given):
                name = f"{square[0]},{shape(board).height - 1 - square[1]}"
            raise InputError(f"square {name} is a hole")
        # Where it matters, an end stays fit to be the end of another journey.
        return square if needs_origin(board) else (square[0], square[1])
