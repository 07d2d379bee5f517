"""A pattern: a puzzle with only some of its pieces, and how its table is indexed.

An entry's index is its row times the number of permutations, plus its permutation's rank. The row
ranks the set of squares that the pieces stand on, and then the region of free squares that holds
the empty one. The permutation is the pieces' labels, read along those squares.
"""

from collections.abc import Callable, Iterable
from math import comb
from typing import NamedTuple

from leaper.puzzle.graph import MoveGraph
from leaper.puzzle.layout import Layout
from leaper.puzzle.pieces import count_permutations
from leaper.puzzle.symmetry import motions

Group = tuple[int, ...]
"""The labels whose pieces a pattern keeps."""

_MOST_ROWS, _MOST_LINKED_ROWS = 2**31, 2**25
"""The most rows whose number fits 32 bits: alone, and beside the six other bits of a link."""

_SMALL_INDEX = 2**25
"""Regions that take more bytes than this must not take more than the entries do."""


class Pattern(NamedTuple):
    """Some of a puzzle's pieces on its board, for which one table holds the fewest moves.

    `targets` has each label's goal squares. `home` is in the empty square's goal region.

    A table has these parts, end to end:

        0            first rows   32 bits for each set of squares, and then the number of rows
        regions_at   regions      a byte for each set and square: which of the set's rows it is in
        entries_at   entries      a byte for each row and permutation: the fewest moves
        links_at     links        32 bits for each row, piece and move from that piece's square

    With no `home` the table ignores where the empty squares are, and has only the entries. Only
    patterns of distinct pieces have links. The link `row << 6 | i * pieces + j` says that the move
    leads to that row, and makes the `i`th piece along the board the `j`th.
    """

    graph: MoveGraph
    targets: tuple[tuple[int, ...], ...]
    home: int | None

    @property
    def squares(self) -> int:
        """How many squares the board has."""
        return len(self.graph.links)

    @property
    def copies(self) -> tuple[int, ...]:
        """How many pieces have each label."""
        return tuple(map(len, self.targets))

    @property
    def pieces(self) -> int:
        """How many pieces it keeps."""
        return sum(self.copies)

    @property
    def sets(self) -> int:
        """The ways to choose its pieces' squares."""
        return comb(self.squares, self.pieces)

    @property
    def permutations(self) -> int:
        """The ways to put its pieces on one set of squares."""
        return count_permutations(self.copies)

    @property
    def regions_at(self) -> int:
        """Where the regions begin in the table."""
        return 0 if self.home is None else 4 * (self.sets + 1)

    @property
    def entries_at(self) -> int:
        """Where the entries begin in the table."""
        return 0 if self.home is None else self.regions_at + self.sets * self.squares

    @property
    def row_links(self) -> int:
        """How many links a row has in the table: one for each piece and way, or none."""
        links = self.pieces * max(map(len, self.graph.links))
        regions = len(self.graph.components) + max(0, links - self.pieces)  # At the very most.
        distinct = self.home is not None and max(self.copies) == 1
        return links if distinct and self.sets * regions <= _MOST_LINKED_ROWS else 0

    def links_at(self, table: memoryview) -> int:
        """Where the links begin in the table, which is at a multiple of 4."""
        firsts = table[: self.regions_at].cast("i")
        rows = firsts[-1] if firsts else self.sets
        entries_end = self.entries_at + rows * self.permutations
        return -(-entries_end // 4) * 4

    @property
    def steps_a_row(self) -> float:
        """The work of building one row: each move is worked out, and then made by each entry."""
        moves = self.pieces * sum(map(len, self.graph.links)) / self.squares
        return moves * (self.permutations + 10 * min(self.permutations, 10))

    def indexer(self, table: memoryview) -> Callable[[Iterable[Iterable[int]], int], int]:
        """The function from each label's squares, and the empty one, to a place in `table`."""
        firsts = table[: self.regions_at].cast("i")
        regions = table[self.regions_at :]
        size, permutations, entries_at = self.squares, self.permutations, self.entries_at

        def index(squares: Iterable[Iterable[int]], empty: int) -> int:
            pieces = sorted([(s, label) for label, own in enumerate(squares) for s in own])
            row = sum([comb(square, j) for j, (square, _) in enumerate(pieces, 1)])
            if firsts:
                row = firsts[row] + regions[row * size + empty]
            labels = [label for _, label in pieces]
            return entries_at + row * permutations + rank_of(labels, permutations)

        return index


class Lookup(NamedTuple):
    """How a group reads a pattern's table, which may be for a turned or reflected board.

    `labels` are the group's, in the pattern's order. A square of the puzzle is `squares[square]`
    on the pattern's board.
    """

    pattern: Pattern
    labels: Group
    squares: tuple[int, ...]


def has_regions(layout: Layout, group: Group) -> bool:
    """Whether a group's table has regions. Many pieces cut a board into too many of them."""
    copies = [layout.counts[label] for label in group]
    squares = len(layout.squares)
    if layout.gaps != 1 or squares > 64 or sum(copies) > 8:
        return False
    largest = _MOST_ROWS if count_permutations(copies) >= squares else _SMALL_INDEX
    return comb(squares, sum(copies)) * squares < largest


def lookups(layout: Layout, groups: Iterable[Group]) -> list[Lookup]:
    """Each group's look-up. Groups that a motion of the board makes equal get equal patterns."""
    moves = motions(layout)
    return [_canonical(layout, group, moves) for group in groups]


def region_of(graph: MoveGraph, square: int, blocked: Iterable[int]) -> list[int]:
    """The squares that moves join to `square` without passing a `blocked` one."""
    region = [square]
    seen = {square, *blocked}
    for inside in region:
        region += (fresh := [other for other in graph.links[inside] if other not in seen])
        seen.update(fresh)
    return region


def _canonical(layout: Layout, group: Group, moves: list[tuple[int, ...]]) -> Lookup:
    """The look-up whose pattern is the least of the group's images under these motions."""
    targets = layout.goal.targets
    region = []
    if has_regions(layout, group):
        region = region_of(layout.graph, targets[0][0], (s for k in group for s in targets[k]))

    def moved(squares: tuple[int, ...]) -> Lookup:
        images = sorted((tuple(sorted(squares[s] for s in targets[k])), k) for k in group)
        home = min((squares[s] for s in region), default=None)
        own, labels = zip(*images, strict=True)
        return Lookup(Pattern(layout.graph, own, home), labels, squares)

    return min(map(moved, moves), key=lambda lookup: lookup.pattern[1:])


def rank_of(labels: list[int], permutations: int) -> int:
    """The lexicographic rank of this order of the labels, among all their `permutations`."""
    rank = 0
    left = sorted(labels)
    for label in labels:
        rank += permutations * left.index(label) // len(left)
        permutations = permutations * left.count(label) // len(left)
        left.remove(label)
    return rank
