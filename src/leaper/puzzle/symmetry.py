"""The turns and reflections of a board, with exchanges of labels, that change no cost."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from leaper.puzzle.facts import effects
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.rewrites import Rewrite, RewriteTable, Section

LabelledSquares = dict[int, int]
"""The labels on some of the squares."""


class Symmetry(NamedTuple):
    """Takes a piece on square `s` to `squares[s]`, and renames label `k` to `labels[k]`."""

    squares: tuple[int, ...]
    labels: tuple[int, ...]

    def image(self, cells: Sequence[int]) -> Cells:
        """What becomes of a position."""
        moved = bytearray(len(cells))
        for square, label in zip(self.squares, cells, strict=True):
            moved[square] = self.labels[label]
        return bytes(moved)

    def rewrite_image(self, rewrite: Rewrite) -> Rewrite:
        """What becomes of a rewrite. `OWN` and `BODY`, which are negative, stay as they are."""
        return Rewrite(
            squares=tuple([self.squares[square] for square in rewrite.squares]),
            before=tuple([k if k < 0 else self.labels[k] for k in rewrite.before]),
            after=tuple([k if k < 0 else self.labels[k] for k in rewrite.after]),
            occupied=tuple([self.squares[square] for square in rewrite.occupied]),
        )


def symmetries(layout: Layout, *, turns: bool = True) -> list[Symmetry]:
    """The symmetries that keep the goals and the rules, the identity first.

    A position and its image have the same cost and the same number of solutions. A lower bound
    that ignores whose turn it is may ask for more of them, with `turns=False`.
    """
    goals = [{s: goal.cells[s] for s in goal.named} for goal in layout.goal.options]
    found = dict.fromkeys(s for goal in goals for s in _taking(layout, goals[0], goal))
    return [
        symmetry
        for symmetry in found
        if not turns or all(symmetry.labels[k] == k for k in layout.turns)
        if all(_moved(symmetry, goal) in goals for goal in goals[1:])
    ]


def fixing(layout: Layout, start: Cells) -> list[Symmetry]:
    """The symmetries that keep the start too, and so map each solution to another."""
    return [symmetry for symmetry in symmetries(layout) if symmetry.image(start) == start]


def exchanging(layout: Layout, start: Cells) -> Symmetry | None:
    """A symmetry that swaps the start and the goal, and so maps a reversed solution to another."""
    if layout.goal.open or not layout.is_reversible:
        return None
    goal = layout.goal.cells
    found = _taking(layout, dict(enumerate(start)), dict(enumerate(goal)))
    return next((symmetry for symmetry in found if symmetry.image(goal) == start), None)


def _taking(layout: Layout, before: LabelledSquares, after: LabelledSquares) -> Iterator[Symmetry]:
    """The symmetries of the moves that take some labelled squares to others."""
    for squares in motions(layout):
        if {squares[square] for square in before} == after.keys():
            pairs = {(0, 0), *((label, after[squares[s]]) for s, label in before.items())}
            if len(forced := dict(pairs)) == len(pairs):
                candidates = (Symmetry(squares, new) for new in _renamings(layout, forced))
                yield from islice((s for s in candidates if _keeps_rules(layout, s)), 1)


def _moved(symmetry: Symmetry, named: LabelledSquares) -> LabelledSquares:
    return {symmetry.squares[s]: symmetry.labels[label] for s, label in named.items()}


def _renamings(layout: Layout, forced: dict[int, int]) -> Iterator[tuple[int, ...]]:
    """The ways to rename every label, given the `forced` new names of some.

    The others either stay as they are or, as in chess, all change colour.
    """
    labels, codes = layout.pieces.labels, layout.pieces.codes
    for rename in (str, str.swapcase):
        yield tuple(forced.get(k, codes.get(rename(name), k)) for k, name in enumerate(labels))


@lru_cache(maxsize=16)
def motions(layout: Layout) -> list[tuple[int, ...]]:
    """Where each turn or reflection that fits the board and its move graph takes the squares.

    A block's first square would not stay its first, so larger blocks allow only the identity.
    """
    found = board_motions(layout)[: 1 if layout.pieces.body else None]
    links = {(a, b) for a, targets in enumerate(layout.graph.links) for b in targets}
    return [new for new in found if all((new[a], new[b]) in links for a, b in links)]


def board_motions(layout: Layout) -> list[tuple[int, ...]]:
    """Where each turn or reflection that fits the board takes the squares, the identity first."""
    columns, rows = zip(*layout.squares, strict=True)
    left = min(columns)
    right = max(columns)
    bottom = min(rows)
    top = max(rows)
    found = []
    for swap, mirror, flip in product((False, True), repeat=3):
        offsets = (
            (right - x if mirror else x - left, top - y if flip else y - bottom)
            for x, y in layout.squares
        )
        moved = ((left + y, bottom + x) if swap else (left + x, bottom + y) for x, y in offsets)
        found.append(tuple(layout.number.get(square, -1) for square in moved))
    return [squares for squares in dict.fromkeys(found) if -1 not in squares]


def _keeps_rules(layout: Layout, symmetry: Symmetry) -> bool:
    """Whether each label's image has the same number, shape, allies and moves."""
    sides = layout.sides
    pairs = list(enumerate(symmetry.labels))
    sorts = list(zip(layout.counts, layout.pieces.outlines, strict=True))
    if len(set(symmetry.labels)) < len(pairs) or any(sorts[k] != sorts[new] for k, new in pairs):
        return False
    splits_a_side = len({(sides[k], sides[new]) for k, new in pairs}) > len(set(sides))
    if layout.forbids_positions and splits_a_side:
        return False
    # All that matters in pebble motion is the graph, which each of the `motions` keeps.
    return layout.is_pebble_motion or _keeps_table(layout.stated, symmetry)


def _keeps_table(table: RewriteTable, symmetry: Symmetry) -> bool:
    """Whether the image of each label's rewrites are those of the label's image."""
    if all(numbers == tuple(range(len(numbers))) for numbers in symmetry):
        return True
    if table.names:  # A drawing and its image may be filed under different labels.
        return all(_keeps_moves(part, symmetry) for part in (table.counted_moves, table.free_moves))
    pairs = {(table.sections[k], table.sections[new]) for k, new in enumerate(symmetry.labels)}
    return all(_maps_onto(section, image, symmetry) for section, image in pairs)


def _keeps_moves(table: RewriteTable, symmetry: Symmetry) -> bool:
    """Whether the images of a table's rewrites and permutations are all in the table."""
    new = symmetry.squares
    arcs = {frozenset(enumerate(each.sources)) for each in table.permutations}
    if arcs != {frozenset((new[a], new[b]) for a, b in pairs) for pairs in arcs}:
        return False
    return effects(map(symmetry.rewrite_image, table)) == effects(table)


@lru_cache(maxsize=256)
def _maps_onto(section: Section, image: Section, symmetry: Symmetry) -> bool:
    return effects(map(symmetry.rewrite_image, section)) == effects(image)
