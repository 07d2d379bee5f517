"""What stands on a puzzle's board, and the numbers that stand for its labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import factorial, prod

from leaper.model.blocks import ONE_SQUARE, Outline, blocks_in, is_upright, outline_of
from leaper.model.board import shape
from leaper.model.puzzle import Puzzle
from leaper.model.rules import piece_of
from leaper.notation.cells import EMPTY, HOLE, Position
from leaper.notation.squares import Square

Cells = bytes
"""A label's number for each square that is not a hole. 0 is empty."""

Covers = Sequence[tuple[int, ...] | None]
"""For each first square, all the squares that a piece covers; `None` where it does not fit."""


class Pieces:
    """Pieces of one square each. Labels are numbered from 1, in the order of a position.

    The numbering makes puzzles that differ only in the names of their labels equal. `counts` says
    how often the position has each label, so it is 0 for the `later` labels that only moves bring.
    """

    body = 0

    def __init__(self, position: Position, later: Sequence[str] = ()) -> None:
        present = (cell for cell in position if cell != HOLE)
        self.labels = list(dict.fromkeys([EMPTY, *present, *later]))
        if EMPTY not in position and len(self.labels) > 256:
            self.labels.remove(EMPTY)  # No move is possible, so only equality matters.
        self.codes = {label: code for code, label in enumerate(self.labels)}
        self.names = [[label] for label in self.labels]
        self.outlines: list[Outline] = [ONE_SQUARE] * len(self.labels)
        self.counts = [position.count(label) for label in self.labels]

    @property
    def movable(self) -> range:
        """The labels that stand for a piece, and not for an empty square or a block's body."""
        return range(1, self.body or len(self.labels))

    @cached_property
    def arrangements(self) -> int:
        """How many ways there are to put the labels on the squares, reachable or not."""
        return count_permutations(self.counts)

    def encode(self, position: Position) -> Cells:
        """The cells of a position."""
        return bytes([self.codes[cell] for cell in position if cell != HOLE])


class Blocks(Pieces):
    """Rigid pieces. A block's first square holds its number, and its others hold `body`.

    Blocks of one shape and piece, that neither a goal nor the turns name, share a number. `names`
    lists each number's labels as the start has them: row by row or, for upright bars, column by
    column, so that cars keep their labels. `labels` has the first of them.
    `body` is the last number, or 0 if every block is a single square.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        named = {*(puzzle.turns or ())}.union(*puzzle.goals)
        width = shape(puzzle.board).width
        sorts: dict[tuple[str, Outline, str], list[str]] = {}
        blocks = blocks_in(puzzle.start)
        for label, squares in blocks.items():
            outline = outline_of(squares, width)
            piece = piece_of(puzzle, label).name
            sorts.setdefault((label if label in named else "", outline, piece), []).append(label)
        for (_, outline, _), labels in sorts.items():
            if is_upright(outline):
                labels.sort(key=lambda label: blocks[label][0] % width)
        # In this order, starts with the same sorts of block share their compiled rewrites.
        order = sorted(sorts)
        self.names = [[EMPTY], *(sorts[sort] for sort in order)]
        self.outlines = [ONE_SQUARE, *(outline for _, outline, _ in order)]
        self.codes = {label: code for code, names in enumerate(self.names) for label in names}
        if any(len(outline) > 1 for outline in self.outlines):
            self.body = len(self.names)
            self.names.append([""])
            self.outlines.append(ONE_SQUARE)
        self.labels = [names[0] for names in self.names]
        counts = Counter(self.encode(puzzle.start))
        self.counts = [counts[code] for code in range(len(self.labels))]

    def encode(self, position: Position) -> Cells:
        first = dict(self.codes)
        return bytes([k != EMPTY and first.pop(k, self.body) for k in position if k != HOLE])


@lru_cache(maxsize=256)
def covers_of(squares: tuple[Square, ...], outline: Outline) -> Covers:
    """Where a piece of this shape fits among the squares, which are numbered in order."""
    number = {square: i for i, square in enumerate(squares)}
    found = (tuple([number.get((x + dx, y + dy), -1) for dx, dy in outline]) for x, y in squares)
    return [None if -1 in covered else covered for covered in found]


def count_permutations(counts: Iterable[int]) -> int:
    """The ways to line up things, of which so many at a time are alike."""
    counts = list(counts)
    return factorial(sum(counts)) // prod(map(factorial, counts))
