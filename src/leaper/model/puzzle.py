"""Many pieces, from one position to another."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self
from warnings import warn

from leaper.errors import InputError, at
from leaper.model import rules
from leaper.model.board import Board, shape
from leaper.model.display import Displayed
from leaper.model.pieces import PieceLike
from leaper.model.puzzle_file import read_puzzle_file
from leaper.model.starts import checked_start, common_shape, misreadings
from leaper.notation.boards import (
    BoardLike,
    Spelling,
    batch_form,
    parse_mark,
    read_board,
    read_boards,
)
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, Shape, shaped
from leaper.notation.doubts import turn_doubts
from leaper.notation.squares import Square


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Displayed):
    """Pieces that move to empty squares, one at a time. Equal labels are interchangeable.

    `pieces` says how single labels move, and `piece` how the others do. With `turns`, the labels
    move in that rotation, and nobody may pass. With `metric="plays"`, any run of moves by one
    piece costs 1. With `no_attack`, no piece may ever attack one of another side. A `?` in the
    goal stands for anything. `empty` and `shape` help to read the boards.

    >>> Puzzle("W.W/.../B.B", "B.B/.../W.W").start
    ('W', '.', 'W', '.', '.', '.', 'B', '.', 'B')
    """

    start: Position
    goal: Position
    board: Board
    piece: str
    turns: tuple[str, ...] | None
    name: str | None = field(compare=False)
    pieces: Mapping[str, str] = field(hash=False)
    metric: str
    no_attack: bool
    _empty: str | None = field(compare=False)
    _goal_spelling: Spelling = field(compare=False)

    def __init__(
        self,
        start: BoardLike,
        goal: BoardLike,
        *,
        piece: PieceLike = "knight",
        pieces: Mapping[str, PieceLike] | None = None,
        turns: str | Sequence[str] | None = None,
        metric: str = "moves",
        no_attack: bool = False,
        empty: str | int | None = None,
        shape: str | Sequence[int] | None = None,
        name: str | None = None,
    ) -> None:
        mark = parse_mark(empty)
        first, last = read_boards(start, goal, mark)
        sides = common_shape(first, last, shape)
        labels = {*first.cells} - {EMPTY, HOLE}
        squares = _cells(last.cells, sides) if HOLE in last.cells else ()
        holes = [square for square, cell in squares if cell == HOLE]
        vars(self).update(
            goal=shaped(last.cells, sides.width),
            board=Board(*sides, holes),
            piece=rules.parse_default_piece(piece),
            turns=rules.parse_turns(turns, labels),
            name=name,
            pieces=rules.parse_pieces(pieces, labels),
            metric=rules.parse_metric(metric),
            no_attack=rules.parse_switch("no_attack", no_attack),
            _empty=mark,
            _goal_spelling=last.spelling,
        )
        with at("start"):
            vars(self).update(start=checked_start(self, first))
        flattened = shape is None and first.flat and last.flat and sides.height == 1
        doubts = misreadings(self, flattened, as_text=isinstance(start, str))
        for doubt in (*doubts, *turn_doubts(first.to_move, self.turns)):
            warn(doubt, stacklevel=2)

    @classmethod
    def load(cls, source: str | os.PathLike[str]) -> Self:
        """A built-in puzzle by name, or the puzzle in a TOML file."""
        keys = read_puzzle_file(source)
        with at(os.fspath(source)):
            return cls(**keys)

    def cells(self, state: Sequence[str]) -> Iterator[tuple[Square, str]]:
        """Every square with what `state` has there: a label, `.` or `#`."""
        return _cells(state, shape(self.board))

    def __repr__(self) -> str:
        width = shape(self.board).width
        start, goal = batch_form(self.start, width), batch_form(self.goal, width)
        usual = {"pieces": {}, "metric": "moves", "no_attack": False}
        more = (f", {k}={getattr(self, k)!r}" for k, v in usual.items() if getattr(self, k) != v)
        always = f"{start!r}, {goal!r}, piece={self.piece!r}, turns={self.turns!r}"
        return f"Puzzle({always}{''.join(more)})"


def read_start(puzzle: Puzzle, board: BoardLike) -> Position:
    """The position in `board`, which must suit the puzzle's goal and rules."""
    written = read_board(board, puzzle._empty)
    opens = ANY in puzzle.start and ANY not in written.cells
    if opens and puzzle._goal_spelling not in (Spelling(), written.spelling):
        raise InputError("a goal with '?' is read as its start is: give one with --start")
    for doubt in turn_doubts(written.to_move, puzzle.turns):
        warn(doubt, stacklevel=2)
    return checked_start(puzzle, written)


def empty_mark(puzzle: Puzzle) -> str | None:
    """The mark that `empty` named, which other starts for the puzzle may use too."""
    return puzzle._empty


def with_start(puzzle: Puzzle, start: Position, turn: int = 0) -> Puzzle:
    """The same puzzle from another position, known to be valid, after `turn` turns were taken."""
    other = Puzzle.__new__(Puzzle)
    vars(other).update(vars(puzzle), start=start)
    if puzzle.turns and (turn := turn % len(puzzle.turns)):
        vars(other).update(turns=puzzle.turns[turn:] + puzzle.turns[:turn])
    return other


def _cells(position: Sequence[str], sides: Shape) -> Iterator[tuple[Square, str]]:
    for i, cell in enumerate(position):
        yield (i % sides.width, sides.height - 1 - i // sides.width), cell
