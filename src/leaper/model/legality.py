"""A puzzle's rules stated square by square, apart from the rewrites that searches read.

Replaying a solution relies on this alone, so a fault in the rewrites cannot pass for an answer.
A block may be named by any of its squares, and the whole block then moves by the same step.
"""

from collections.abc import Sequence
from math import gcd
from typing import TYPE_CHECKING

from leaper.errors import quote
from leaper.model.blocks import length_axis, outline_of
from leaper.model.board import shape
from leaper.model.pieces import Piece, leg
from leaper.model.rules import PROMOTIONS, piece_of, side_of
from leaper.notation.cells import EMPTY, HOLE, Position, Shape
from leaper.notation.squares import Square, square_name

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle


def objection(
    puzzle: "Puzzle",
    position: Sequence[str],
    source: Square,
    target: Square,
    becomes: str | None = None,
) -> str | None:
    """Why one move is illegal, whoever's turn it is, or `None`. A pawn `becomes` a label."""
    sides = shape(puzzle.board)
    for square in (source, target):
        if (cell := _cell_at(position, square, sides)) in (HOLE, None):
            return f"{_name(square, sides)} is {'a hole' if cell else 'off the board'}"
    if (label := position[_index(source, sides)]) == EMPTY:
        return f"there is no piece on {_name(source, sides)}"
    piece, own = piece_of(puzzle, label), _places(puzzle, position, source, sides)
    if cell != EMPTY and (source == target or _index(target, sides) not in own):
        return f"{_name(target, sides)} is not empty"
    if (stops := _stops(puzzle, piece, own, source, target, sides)) is None:
        return f"{_name(source, sides)} to {_name(target, sides)} is no {piece.name} move"
    for x, y in (*stops, target):
        for u, v in (_square(index, sides) for index in own):
            square = u + x - source[0], v + y - source[1]
            if (cell := _cell_at(position, square, sides)) is None:
                return f"{label} would leave the board"
            if cell != EMPTY and _index(square, sides) not in own:
                return f"{_name(square, sides)} is in the way"
    choices = promotions(puzzle, label, target) if piece.pawn else ()
    if becomes and not choices:
        return "only a pawn that reaches its last row becomes another piece"
    if choices and becomes not in choices:
        found = f"not {quote(becomes)}" if becomes else f"written as ={choices[0]}"
        return f"on {_name(target, sides)} the pawn must become {'/'.join(choices)}, {found}"
    if not puzzle.no_attack:
        return None
    return attack(puzzle, after_move(puzzle, position, source, target), sides, "would attack")


def attack(
    puzzle: "Puzzle", position: Sequence[str], sides: Shape, verb: str = "attacks"
) -> str | None:
    """A clause on a piece that attacks one of another side, if there is one."""
    pieces = [(_square(i, sides), k) for i, k in enumerate(position) if k not in (EMPTY, HOLE)]
    for source, label in pieces:
        piece, side, own = piece_of(puzzle, label), side_of(puzzle, label), (_index(source, sides),)
        for target, other in pieces:
            if side_of(puzzle, other) == side:
                continue
            stops = _stops(puzzle, piece, own, source, target, sides)
            if stops is not None and all(position[_index(s, sides)] == EMPTY for s in stops):
                return f"{label} on {_name(source, sides)} {verb} {other} on {_name(target, sides)}"
    return None


def via(
    puzzle: "Puzzle", position: Position, source: Square, target: Square, becomes: str | None = None
) -> list[Square] | None:
    """The fewest squares on which a play stops between its ends; `None` if it is illegal."""
    sides = shape(puzzle.board)
    label, own = position[_index(source, sides)], _places(puzzle, position, source, sides)
    free = [_square(i, sides) for i, cell in enumerate(position) if cell == EMPTY or i in own]
    ways: dict[tuple[Square, str], list[Square]] = {(source, label): []}
    frontier = [(source, label, position)]
    for here, held, now in frontier:
        piece = piece_of(puzzle, held)
        for there in free:
            if _stops(puzzle, piece, own, here, there, sides) is None:
                continue
            for new in promotions(puzzle, held, there) or (None,):
                if (there, new or held) in ways or objection(puzzle, now, here, there, new):
                    continue
                if (there, new or held) == (target, becomes or label):
                    return ways[here, held]
                ways[there, new or held] = [*ways[here, held], there]
                frontier.append((there, new or held, after_move(puzzle, now, here, there, new)))
    return None


def after_move(
    puzzle: "Puzzle",
    position: Sequence[str],
    source: Square,
    target: Square,
    becomes: str | None = None,
) -> Position:
    """The position after a legal move or play."""
    sides, cells = shape(puzzle.board), list(position)
    own, shift = (
        _places(puzzle, position, source, sides),
        _index(target, sides) - _index(source, sides),
    )
    for index in own:
        cells[index] = EMPTY
    for index in own:
        cells[index + shift] = becomes or position[index]
    return tuple(cells)


def promotions(puzzle: "Puzzle", label: str, target: Square) -> tuple[str, ...]:
    """The labels of which a piece must take one on `target`; none but for a pawn's last row."""
    if not (forwards := piece_of(puzzle, label).pawn):
        return ()
    last_row = shape(puzzle.board).height - 1 if forwards > 0 else 0
    return PROMOTIONS[label] if target[1] == last_row else ()


def _cell_at(position: Sequence[str], square: Square, sides: Shape) -> str | None:
    """What the position has on a square; `None` if that is off the board."""
    x, y = square
    on_board = 0 <= x < sides.width and 0 <= y < sides.height
    return position[(sides.height - 1 - y) * sides.width + x] if on_board else None


def _places(
    puzzle: "Puzzle", position: Sequence[str], square: Square, sides: Shape
) -> tuple[int, ...]:
    """The indices of all the squares of the piece on `square`."""
    index = _index(square, sides)
    if not puzzle.blocks:
        return (index,)
    label = position[index]
    return tuple([i for i, cell in enumerate(position) if cell == label])


def _stops(
    puzzle: "Puzzle",
    piece: Piece,
    own: tuple[int, ...],
    source: Square,
    target: Square,
    sides: Shape,
) -> list[Square] | None:
    """Where a piece needs room between the ends of one move; `None` if it has no such move."""
    x, y = source
    step = dx, dy = target[0] - x, target[1] - y
    if (piece.link and (source, target) in puzzle.links) or (dy and step == (0, piece.pawn)):
        return []
    if step in piece.lame:
        return [(x + leg(step)[0], y + leg(step)[1])]
    if step in piece.steps:
        return []
    if not (times := gcd(dx, dy)):
        return None
    u, v = dx // times, dy // times
    along = piece.car and length_axis(outline_of(own, sides.width)) in ((u, v), (-u, -v))
    if not along and (u, v) not in piece.rides:
        return None
    return [(x + u * i, y + v * i) for i in range(1, times)]


def _index(square: Square, sides: Shape) -> int:
    return (sides.height - 1 - square[1]) * sides.width + square[0]


def _square(index: int, sides: Shape) -> Square:
    return index % sides.width, sides.height - 1 - index // sides.width


def _name(square: Square, sides: Shape) -> str:
    return square_name(square, sides.width)
