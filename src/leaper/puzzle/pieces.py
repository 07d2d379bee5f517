"""What stands on a puzzle's board, and the numbers that stand for its labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import factorial, prod

from leaper.model.blocks import ONE_SQUARE, Outline, blocks_in, is_upright, outline_of
from leaper.model.board import shape
from leaper.model.puzzle import Puzzle
from leaper.model.rules import piece_of
from leaper.notation.cells import EMPTY, HOLE, Position

Cells = bytes
"""A label's number for each square that is not a hole. 0 is empty."""


class Pieces:
    """Pieces of one square each. Labels are numbered from 1, in the order of a position.

    The numbering makes puzzles that differ only in the names of their labels equal. `copies` counts
    each label at the start, so it is 0 for those `promoted` labels that the position lacks. The
    pieces are `ranked` if every arrangement of those copies is a position, and there is no other.
    """

    body = 0

    def __init__(self, position: Position, promoted: Sequence[str] = ()) -> None:
        self.ranked = not promoted
        present = (cell for cell in position if cell != HOLE)
        self.labels = list(dict.fromkeys([EMPTY, *present, *promoted]))
        if EMPTY not in position and len(self.labels) > 256:
            self.labels.remove(EMPTY)  # No move is possible, so only equality matters.
        self.codes = {label: code for code, label in enumerate(self.labels)}
        self.names = [[label] for label in self.labels]
        self.outlines: list[Outline] = [ONE_SQUARE] * len(self.labels)
        self.copies = [position.count(label) for label in self.labels]
        self.empties = position.count(EMPTY)

    @cached_property
    def arrangements(self) -> int:
        """How many ways there are to put the labels on the squares, reachable or not."""
        return permutations(self.copies)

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

    ranked = False

    def __init__(self, puzzle: Puzzle) -> None:
        named, width = {*(puzzle.turns or ())}.union(*puzzle.goals), shape(puzzle.board).width
        sorts: dict[tuple[str, Outline, str], list[str]] = {}
        blocks = blocks_in(puzzle.start)
        for label, squares in blocks.items():
            outline, piece = outline_of(squares, width), piece_of(puzzle, label).name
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
        self.copies = [counts[code] for code in range(len(self.labels))]
        self.empties = counts[0]

    def encode(self, position: Position) -> Cells:
        first = dict(self.codes)
        return bytes([k != EMPTY and first.pop(k, self.body) for k in position if k != HOLE])


def permutations(copies: Iterable[int]) -> int:
    """The ways to line up things, of which so many at a time are alike."""
    copies = list(copies)
    return factorial(sum(copies)) // prod(map(factorial, copies))
