"""Checking that a start suits a puzzle's goals and rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from leaper.errors import InputError, at, quote
from leaper.model.blocks import blocks_in, is_connected, length_axis, outline_of
from leaper.model.legality import attack
from leaper.model.puzzle_text import WrittenPuzzle, size
from leaper.model.rules import CHESS, PROMOTIONS, has_open_goal, pawns_in, piece_of, require_label
from leaper.notation.boards import Written
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, Shape, shaped
from leaper.notation.doubts import ONE_ROW, doubts, may_have_rows
from leaper.notation.squares import square_name

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle

LOOKS_LIKE_BLOCKS = (
    "every square is read as a separate tile, but the labels look like blocks; to move all the"
    " squares of a label as one piece, give blocks=True (--blocks)"
)
_SLIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_MOST_LABELS = 255


def checked_start(puzzle: "Puzzle", known: WrittenPuzzle, written: Written) -> Position:
    """The position, which must have each goal's shape, holes and pieces, and keep the rules."""
    sides = known.shape
    if (found := written.filling(sides)) != sides:
        one_over = written.flat and found.width == len(known.goals[0]) + 1
        numbered = one_over and written.cells[0].isdecimal()
        remedy = "; if its first number only counts the boards, remove it" if numbered else ""
        raise InputError(
            f"the board is {size(found)}, expected {size(sides)} like the goal{remedy}"
        )
    start = shaped(written.cells, sides.width)
    pawns = pawns_in(puzzle, start)
    for index, goal in enumerate(known.goals):
        name, is_open = known.goal_name(index), ANY in goal and ANY not in start
        if HOLE in start or HOLE in goal:
            _require_same_holes(start, goal, name, is_open, sides)
        if puzzle.blocks:
            _require_same_blocks(start, goal, name, is_open, sides)
        if is_open or pawns:
            _require_named_pieces(start, goal, name, is_open, pawns)
        elif sorted(start) != sorted(goal):
            have, want = Counter(start), Counter(goal)
            wrong = [label for label in have | want if have[label] != want[label]]
            counts = _counts(wrong, have, want, name)
            raise InputError(f"the pieces differ from {name}'s: found {counts}")
    _require_rules(puzzle, start, sides)
    return start


def misreadings(
    puzzle: "Puzzle", known: WrittenPuzzle, flattened: bool, as_text: bool
) -> Iterator[str]:
    """A message for each sign that the puzzle is not the one that was meant."""
    start, goal = puzzle.start, puzzle.goal
    yield from doubts(start, goal, known.shape)
    yield from unmarked_blocks(puzzle, known, start)
    if flattened and not puzzle.links:
        pieces = [piece_of(puzzle, label) for label in {*start} - {EMPTY, HOLE}]
        leaps = [dx for piece in pieces for dx, dy in piece.steps if not dy]
        leap = max([0, *leaps, *(piece.car for piece in pieces)])
        if may_have_rows(start, goal, leap if as_text or leap > 1 else 0):
            yield ONE_ROW.format(len(start))
    for index, goal in enumerate(puzzle.goals if puzzle.no_attack else ()):
        if not (ANY in goal and has_open_goal(puzzle)) and (
            clause := attack(puzzle, goal, known.shape)
        ):
            yield f"in {known.goal_name(index)} {clause}, which no_attack forbids"


def unmarked_blocks(puzzle: "Puzzle", known: WrittenPuzzle, start: Position) -> Iterator[str]:
    """A message if sliding tiles look like blocks: each label's squares hold together, and an open
    goal shows one group of them in the same shape.
    """
    goal, width = known.goals[0], known.shape.width
    if puzzle.blocks or known.blocks_given or puzzle.links or ANY not in goal or ANY in start:
        return
    now = {label: outline_of(squares, width) for label, squares in blocks_in(start).items()}
    then = {label: outline_of(squares, width) for label, squares in blocks_in(goal).items()}
    kept = any(len(outline) > 1 and outline == now.get(label) for label, outline in then.items())
    slide = (piece_of(puzzle, label).steps == _SLIDES for label in now)
    if kept and all(slide) and all(map(is_connected, now.values())):
        yield LOOKS_LIKE_BLOCKS


def _require_same_holes(
    start: Position, goal: Position, name: str, is_open: bool, sides: Shape
) -> None:
    for index, (cell, wanted) in enumerate(zip(start, goal, strict=True)):
        if (cell == HOLE) != (wanted == HOLE) and not (is_open and wanted == ANY):
            raise InputError(f"{_name(index, sides)} is a hole in only one of the start and {name}")


