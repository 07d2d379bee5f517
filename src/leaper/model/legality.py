"""A puzzle's rules stated square by square, apart from the rewrites that searches read.

Replaying a solution relies on this alone, so a fault in the rewrites cannot pass for an answer.
A block may be named by any of its squares, and the whole block then moves by the same step.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from leaper.errors import quote
from leaper.model.barriers import divides, stops_step
from leaper.model.blocks import length_axis, outline_of
from leaper.model.board import shape
from leaper.model.pieces import Piece, parse_piece, squares_passed
from leaper.model.rules import PROMOTIONS, piece_of, side_of
from leaper.notation.cells import EMPTY, HOLE, Position, Shape
from leaper.notation.squares import Square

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
        if not sides.holds(square):
            return f"{sides.name(square)} is off the board"
        if position[sides.index_of(square)] == HOLE:
            return f"{sides.name(square)} is a hole"
    if (label := position[sides.index_of(source)]) == EMPTY:
        return f"there is no piece on {sides.name(source)}"
    piece = piece_of(puzzle, label)
    own = _places(puzzle, position, sides.index_of(source))

    def is_taken(square: Square) -> bool:
        index = sides.index_of(square)
        return position[index] != EMPTY and index not in own

    if source == target or is_taken(target):
        return f"{sides.name(target)} is not empty"
    if (stops := _stops(puzzle, piece, own, source, target)) is None:
        return f"{sides.name(source)} to {sides.name(target)} is no {piece.name} move"
    for x, y in (*stops, target):
        for u, v in map(sides.square_at, own):
            square = u + x - source[0], v + y - source[1]
            if not sides.holds(square):
                return f"{label} would leave the board"
            if is_taken(square):
                return f"{sides.name(square)} is in the way"
    if _meets_barrier(puzzle, piece, own, [source, *stops, target]):
        return f"a barrier is in the way from {sides.name(source)} to {sides.name(target)}"
    if piece.slider and _stops(puzzle, piece._replace(slider=False), own, source, target) is None:
        x, y = stops[-1] if stops else source
        beyond = 2 * target[0] - x, 2 * target[1] - y
        is_open = sides.holds(beyond) and not is_taken(beyond)
        if is_open and not stops_step(puzzle.barriers, target, beyond):
            return f"nothing stops the slider on {sides.name(target)}"
    choices = promotions(puzzle, label, target) if piece.pawn else ()
    if becomes and not choices:
        return "only a pawn that reaches its last row becomes another piece"
    if choices and becomes not in choices:
        found = f"not {quote(becomes)}" if becomes else f"written as ={choices[0]}"
        return f"on {sides.name(target)} the pawn must become {'/'.join(choices)}, {found}"
    if not puzzle.no_attack:
        return None
    return attack(puzzle, after_move(puzzle, position, source, target), sides, "would attack")


def attack(
    puzzle: "Puzzle", position: Sequence[str], sides: Shape, verb: str = "attacks"
) -> str | None:
    """A clause on a piece that attacks one of another side, if there is one."""
    pieces = [(sides.square_at(i), k) for i, k in enumerate(position) if k not in (EMPTY, HOLE)]
    for source, label in pieces:
        piece = piece_of(puzzle, label)
        side = side_of(puzzle, label)
        own = (sides.index_of(source),)
        for target, other in pieces:
            if side_of(puzzle, other) == side:
                continue
            stops = _stops(puzzle, piece, own, source, target)
            if stops is None or any(position[sides.index_of(s)] != EMPTY for s in stops):
                continue
            if not _meets_barrier(puzzle, piece, own, [source, *stops, target]):
                return f"{label} on {sides.name(source)} {verb} {other} on {sides.name(target)}"
    return None


def via(
    puzzle: "Puzzle", position: Position, source: Square, target: Square, becomes: str | None = None
) -> list[Square] | None:
    """The fewest squares on which a play stops between its ends; `None` if it is illegal."""
    sides = shape(puzzle.board)
    label = position[sides.index_of(source)]
    own = _places(puzzle, position, sides.index_of(source))
    free = [sides.square_at(i) for i, cell in enumerate(position) if cell == EMPTY or i in own]
    ways: dict[tuple[Square, str], list[Square]] = {(source, label): []}
    frontier = [(source, label, position)]
    for here, held, now in frontier:
        piece = piece_of(puzzle, held)
        for there in free:
            if _stops(puzzle, piece, own, here, there) is None:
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
    sides = shape(puzzle.board)
    own = _places(puzzle, position, sides.index_of(source))
    shift = sides.index_of(target) - sides.index_of(source)
    cells = list(position)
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


def _places(puzzle: "Puzzle", position: Sequence[str], index: int) -> tuple[int, ...]:
    """The indices of all the squares of the piece that is at `index`."""
    if not puzzle.blocks:
        return (index,)
    label = position[index]
    return tuple([i for i, cell in enumerate(position) if cell == label])


def _stops(
    puzzle: "Puzzle", piece: Piece, own: tuple[int, ...], source: Square, target: Square
) -> list[Square] | None:
    """Where a piece needs room between the ends of one move; `None` if it has no such move."""
    if piece.link and (source, target) in puzzle.links:
        return []
    if piece.pawn and target == (source[0], source[1] + piece.pawn):
        return []
    lane = length_axis(outline_of(own, puzzle._written.shape.width)) if piece.car else None
    stops = squares_passed(piece, source, target, lane)
    if stops is None and piece.slider:
        return squares_passed(parse_piece("rook"), source, target)
    return stops


def _meets_barrier(puzzle: "Puzzle", piece: Piece, own: tuple[int, ...], way: list[Square]) -> bool:
    """Whether a barrier stops the piece on `own` as it visits the squares of one move."""
    if not puzzle.barriers or (piece.link and (way[0], way[-1]) in puzzle.links):
        return False
    start_x, start_y = way[0]
    body = [puzzle._written.shape.square_at(index) for index in own]
    covered = [[(u + x - start_x, v + y - start_y) for u, v in body] for x, y in way]
    return any(
        divides(puzzle.barriers, then)
        or any(stops_step(puzzle.barriers, a, b) for a, b in zip(now, then, strict=True))
        for now, then in pairwise(covered)
    )
