"""Many pieces, from one position to another."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self
from warnings import warn

from leaper.errors import InputError, at
from leaper.model import rules
from leaper.model.barriers import Barrier, BarriersLike, barriers_text, parse_barriers
from leaper.model.board import Board, shape
from leaper.model.display import Displayed
from leaper.model.doubts import (
    doubts_about_cost,
    looks_like_blocks,
    scattered_label,
    text_doubts,
    turn_doubts,
)
from leaper.model.drawn import Drawing, DrawnMove, has_permutations
from leaper.model.drawn_checks import require_rules_that_combine, require_usable_moves
from leaper.model.drawn_text import (
    RuleLike,
    Setting,
    parse_moves,
    written_rule,
)
from leaper.model.links import DirectedLink, LinksLike, links_text, parse_links
from leaper.model.pieces import STILL, PieceLike
from leaper.model.puzzle_file import FromFile, read_puzzle_file
from leaper.model.puzzle_text import (
    WrittenPuzzle,
    cell_meanings,
    parse_aliases,
    read_puzzle_boards,
    with_walls,
)
from leaper.model.starts import checked_start, forbidden_goals
from leaper.notation.boards import (
    BoardLike,
    Spelling,
    Written,
    batch_form,
    board_among_fields,
    read_board,
)
from leaper.notation.cells import ANY, EMPTY, EMPTY_MARKS, HOLE, Position, Shaped, shaped
from leaper.notation.marks import Marks
from leaper.notation.squares import Square

STARTS_TO_COME = object()
"""In place of a start, for a batch: its lines are the starts, and only they are checked."""


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Displayed):
    """Pieces that move to empty squares, one at a time. Equal labels are interchangeable.

    `pieces` says how single labels move, and `piece` how the others do: as knights, unless there
    are `links` to follow, or `blocks`, which move as wazirs. With `blocks`, all the squares of one
    label are one rigid piece, and must touch unless it is `"scattered"`. With `turns`, the labels
    move in that rotation, and nobody may pass. With `metric="plays"`, any run of moves by one piece
    costs 1. With `no_attack`, no piece may stand where one of another side could capture it.

    `moves` gives names to moves that you draw, as pictures (`"oo. -> ..o"`) or as permutations
    (`"(a1 b1 c1)"`, or a list). Pieces then move in no other way, unless `piece` or `pieces` says
    so. If `metric` names some of those moves, all others are free. `barriers` are thin walls, such
    as `"a1|b1 c2|c3"`.

    A `?` in the goal stands for anything. Several `goals` may be given in its place, and any of
    them ends the puzzle. With `aliases={"A": "X"}`, the goal's `A` means `X` if the start has one.

    `#` is a hole, and `.`, `*` and `_` are empty squares. On a board with none of those three, `0`
    is empty; beside them, or with `moves`, it is a label. `empty` names marks to replace `*` and
    `_`, `wall` names further marks for a hole, and `shape` gives the size of boards that are
    written on one line.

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
    moves: Mapping[str, DrawnMove] = field(hash=False)
    barriers: frozenset[Barrier]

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
        blocks: bool | Literal["scattered"] | None = None,
        links: LinksLike | None = None,
        moves: Mapping[str, RuleLike] | None = None,
        barriers: BarriersLike | None = None,
        turns: str | Sequence[str] | None = None,
        metric: str | Sequence[str] = "moves",
        no_attack: bool = False,
        empty: str | int | Sequence[str | int] | None = None,
        wall: str | Sequence[str] | None = None,
        shape: str | Sequence[int] | None = None,
        aliases: Mapping[str, str] | None = None,
        name: str | None = None,
    ) -> None:
        has_start = start is not STARTS_TO_COME
        if not has_start:
            start = goals[0] if goals else goal
        first, written = read_puzzle_boards(start, goal, goals, empty, wall, shape, bool(moves))
        default = None if piece is None else rules.parse_default_piece(piece)
        position = shaped(first.cells, written.shape.width)
        drawn = parse_moves(moves, Setting(written.shape, position, cell_meanings(first, written)))
        labels = _possible_labels(first, default, drawn, has_start)
        own = rules.parse_pieces(pieces, labels)
        rigid = rules.parse_blocks(blocks, [default, *own.values()])
        lines = parse_links(links, written.shape)
        default = default or (
            "link" if lines else STILL if drawn else "wazir" if rigid else "knight"
        )
        rules.require_links_in_use(bool(lines), [default, *own.values()])
        vars(self).update(
            piece=default,
            turns=rules.parse_turns(turns, labels),
            name=name,
            pieces=own,
            metric=rules.parse_metric(metric, drawn),
            no_attack=rules.parse_switch("no_attack", no_attack),
            blocks=rigid,
            links=lines,
            moves=drawn,
            barriers=parse_barriers(barriers, written.shape),
            _written=written._replace(
                aliases=parse_aliases(aliases, written.goals),
                start_given=has_start,
                piece_given=piece is not None,
                blocks_given=blocks is not None,
                scattered=blocks == rules.SCATTERED,
            ),
        )
        require_rules_that_combine(self)
        if self.no_attack:
            rules.require_no_slider([default, *own.values()])
        if rigid and self.no_attack:
            raise InputError("no_attack does not apply to blocks, which attack no square")
        if has_start:
            with at("start"):
                checked_start(self, self._written, first)
        vars(self).update(start=position, **_around_holes(self._written, position))
        if drawn:
            is_replaced = written.goals_from_file and not isinstance(start, FromFile)
            require_usable_moves(self, on_its_own_board=has_start and not is_replaced)
        doubts = [*turn_doubts(first.to_move, self.turns)]
        if shape is None and not isinstance(start, Shaped):
            doubts += text_doubts(self)
        if has_start:
            doubts += doubts_about_cost(self, position)
        if isinstance(start, FromFile):
            vars(self).update(_written=_as_its_file_has_it(self, doubts))
        elif doubts:
            raise InputError(doubts[0])
        for message in (*doubts, *forbidden_goals(self)):
            warn(message, stacklevel=2)

    @classmethod
    def load(
        cls, source: str | os.PathLike[str], *, level: int | None = None, metric: str | None = None
    ) -> Self:
        """A built-in puzzle by name, the puzzle in a TOML file, or a level of a Sokoban collection.

        A collection is a `.xsb` or `.sok` file, whose levels count from 1. `metric` replaces the
        file's own: with `"push"`, a level is counted in pushes and not in moves.
        """
        keys = read_puzzle_file(source, level)
        if metric is not None:
            keys["metric"] = metric
        with at(os.fspath(source)):
            return cls(**keys)

    def cells(self, state: Sequence[str]) -> Iterator[tuple[Square, str]]:
        """Every square with what `state` has there: a label, `.` or `#`."""
        sides = shape(self.board)
        return ((sides.square_at(index), cell) for index, cell in enumerate(state))

    def __repr__(self) -> str:
        width = shape(self.board).width
        start, *goals = (batch_form(board, width) for board in (self.start, *self.goals))
        goal = repr(goals[0]) if len(goals) == 1 else f"goals={goals!r}"
        usual = {"pieces": {}, "metric": "moves", "no_attack": False}
        more = [f", {k}={getattr(self, k)!r}" for k, v in usual.items() if getattr(self, k) != v]
        if self.blocks or looks_like_blocks(self, self.start):
            is_scattered = self.blocks and scattered_label(self, self.start)
            more += [f", blocks={rules.SCATTERED if is_scattered else self.blocks!r}"]
        more += [f", links={links_text(self.links, width)!r}"] if self.links else []
        if self.moves:
            sides = shape(self.board)
            drawn = {name: written_rule(m, sides, self.start) for name, m in self.moves.items()}
            more += [f", moves={drawn!r}"]
        more += [f", barriers={barriers_text(self.barriers, width)!r}"] if self.barriers else []
        marks = EMPTY_MARKS & {*self.start, *(EMPTY if self.moves else ())}
        more += [f", empty={EMPTY!r}"] if marks != {EMPTY} else []
        more += [f", shape='{shape(self.board)}'"] if any(text_doubts(self)) else []
        always = f"{start!r}, {goal}, piece={self.piece!r}, turns={self.turns!r}"
        return f"Puzzle({always}{''.join(more)})"


