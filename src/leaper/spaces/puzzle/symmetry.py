"""The turns and reflections of a board, with exchanges of labels, that change no cost."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from leaper.spaces.puzzle.layout import Cells, Layout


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


def symmetries(layout: Layout, *, turns: bool = True) -> list[Symmetry]:
    """Those that keep the goal and the rules, the identity first.

    A position and its image have the same cost and the same number of solutions. A lower bound
    that ignores whose turn it is may ask for more of them, with `turns=False`.
    """
    found = _taking(layout, layout.goal.cells, layout.goal.cells)
    return [s for s in found if not turns or all(s.labels[k] == k for k in layout.turns)]


def fixing(layout: Layout, start: Cells) -> list[Symmetry]:
    """Those that keep the start too, and so map each solution to another."""
    return [symmetry for symmetry in symmetries(layout) if symmetry.image(start) == start]


def exchanging(layout: Layout, start: Cells) -> Symmetry | None:
    """One that swaps the start and the goal, and so maps a solution played backwards to another."""
    if layout.goal.open or not is_reversible(layout):
        return None
    goal = layout.goal.cells
    return next((s for s in _taking(layout, start, goal) if s.image(goal) == start), None)


def is_reversible(layout: Layout) -> bool:
    """Whether the next move can always undo the last."""
    return not (layout.turns or any(kind.lame for kind in layout.kinds))


def _taking(layout: Layout, before: Cells, after: Cells) -> Iterator[Symmetry]:
    """The symmetries of the moves that take one position to another, where the goal is named."""
    named = layout.goal.named
    for squares in motions(layout):
        pairs = {(0, 0), *((before[square], after[squares[square]]) for square in named)}
        forced = dict(pairs)
        if len(forced) == len(pairs) and sorted(squares[square] for square in named) == named:
            fitting = (new for new in _renamings(layout, forced) if _keeps_rules(layout, new))
            if labels := next(fitting, None):
                yield Symmetry(squares, labels)


def _renamings(layout: Layout, forced: dict[int, int]) -> Iterator[tuple[int, ...]]:
    """Labels that the goal does not name stay or, in chess, all change colour with the others."""
    labels, codes = layout.pieces.labels, layout.pieces.codes
    for rename in (str, str.swapcase):
        yield tuple(forced.get(k, codes.get(rename(name), k)) for k, name in enumerate(labels))


@lru_cache(maxsize=16)
def motions(layout: Layout) -> list[tuple[int, ...]]:
    """Where each turn or reflection that fits the board takes the squares."""
    columns, rows = zip(*layout.squares, strict=True)
    left, right, bottom, top = min(columns), max(columns), min(rows), max(rows)
    found = []
    for swap, mirror, flip in product((False, True), repeat=3):
        offsets = (
            (right - x if mirror else x - left, top - y if flip else y - bottom)
            for x, y in layout.squares
        )
        moved = ((left + y, bottom + x) if swap else (left + x, bottom + y) for x, y in offsets)
        found.append(tuple(layout.number.get(square, -1) for square in moved))
    return [squares for squares in dict.fromkeys(found) if -1 not in squares]


def _keeps_rules(layout: Layout, renamed: Sequence[int]) -> bool:
    """Every piece moves alike in all directions, so only a renaming can change the rules."""
    copies, tables, sides = layout.pieces.copies, layout.tables, layout.sides
    pairs = list(enumerate(renamed))
    alike = all(copies[k] == copies[new] and tables[k] == tables[new] for k, new in pairs)
    allies_stay_so = len({(sides[k], sides[new]) for k, new in pairs}) == len(set(sides))
    return alike and len(set(renamed)) == len(renamed) and (allies_stay_so or not layout.no_attack)
