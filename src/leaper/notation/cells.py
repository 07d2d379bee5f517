"""What a square can hold, and the positions made of such cells."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from leaper.notation.squares import Square, square_name

EMPTY = "."
HOLE = "#"
ANY = "?"
EMPTY_MARKS = frozenset(".*_")

Position = tuple[str, ...]


class Shape(NamedTuple):
    """The sides of a rectangle, whose squares have indices in reading order. It prints as `4x3`."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def holds(self, square: Square) -> bool:
        """Whether the square lies inside the rectangle."""
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def index_of(self, square: Square) -> int:
        """The index of a square inside the rectangle."""
        return (self.height - 1 - square[1]) * self.width + square[0]

    def square_at(self, index: int) -> Square:
        """The square with this index."""
        return index % self.width, self.height - 1 - index // self.width

    def name(self, square: Square) -> str:
        """What messages call a square."""
        return square_name(square, self.width)

    def name_at(self, index: int) -> str:
        """What messages call the square with this index."""
        return self.name(self.square_at(index))


class Shaped(tuple[str, ...]):
    """A position that knows how long its rows are, and is otherwise a plain tuple."""

    __slots__ = ()
    width: int

    def __reduce__(self) -> tuple[object, ...]:
        return shaped, (tuple(self), self.width)


def is_numbered(cells: Sequence[str]) -> bool:
    """Whether the cells are one empty square, and tiles that count from 1."""
    return {*cells} == {EMPTY, *map(str, range(1, len(cells)))}


def shaped(cells: Iterable[str], width: int) -> Position:
    """The cells as a position that `Puzzle` reads back in rows of `width`."""
    return _with_width(width)(cells)


@cache
def _with_width(width: int) -> type[Shaped]:
    """A class holds the width, so that millions of positions take no more room than tuples."""
    return type("Shaped", (Shaped,), {"__slots__": (), "width": width})