def read_start(puzzle: Puzzle, line: str) -> Position:
    """The position on a line of a batch, which must suit the puzzle's goal and rules."""
    known = puzzle._written
    written = with_walls(_board_on(line, known), known.walls)
    opens = ANY in puzzle.start and ANY not in written.cells
    if opens and known.spelling not in (Spelling(), written.spelling):
        raise InputError("a goal with '?' is read as its start is: give one with --start")
    position = checked_start(puzzle, known, written)
    if has_permutations(puzzle) and _holes(position) != _holes(puzzle.start):
        raise InputError("the holes are not those of the board that the permutations are for")
    doubts = [*turn_doubts(written.to_move, puzzle.turns), *doubts_about_cost(puzzle, position)]
    if doubts:
        raise InputError(doubts[0])
    return position


def empty_marks(puzzle: Puzzle) -> Marks:
    """The marks of an empty square in other starts for the puzzle."""
    return puzzle._written.marks


def has_known_pieces(puzzle: Puzzle) -> bool:
    """Whether the start has real pieces, and is no open goal that stands in for starts to come."""
    return puzzle._written.start_given or ANY not in puzzle.start


def goals_for(puzzle: Puzzle, start: Position) -> tuple[Position, ...]:
    """The goals that another start has, which differ from the puzzle's if it uses an alias."""
    return puzzle._written.goals_for(start)