def _require_same_blocks(
    start: Position, goal: Position, name: str, is_open: bool, sides: Shape
) -> None:
    have = blocks_in(start)
    named = [EMPTY if cell == ANY else cell for cell in goal] if is_open else goal
    for label, then in blocks_in(named).items():
        now = have.get(label, then)
        if outline_of(now, sides.width) != outline_of(then, sides.width):
            here, there = (" ".join(_name(i, sides) for i in each[:6]) for each in (now, then))
            raise InputError(
                f"the block {quote(label)} is on {here}, and has another shape in {name}"
                f" ({there}); expected all of it there, and not turned"
            )


def _require_named_pieces(
    start: Position, goal: Position, name: str, is_open: bool, pawns: Sequence[str]
) -> None:
    """What the goal names must be at the start, or come from promoting a pawn that is to spare."""
    have, want = Counter(start), Counter(cell for cell in goal if cell != ANY or not is_open)
    lacking = want - have
    for pawn in pawns:
        if sum(lacking[label] for label in PROMOTIONS[pawn]) <= have[pawn] - want[pawn]:
            for label in PROMOTIONS[pawn]:
                del lacking[label]
    if lacking:
        counts = _counts([*lacking], have, want, name)
        raise InputError(f"{name} names what the start lacks: found {counts}")


def _require_rules(puzzle: "Puzzle", start: Position, sides: Shape) -> None:
    pawns = pawns_in(puzzle, start)
    if puzzle.turns or pawns:
        labels = {*start}.union(*(PROMOTIONS[pawn] for pawn in pawns))
        for label in puzzle.turns or ():
            require_label("turns", label, labels)
        if pawns and len(labels) > _MOST_LABELS:
            raise InputError(f"with promotions, the labels are past the limit of {_MOST_LABELS}")
    if puzzle.piece == CHESS:
        for label, squares in blocks_in(start).items():
            with at(_name(squares[0], sides)):
                piece_of(puzzle, label)
    if pawns and (puzzle.blocks or puzzle.no_attack):
        rule, cause = (
            ("blocks", "a promoted pawn would join another block")
            if puzzle.blocks
            else ("no_attack", "a pawn in chess does not attack the square that it moves to")
        )
        remedy = f"say how it moves with pieces= (--piece {pawns[0]}=PIECE)"
        raise InputError(f"{rule} does not apply to pawns, since {cause}; {remedy}")
    if puzzle.blocks:
        _require_movable_blocks(puzzle, start, sides)
    for (x, y), (u, v) in puzzle.links if HOLE in start else ():
        for index in ((sides.height - 1 - b) * sides.width + a for a, b in ((x, y), (u, v))):
            if start[index] == HOLE:
                raise InputError(f"{_name(index, sides)} is a hole, but a link leads to or from it")
    if puzzle.no_attack and (clause := attack(puzzle, start, sides)):
        raise InputError(f"{clause}, which no_attack forbids")


def _require_movable_blocks(puzzle: "Puzzle", start: Position, sides: Shape) -> None:
    blocks = blocks_in(start)
    if len(blocks) >= _MOST_LABELS:
        raise InputError(f"{len(blocks)} blocks are past the limit of {_MOST_LABELS - 1}")
    for label, squares in blocks.items():
        piece, fault = piece_of(puzzle, label), None
        if piece.car and len(squares) == 1:
            remedy = f"if it is a wall, give wall= (--wall {label})"
            fault = f"is a car of one square, expected two or more in a line; {remedy}"
        elif piece.car and not length_axis(outline_of(squares, sides.width)):
            fault = "is a car that is bent or broken, expected squares side by side in one line"
        elif len(squares) > 1 and (piece.lame or piece.link):
            way = "move as a horse" if piece.lame else "follow links"
            fault = f"is a block of {len(squares)} squares, and only one square can {way}"
        if fault:
            raise InputError(f"{quote(label)} on {_name(squares[0], sides)} {fault}")


def _counts(labels: Sequence[str], have: Counter[str], want: Counter[str], goal: str) -> str:
    return ", ".join(f"{have[k]} of {quote(k)} ({goal} has {want[k]})" for k in labels[:4])


def _name(index: int, sides: Shape) -> str:
    return square_name((index % sides.width, sides.height - 1 - index // sides.width), sides.width)
