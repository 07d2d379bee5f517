"""Many pieces, from one position to another."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self
from warnings import warn

from leaper.errors import InputError, at
from leaper.model import rules
from leaper.model.board import Board, shape
from leaper.model.display import Displayed
from leaper.model.links import DirectedLink, LinksLike, links_text, parse_links
from leaper.model.pieces import PieceLike
from leaper.model.puzzle_file import read_puzzle_file
from leaper.model.puzzle_text import WrittenPuzzle, read_puzzle_boards, with_walls
from leaper.model.starts import checked_start, misreadings, unmarked_blocks
from leaper.notation.boards import BoardLike, Spelling, batch_form, read_board
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, Shape, shaped
from leaper.notation.doubts import turn_doubts
from leaper.notation.squares import Square


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Displayed):
    """Pieces that move to empty squares, one at a time. Equal labels are interchangeable.

    `pieces` says how single labels move, and `piece` how the others do: as knights, unless there
    are `links` to follow, or `blocks`, which move as wazirs. With `blocks`, all the squares of one
    label are one rigid piece. With `turns`, the labels move in that rotation, and nobody may
    pass. With `metric="plays"`, any run of moves by one piece costs 1. With `no_attack`, no piece
    may stand where one of another side could capture it.

    A `?` in the goal stands for anything. Several `goals` may be given in its place, and any of
    them ends the puzzle.

    `#` is a hole, and `.`, `*` and `_` are empty squares. On a board with none of those three, `0`
    is empty; beside them it is a label. `empty` and `wall` name further marks for an empty square
    and a hole, and `shape` gives the size of boards that are written on one line.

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
    blocks: bool
    links: tuple[DirectedLink, ...]
    goals: tuple[Position, ...]

    if TYPE_CHECKING:  # It is no field: how a puzzle was written is no part of what it is.
        _written: WrittenPuzzle

    def __init__(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        goals: Sequence[BoardLike] | None = None,
        piece: PieceLike | None = None,
        pieces: Mapping[str, PieceLike] | None = None,
        blocks: bool | None = None,
        links: LinksLike | None = None,
        turns: str | Sequence[str] | None = None,
        metric: str = "moves",
        no_attack: bool = False,
        empty: str | int | None = None,
        wall: str | Sequence[str] | None = None,
        shape: str | Sequence[int] | None = None,
        name: str | None = None,
    ) -> None:
        first, written = read_puzzle_boards(start, goal, goals, empty, wall, shape)
        default = None if piece is None else rules.parse_default_piece(piece)
        labels = {*first.cells} - {EMPTY, HOLE}
        if default == rules.CHESS:
            labels.update(*(new for pawn, new in rules.PROMOTIONS.items() if pawn in labels))
        own = rules.parse_pieces(pieces, labels)
        rigid = rules.parse_blocks(blocks, [default, *own.values()])
        lines = parse_links(links, written.shape)
        default = default or ("link" if lines else "wazir" if rigid else "knight")
        rules.require_links_in_use(bool(lines), [default, *own.values()])
        vars(self).update(
            piece=default,
            turns=rules.parse_turns(turns, labels),
            name=name,
            pieces=own,
            metric=rules.parse_metric(metric),
            no_attack=rules.parse_switch("no_attack", no_attack),
            blocks=rigid,
            links=lines,
            _written=written._replace(blocks_given=blocks is not None),
        )
        if rigid and self.no_attack:
            raise InputError("no_attack does not apply to blocks, which attack no square")
        with at("start"):
            position = checked_start(self, self._written, first)
        vars(self).update(start=position, **_around_holes(written, position))
        flattened = shape is None and first.flat and written.flat and written.shape.height == 1
        doubts = misreadings(self, self._written, flattened, as_text=isinstance(start, str))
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
        start, *goals = (batch_form(board, width) for board in (self.start, *self.goals))
        goal = repr(goals[0]) if len(goals) == 1 else f"goals={goals!r}"
        usual = {"pieces": {}, "metric": "moves", "no_attack": False, "blocks": False}
        more = [f", {k}={getattr(self, k)!r}" for k, v in usual.items() if getattr(self, k) != v]
        more += [f", links={links_text(self.links, width)!r}"] if self.links else []
        always = f"{start!r}, {goal}, piece={self.piece!r}, turns={self.turns!r}"
        return f"Puzzle({always}{''.join(more)})"


def read_start(puzzle: Puzzle, board: BoardLike) -> Position:
    """The position in `board`, which must suit the puzzle's goal and rules."""
    known = puzzle._written
    written = with_walls(read_board(board, known.empty), known.walls)
    opens = ANY in puzzle.start and ANY not in written.cells
    if opens and known.spelling not in (Spelling(), written.spelling):
        raise InputError("a goal with '?' is read as its start is: give one with --start")
    position = checked_start(puzzle, known, written)
    doubts = unmarked_blocks(puzzle, known, position)
    for doubt in (*doubts, *turn_doubts(written.to_move, puzzle.turns)):
        warn(doubt, stacklevel=2)
    return position


def empty_mark(puzzle: Puzzle) -> str | None:
    """The mark that `empty` named, which other starts for the puzzle may use too."""
    return puzzle._written.empty


def with_start(puzzle: Puzzle, start: Position, turn: int = 0) -> Puzzle:
    """The same puzzle from another position, known to be valid, after `turn` turns were taken."""
    changes: dict[str, Any] = {"start": start}
    if puzzle.turns and (turn := turn % len(puzzle.turns)):
        changes["turns"] = puzzle.turns[turn:] + puzzle.turns[:turn]
    if ANY in puzzle._written.goals[0] and _holes(start) != _holes(puzzle.start):
        changes |= _around_holes(puzzle._written, start)  # Each start may bring its own holes.
    return altered(puzzle, **changes)


def altered(puzzle: Puzzle, **changes: Any) -> Puzzle:
    """A copy of the puzzle with some fields replaced, and nothing checked."""
    other = Puzzle.__new__(Puzzle)
    vars(other).update(vars(puzzle), **changes)
    return other


def _around_holes(written: WrittenPuzzle, start: Position) -> dict[str, Any]:
    """The fields `board`, `goals` and `goal`, which all have the start's holes."""
    sides, goals, holes = written.shape, written.goals, []
    if HOLE in start:
        holes = [square for square, cell in _cells(start, sides) if cell == HOLE]
        pairs = (zip(start, goal, strict=True) for goal in goals)
        goals = tuple(shaped([a if a == HOLE else b for a, b in p], sides.width) for p in pairs)
    return {"board": Board(*sides, holes), "goals": (*dict.fromkeys(goals),), "goal": goals[0]}


def _holes(position: Position) -> list[int]:
    return [i for i, cell in enumerate(position) if cell == HOLE] if HOLE in position else []


def _cells(position: Sequence[str], sides: Shape) -> Iterator[tuple[Square, str]]:
    for i, cell in enumerate(position):
        yield (i % sides.width, sides.height - 1 - i // sides.width), cell
