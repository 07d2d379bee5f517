"""Checking that a start suits a puzzle's goal and rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_PUZZLE_SQUARES
from leaper.model.board import shape
from leaper.model.legality import attack
from leaper.model.rules import CHESS, has_open_goal, piece_of, require_label
from leaper.notation.boards import Written, parse_shape
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, Shape, shaped
from leaper.notation.doubts import ONE_ROW, doubts, may_have_rows
from leaper.notation.squares import square_name

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle


def common_shape(start: Written, goal: Written, given: str | Sequence[int] | None) -> Shape:
    """The puzzle's shape: the one given, else the goal's or, if that is flat, the start's."""
    if len(goal.cells) > MAX_PUZZLE_SQUARES:
        limit = f"the limit of {MAX_PUZZLE_SQUARES} squares for a puzzle"
        raise InputError(f"goal: {len(goal.cells)} squares are past {limit}")
    if given is None:
        return goal.filling((start.square or goal.square) if start.flat else start.shape)
    with at("shape"):
        sides = parse_shape(given)
    if (found := goal.filling(sides)) != sides:
        raise InputError(f"goal: the board is {_size(found)}, expected {_size(sides)}")
    return sides


def checked_start(puzzle: "Puzzle", written: Written) -> Position:
    """The position, which must have the goal's shape, holes and pieces, and keep the rules."""
    sides, goal = shape(puzzle.board), puzzle.goal
    if (found := written.filling(sides)) != sides:
        numbered = written.flat and found.width == len(goal) + 1 and written.cells[0].isdecimal()
        remedy = "; if its first number only counts the boards, remove it" if numbered else ""
        expected = f"{_size(sides)} like the goal{remedy}"
        raise InputError(f"the board is {_size(found)}, expected {expected}")
    position = shaped(written.cells, sides.width)
    if HOLE in position or HOLE in goal:
        _require_same_holes(puzzle, position)
    if ANY in goal and ANY not in position:
        _require_named_pieces(puzzle, position)
    elif sorted(position) != sorted(goal):
        have, want = Counter(position), Counter(goal)
        wrong = [label for label in have | want if have[label] != want[label]]
        raise InputError(f"the pieces differ from the goal's: found {_counts(wrong, have, want)}")
    if puzzle.piece == CHESS:
        _require_chessmen(puzzle, position)
    if puzzle.no_attack and (clause := attack(puzzle, position)):
        raise InputError(f"{clause}, which no_attack forbids")
    return position


def misreadings(puzzle: "Puzzle", flattened: bool, as_text: bool) -> Iterator[str]:
    """A message for each sign that the puzzle is not the one that was meant."""
    start, goal = puzzle.start, puzzle.goal
    yield from doubts(start, goal, shape(puzzle.board))
    if flattened:
        pieces = [piece_of(puzzle, label) for label in {*start} - {EMPTY, HOLE}]
        leap = max((dx for piece in pieces for dx, dy in piece.steps if not dy), default=0)
        if may_have_rows(start, goal, leap if as_text or leap > 1 else 0):
            yield ONE_ROW.format(len(start))
    if puzzle.no_attack and not has_open_goal(puzzle) and (clause := attack(puzzle, goal)):
        yield f"in the goal {clause}, which no_attack forbids"


def _require_same_holes(puzzle: "Puzzle", position: Position) -> None:
    for (square, cell), target in zip(puzzle.cells(position), puzzle.goal, strict=True):
        if (cell == HOLE) != (target == HOLE):
            name = square_name(square, puzzle.board.width)
            raise InputError(f"{name} is a hole in only one of the start and the goal")


def _require_named_pieces(puzzle: "Puzzle", position: Position) -> None:
    have, want = Counter(position), Counter(cell for cell in puzzle.goal if cell != ANY)
    if lacking := list(want - have):
        found = _counts(lacking, have, want)
        raise InputError(f"the goal names what the start lacks: found {found}")
    for label in puzzle.turns or ():
        require_label("turns", label, have)


def _require_chessmen(puzzle: "Puzzle", position: Position) -> None:
    for square, label in puzzle.cells(position):
        if label not in (EMPTY, HOLE):
            with at(square_name(square, puzzle.board.width)):
                piece_of(puzzle, label)


def _counts(labels: Sequence[str], have: Counter[str], want: Counter[str]) -> str:
    return ", ".join(f"{have[k]} of {quote(k)} (the goal has {want[k]})" for k in labels[:4])


def _size(sides: Shape) -> str:
    return f"{sides.width}x{sides.height}"