def with_start(puzzle: Puzzle, start: Position, turn: int = 0) -> Puzzle:
    """The same puzzle from another position, known to be valid, after `turn` turns were taken."""
    changes: dict[str, object] = {"start": start}
    if puzzle.turns and (turn := turn % len(puzzle.turns)):
        changes["turns"] = puzzle.turns[turn:] + puzzle.turns[:turn]
    written = puzzle._written
    if written.aliases or (ANY in written.goals[0] and _holes(start) != _holes(puzzle.start)):
        changes |= _around_holes(written, start)  # Each start may bring its own holes and labels.
    return altered(puzzle, **changes)


def altered(puzzle: Puzzle, **changes: object) -> Puzzle:
    """A copy of the puzzle with some fields replaced, and nothing checked."""
    other = Puzzle.__new__(Puzzle)
    vars(other).update(vars(puzzle), **changes)
    return other


def _possible_labels(
    first: Written, piece: str | None, moves: Mapping[str, DrawnMove], is_start: bool
) -> set[str] | None:
    """The labels that a rule may name, given the start or else a goal; `None` if any may."""
    labels = {*first.cells} - {EMPTY, HOLE}
    if not is_start and (ANY in labels or piece == rules.CHESS):
        return None
    for move in moves.values():
        if isinstance(move, Drawing):
            labels |= {cell.after for cell in move.cells()} - {EMPTY, HOLE}
    if piece == rules.CHESS:
        labels.update(*(new for pawn, new in rules.PROMOTIONS.items() if pawn in labels))
    return labels


def _as_its_file_has_it(puzzle: Puzzle, doubts: Sequence[str]) -> WrittenPuzzle:
    """How the puzzle was written, where a puzzle file's start is taken in spite of the doubts."""
    written = puzzle._written
    scattered = written.scattered or bool(puzzle.blocks and scattered_label(puzzle, puzzle.start))
    doubt = doubts[0] if doubts else None
    return written._replace(file_start=puzzle.start, doubt=doubt, scattered=scattered)


def _board_on(line: str, known: WrittenPuzzle) -> Written:
    """The whole line as a board or, failing that, the one field of it that has the goal's size."""
    field = board_among_fields(line, len(known.goals[0]))
    try:
        whole = read_board(line, known.marks)
    except InputError:
        if field is None:
            raise
    else:
        if field is None or whole.filling(known.shape) == known.shape:
            return whole
    return read_board(field, known.marks)


def _around_holes(written: WrittenPuzzle, start: Position) -> dict[str, object]:
    """The fields `board`, `goals` and `goal`, which all have the start's holes and labels."""
    sides = written.shape
    goals = written.goals_for(start)
    holes = [sides.square_at(index) for index in _holes(start)]
    if holes:
        pairs = (zip(start, goal, strict=True) for goal in goals)
        goals = tuple(shaped([a if a == HOLE else b for a, b in p], sides.width) for p in pairs)
    return {"board": Board(*sides, holes), "goals": (*dict.fromkeys(goals),), "goal": goals[0]}


def _holes(position: Position) -> list[int]:
    return [i for i, cell in enumerate(position) if cell == HOLE] if HOLE in position else []
