"""Checking that a start suits a puzzle's goals and rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from leaper.errors import InputError, at, quote
from leaper.model.barriers import divides
from leaper.model.blocks import blocks_in, length_axis, outline_of
from leaper.model.drawn_checks import varying_cells
from leaper.model.legality import attack
from leaper.model.puzzle_text import WrittenPuzzle
from leaper.model.rules import (
    CHESS,
    PROMOTIONS,
    has_open_goal,
    pawns_in,
    piece_of,
    promotion_labels,
    require_label,
)
from leaper.notation.boards import Written
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, Shape, shaped

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle

_MOST_LABELS = 255


def checked_start(puzzle: "Puzzle", known: WrittenPuzzle, written: Written) -> Position:
    """The position, which must have each goal's shape, holes and pieces, and keep the rules."""
    sides = known.shape
    if (found := written.filling(sides)) != sides:
        one_over = written.flat and found.width == len(known.goals[0]) + 1
        numbered = one_over and written.cells[0].isdecimal()
        remedy = "; if its first number only counts the boards, remove it" if numbered else ""
        raise InputError(f"the board is {found}, expected {sides} like the goal{remedy}")
    start = shaped(written.cells, sides.width)
    pawns = pawns_in(puzzle, start)
    goals = known.goals_for(start)
    varying = varying_cells(puzzle)
    missed = []
    for index, goal in enumerate(goals):
        name = known.goal_name(index)
        is_open = ANY in goal and ANY not in start
        if HOLE in start or HOLE in goal:
            _require_same_holes(start, goal, name, is_open, sides)
        if puzzle.blocks:
            _require_same_blocks(start, goal, name, is_open, sides)
        if len(goals) > 1 and _is_missed_by_promotion(puzzle, start, goal, pawns):
            missed.append(index)
            if len(missed) < len(goals):
                continue
        if is_open or pawns:
            _require_named_pieces(start, goal, name, is_open, pawns, varying)
        elif sorted(start) != sorted(goal):
            have, want = Counter(start), Counter(goal)
            wrong = [k for k in have | want if have[k] != want[k] and k not in varying]
            if wrong:
                counts = _counts(wrong, have, want, name)
                raise InputError(f"the pieces differ from {name}'s: found {counts}")
    _require_rules(puzzle, start, sides)
    return start


def forbidden_goals(puzzle: "Puzzle") -> Iterator[str]:
    """A message for each goal that `no_attack` rules out."""
    known = puzzle._written
    for index, goal in enumerate(puzzle.goals if puzzle.no_attack else ()):
        is_open = ANY in goal and has_open_goal(puzzle)
        if not is_open and (clause := attack(puzzle, goal, known.shape)):
            yield f"in {known.goal_name(index)} {clause}, which no_attack forbids"


def _is_missed_by_promotion(
    puzzle: "Puzzle", start: Position, goal: Position, pawns: Sequence[str]
) -> bool:
    """Whether the start lacks a piece of this goal's only because a pawn became another one."""
    lacking = _lacking(start, goal, ANY in goal and ANY not in start, pawns)
    return bool(lacking) and promotion_labels(puzzle, start).issuperset(lacking)


def _require_same_holes(
    start: Position, goal: Position, name: str, is_open: bool, sides: Shape
) -> None:
    for index, (cell, wanted) in enumerate(zip(start, goal, strict=True)):
        if (cell == HOLE) != (wanted == HOLE) and not (is_open and wanted == ANY):
            raise InputError(
                f"{sides.name_at(index)} is a hole in only one of the start and {name}"
            )


def _require_same_blocks(
    start: Position, goal: Position, name: str, is_open: bool, sides: Shape
) -> None:
    have = blocks_in(start)
    named = [EMPTY if cell == ANY else cell for cell in goal] if is_open else goal
    for label, then in blocks_in(named).items():
        now = have.get(label, then)
        if outline_of(now, sides.width) != outline_of(then, sides.width):
            here, there = (" ".join(sides.name_at(i) for i in each[:6]) for each in (now, then))
            raise InputError(
                f"the block {quote(label)} is on {here}, and has another shape in {name}"
                f" ({there}); expected all of it there, and not turned"
            )


def _require_named_pieces(
    start: Position,
    goal: Position,
    name: str,
    is_open: bool,
    pawns: Sequence[str],
    varying: set[str],
) -> None:
    if lacking := [k for k in _lacking(start, goal, is_open, pawns) if k not in varying]:
        counts = _counts(lacking, Counter(start), Counter(goal), name)
        raise InputError(f"{name} names what the start lacks: found {counts}")


def _lacking(start: Position, goal: Position, is_open: bool, pawns: Sequence[str]) -> list[str]:
    """What the goal names, but neither the start has nor a pawn that is to spare can become."""
    have, want = Counter(start), Counter(cell for cell in goal if cell != ANY or not is_open)
    lacking = want - have
    for pawn in pawns:
        if sum(lacking[label] for label in PROMOTIONS[pawn]) <= have[pawn] - want[pawn]:
            for label in PROMOTIONS[pawn]:
                del lacking[label]
    return [*lacking]


def _require_rules(puzzle: "Puzzle", start: Position, sides: Shape) -> None:
    pawns = pawns_in(puzzle, start)
    if puzzle.turns or pawns:
        labels = {*start}.union(*(PROMOTIONS[pawn] for pawn in pawns))
        for label in puzzle.turns or ():  # A pawn that has a turn may have been promoted already.
            require_label("turns", label, labels | promotion_labels(puzzle, start))
        if pawns and len(labels) > _MOST_LABELS:
            raise InputError(f"with promotions, the labels are past the limit of {_MOST_LABELS}")
    if puzzle.piece == CHESS:
        for label, squares in blocks_in(start).items():
            with at(sides.name_at(squares[0])):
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
    for square in chain.from_iterable(puzzle.links) if HOLE in start else ():
        if start[sides.index_of(square)] == HOLE:
            raise InputError(f"{sides.name(square)} is a hole, but a link leads to or from it")
    if puzzle.no_attack and (clause := attack(puzzle, start, sides)):
        raise InputError(f"{clause}, which no_attack forbids")


def _require_movable_blocks(puzzle: "Puzzle", start: Position, sides: Shape) -> None:
    blocks = blocks_in(start)
    if len(blocks) >= _MOST_LABELS:
        raise InputError(f"{len(blocks)} blocks are past the limit of {_MOST_LABELS - 1}")
    for label, squares in blocks.items():
        piece = piece_of(puzzle, label)
        fault = None
        if piece.car and len(squares) == 1:
            remedy = f"if it is a wall, give wall= (--wall {label})"
            fault = f"is a car of one square, expected two or more in a line; {remedy}"
        elif piece.car and not length_axis(outline_of(squares, sides.width)):
            fault = "is a car that is bent or broken, expected squares side by side in one line"
        elif len(squares) > 1 and (piece.lame or piece.link or piece.slider):
            way = (
                "follow links" if piece.link else f"move as a {'horse' if piece.lame else 'slider'}"
            )
            fault = f"is a block of {len(squares)} squares, and only one square can {way}"
        elif divides(puzzle.barriers, [sides.square_at(index) for index in squares]):
            fault = "is a block that a barrier runs through"
        if fault:
            raise InputError(f"{quote(label)} on {sides.name_at(squares[0])} {fault}")


def _counts(labels: Sequence[str], have: Counter[str], want: Counter[str], goal: str) -> str:
    return ", ".join(f"{have[k]} of {quote(k)} ({goal} has {want[k]})" for k in labels[:4])
