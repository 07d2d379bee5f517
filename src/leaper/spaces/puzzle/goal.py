"""What stands on a puzzle's board, and where it must end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from math import factorial, prod

from leaper.notation.cells import ANY, EMPTY, HOLE, Position

Cells = bytes
"""A label's number for each square that is not a hole. 0 is empty."""

MAX_LISTED_GOALS = 10_000
"""Past this many positions that fit the goal, nothing searches back from a list of them."""


class Pieces:
    """What stands on the board. Labels are numbered from 1, in the order of a position.

    The numbering makes puzzles that differ only in the names of their labels equal.
    """

    def __init__(self, position: Position) -> None:
        self.labels = list(dict.fromkeys([EMPTY, *(cell for cell in position if cell != HOLE)]))
        if EMPTY not in position and len(self.labels) > 256:
            self.labels.remove(EMPTY)  # No move is possible, so only equality matters.
        self.codes = {label: code for code, label in enumerate(self.labels)}
        self.copies = [position.count(label) for label in self.labels]
        self.empties = position.count(EMPTY)

    @cached_property
    def arrangements(self) -> int:
        """How many ways there are to place the pieces, reachable or not."""
        return _orders(self.copies)

    def encode(self, position: Position) -> Cells:
        """The cells of a position."""
        return bytes([self.codes[cell] for cell in position if cell != HOLE])


class Goal:
    """Where the pieces must end. `position` is as the user wrote it, and `cells` fits it.

    `targets` has the squares that name each label. The `spare` pieces and empty squares may end
    on the `open` squares in any order, which makes `count` goal positions.
    """

    def __init__(self, position: Position, example: Position, pieces: Pieces) -> None:
        self.position, self.cells = position, pieces.encode(example)
        written = [cell for cell in position if cell != HOLE]
        unnamed = [s for s, cell in enumerate(written) if cell == ANY and ANY not in pieces.codes]
        self.open = unnamed if len({self.cells[square] for square in unnamed}) > 1 else []
        self.spare = [self.cells[square] for square in self.open]
        self.count = _orders(Counter(self.spare).values())
        self.named = sorted({*range(len(written))} - {*self.open})
        self.targets: list[list[int]] = [[] for _ in pieces.labels]
        for square in self.named:
            self.targets[self.cells[square]].append(square)

    @property
    def is_listed(self) -> bool:
        """Whether few enough positions fit it for a search to start from them all."""
        return self.count <= MAX_LISTED_GOALS

    def ends(self, label: int) -> list[int]:
        """The squares on which a piece with this label may end."""
        return self.targets[label] + (self.open if label in self.spare else [])

    def fits(self, cells: Cells) -> bool:
        """Whether every named square holds what it should."""
        return all(cells[square] == self.cells[square] for square in self.named)

    def filled(self, spare: Iterable[int]) -> Cells:
        """The goal position that has the `spare` labels on the open squares in this order."""
        cells = bytearray(self.cells)
        for square, label in zip(self.open, spare, strict=True):
            cells[square] = label
        return bytes(cells)

    def arrangements(self) -> Iterator[Cells]:
        """Every position that fits, whether or not it keeps `no_attack`."""
        return _place(bytearray(self.cells), self.open, sorted(Counter(self.spare).items()))


def completed(goal: Position, start: Position) -> Position:
    """The goal with what it does not name of the start's, in sorted order, in place of each `?`."""
    spare = iter(sorted((Counter(start) - Counter(goal)).elements()))
    return tuple(next(spare) if cell == ANY else cell for cell in goal)


def _place(cells: bytearray, free: Sequence[int], left: list[tuple[int, int]]) -> Iterator[Cells]:
    if not left:
        yield bytes(cells)
        return
    label, copies = left[0]
    for chosen in combinations(free, copies):
        for square in chosen:
            cells[square] = label
        yield from _place(cells, [square for square in free if square not in chosen], left[1:])


def _orders(copies: Iterable[int]) -> int:
    copies = list(copies)
    return factorial(sum(copies)) // prod(map(factorial, copies))
