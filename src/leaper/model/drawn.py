"""Moves that users draw: pictures of a few squares before and after, and permutations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from leaper.model.barriers import divides
from leaper.model.board import shape
from leaper.notation.cells import ANY, HOLE

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle

METRICS = ("moves", "plays")
"""The metrics that name no move. Any other is the names of the counted moves, joined by commas."""

Rows = tuple[tuple[str, ...], ...]


class Cell(NamedTuple):
    """One square of a drawing, `dx` to the right of its bottom left corner and `dy` above it."""

    dx: int
    dy: int
    before: str
    after: str


class Drawing(NamedTuple):
    """A move as two pictures of one shape, with their rows from the top.

    `?` is a square that does not matter, and `#` a hole or a place off the board. If the drawing is
    `turned`, it also applies in every turn and reflection.
    """

    before: Rows
    after: Rows
    turned: bool = True

    def cells(self) -> list[Cell]:
        """The squares as they are drawn, in reading order, but for those with a `?`."""
        return [
            Cell(dx, len(self.before) - 1 - row, old, new)
            for row, (olds, news) in enumerate(zip(self.before, self.after, strict=True))
            for dx, (old, new) in enumerate(zip(olds, news, strict=True))
            if old != ANY
        ]

    def orientations(self) -> list[tuple[Cell, ...]]:
        """The cells in each distinct turn and reflection, beginning with those as drawn."""
        cells = self.cells()
        found = [_in_corner(cells)]
        for _ in range(2 if self.turned else 0):
            for _ in range(4):
                found.append(_in_corner(cells))
                cells = [Cell(dy, -dx, old, new) for dx, dy, old, new in cells]
            cells = [Cell(-dx, dy, old, new) for dx, dy, old, new in cells]
        return list(dict.fromkeys(found))


class Permutation(NamedTuple):
    """A move that rearranges the squares, whatever they hold.

    The squares that are no holes are numbered in reading order, and square `i` gets what was on
    square `sources[i]`.
    """

    sources: tuple[int, ...]


DrawnMove = Drawing | Permutation

Placement = tuple[tuple[int, str, str], ...]
"""A drawing laid on the board: each square's index, with what it holds before and after."""


def placements(puzzle: "Puzzle", drawing: Drawing) -> Iterator[Placement]:
    """Each way to lay the drawing on the board, given its holes and barriers.

    The squares with `?` or `#` are left out, and the others are in reading order.
    """
    sides = shape(puzzle.board)
    floor = {sides.square_at(i): i for i, cell in enumerate(puzzle.start) if cell != HOLE}
    for cells in drawing.orientations():
        inside = [cell for cell in cells if cell.before != HOLE]
        outside = [cell for cell in cells if cell.before == HOLE]
        for first_x, first_y in floor:
            x, y = first_x - inside[0].dx, first_y - inside[0].dy
            if any((x + cell.dx, y + cell.dy) not in floor for cell in inside):
                continue
            if any((x + cell.dx, y + cell.dy) in floor for cell in outside):
                continue
            covered = {(x + cell.dx, y + cell.dy): cell for cell in inside}
            if not divides(puzzle.barriers, covered):
                yield tuple((floor[at], cell.before, cell.after) for at, cell in covered.items())


def is_free(puzzle: "Puzzle", name: str | None) -> bool:
    """Whether the move with this name costs nothing. `None` stands for a piece's own moves."""
    return puzzle.metric not in METRICS and name not in puzzle.metric.split(",")


def free_moves(puzzle: "Puzzle") -> list[str]:
    """The names of the drawn moves that cost nothing. No permutation is among them."""
    return [name for name in puzzle.moves if is_free(puzzle, name)]


def drawings(puzzle: "Puzzle") -> dict[str, Drawing]:
    """The moves that are pictures, by name."""
    return {name: move for name, move in puzzle.moves.items() if isinstance(move, Drawing)}


def has_permutations(puzzle: "Puzzle") -> bool:
    """Whether any move is a permutation."""
    return any(isinstance(move, Permutation) for move in puzzle.moves.values())


def _in_corner(cells: list[Cell]) -> tuple[Cell, ...]:
    """The cells in reading order, shifted so that the least `dx` and the least `dy` are 0."""
    left = min(cell.dx for cell in cells)
    bottom = min(cell.dy for cell in cells)
    shifted = (Cell(dx - left, dy - bottom, old, new) for dx, dy, old, new in cells)
    return tuple(sorted(shifted, key=lambda cell: (-cell.dy, cell.dx)))
