"""A puzzle as data: a move graph, numbered labels and a goal. Nothing here depends on a start."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import factorial, prod

from leaper.model.board import shape
from leaper.model.pieces import parse_piece
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.text import EMPTY, HOLE, Position

Cells = bytes
"""A label's number for each square that is not a hole. 0 is empty."""

UNREACHABLE = 10_000
"""The distance between squares that no moves connect."""


class Layout:
    """Squares are numbered from the top left, skipping holes; labels from 1, in the goal's order.

    The numbering makes puzzles that differ only in the names of their labels equal.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.shape = shape(puzzle.board)
        self.piece = puzzle.piece
        self.position = puzzle.goal
        self.squares = [square for square, cell in puzzle.cells(puzzle.goal) if cell != HOLE]
        self.number = {square: i for i, square in enumerate(self.squares)}
        self.labels = list(dict.fromkeys([EMPTY, *(cell for cell in puzzle.goal if cell != HOLE)]))
        if EMPTY not in puzzle.goal and len(self.labels) > 256:
            self.labels.remove(EMPTY)  # No move is possible, so only equality matters.
        self.codes = {label: code for code, label in enumerate(self.labels)}
        self.goal = self.encode(puzzle.goal)
        self.copies = [self.goal.count(code) for code in range(len(self.labels))]
        self.empties = puzzle.goal.count(EMPTY)
        self.turns = tuple(self.codes[label] for label in puzzle.turns or ())
        steps = parse_piece(puzzle.piece).steps
        self.links = [
            tuple(
                sorted(self.number[s] for dx, dy in steps if (s := (x + dx, y + dy)) in self.number)
            )
            for x, y in self.squares
        ]

    def encode(self, position: Position) -> Cells:
        """The cells of a position."""
        return bytes([self.codes[cell] for cell in position if cell != HOLE])

    def decode(self, cells: Sequence[int]) -> Position:
        """The position, holes included, that the cells stand for."""
        labels = map(self.labels.__getitem__, cells)
        if len(cells) == len(self.position):
            return tuple(labels)
        return tuple(HOLE if cell == HOLE else next(labels) for cell in self.position)

    @property
    def phases(self) -> int:
        """How many values whose turn it is can take."""
        return len(self.turns) or 1

    @cached_property
    def arrangements(self) -> int:
        """How many ways there are to place the pieces, reachable or not."""
        return factorial(len(self.goal)) // prod(map(factorial, Counter(self.goal).values()))

    @cached_property
    def targets(self) -> list[list[int]]:
        """Each label's squares in the goal."""
        return [
            [s for s, cell in enumerate(self.goal) if cell == k] for k in range(len(self.labels))
        ]

    @cached_property
    def apart(self) -> list[list[int]]:
        """`apart[a][b]` is the fewest moves from square `a` to `b` on the otherwise empty board."""
        return [self._spread(square) for square in range(len(self.squares))]

    @cached_property
    def components(self) -> list[list[int]]:
        """The sets of squares that moves connect."""
        first = [next(b for b, far in enumerate(row) if far < UNREACHABLE) for row in self.apart]
        return [[a for a, b in enumerate(first) if b == root] for root in sorted(set(first))]

    @cached_property
    def colours(self) -> list[int | None]:
        """A colour, 0 or 1, that every move changes; `None` in a component with an odd cycle."""
        colours: list[int | None] = [None] * len(self.squares)
        for component in self.components:
            depth = self.apart[component[0]]
            if all((depth[a] + depth[b]) % 2 for a in component for b in self.links[a]):
                for square in component:
                    colours[square] = depth[square] % 2
        return colours

    def parity(self, cells: Cells) -> int | None:
        """The length of every solution modulo 2, where the move graph fixes it."""
        if None in self.colours:
            return None
        pairs = zip(self.colours, cells, self.goal, strict=True)
        return sum(bool(now) != bool(then) for colour, now, then in pairs if colour) % 2

    def _spread(self, source: int) -> list[int]:
        far = [UNREACHABLE] * len(self.squares)
        far[source] = 0
        queue = [source]
        for square in queue:
            for other in self.links[square]:
                if far[other] == UNREACHABLE:
                    far[other] = far[square] + 1
                    queue.append(other)
        return far


def layout_of(puzzle: Puzzle) -> Layout:
    """The layout, which is one object for all puzzles that differ only in their start."""
    return _shared(with_start(puzzle, puzzle.goal))


@lru_cache(maxsize=64)
def _shared(puzzle: Puzzle) -> Layout:
    return Layout(puzzle)
