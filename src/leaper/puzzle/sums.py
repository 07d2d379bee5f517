"""Lower bounds that hold under any moves: a sum over the squares, divided by the most that one
counted move takes off it.

Such a sum is at most 0 at the goal, and no free move lowers it. How far a move can lower it is read
from the table of rewrites, so each bound is consistent whatever the moves are.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf
from operator import getitem
from typing import NamedTuple

from leaper.puzzle.goal import Goal
from leaper.puzzle.graph import UNREACHABLE
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.rewrites import RewriteTable

PieceCosts = Sequence[Sequence[int]]
"""What a piece adds to an estimate, by label and square."""

SquareCosts = tuple[tuple[int, ...], ...]
"""The same by square and label."""

DEAD = 3_000_000
"""The cost of a piece on a *dead square*, from which it can reach no square where it may end.

No sum of true distances is as large, and 256 such costs fit 32 bits.
"""

_MOST_GOALS = 16
"""With more goals than this, the table of rewrites is not gone through for each of them."""


class Sum(NamedTuple):
    """The sum of `costs[square][label]`, less `at_goal`. A move lowers it by at most `fall`."""

    costs: SquareCosts
    at_goal: int
    fall: int

    def bound(self, cells: Cells) -> float:
        """The fewest counted moves that can bring the sum down to what the goal has."""
        left: int = sum(map(getitem, self.costs, cells)) - self.at_goal
        if left <= 0:
            return 0
        return -(-left // self.fall) if self.fall and left < DEAD else inf


def with_dead_squares(rows: PieceCosts) -> list[list[int]]:
    """Rows of distances, with `DEAD` wherever there is no way."""
    return [[DEAD if cost == UNREACHABLE else cost for cost in row] for row in rows]


def of_labels(rows: PieceCosts, labels: set[int]) -> list[Sequence[int]]:
    """The costs of these labels, with 0 for all others."""
    return [row if label in labels else [0] * len(row) for label, row in enumerate(rows)]


def follows_tracked_pieces(layout: Layout) -> bool:
    """Whether the goal asks only for tracked pieces to be moved, so that no other sum helps."""
    facts = layout.facts
    named = (k for goal in layout.goal.options for k in layout.pieces.movable if goal.targets[k])
    return not facts.transient and facts.tracked.issuperset(named)


def sums_for(layout: Layout, goal: Goal, costs: PieceCosts) -> tuple[Sum, ...]:
    """The sums that bound the way to one goal. `costs` are 0 wherever a piece may end.

    They are the costs of the tracked pieces, those of all the pieces that the goal names, the
    number of squares that differ from the goal, and the `counts` that moves can change.
    """
    facts = layout.facts
    tracked = Sum(_by_square(of_labels(costs, facts.tracked)), 0, fall=1)
    if follows_tracked_pieces(layout):
        return (tracked,)
    sums = [tracked, *(each for each in counts(layout, goal) if each.fall)]
    if len(layout.goal.options) <= _MOST_GOALS:
        named = {k for kin in facts.kin[1:] if any(goal.targets[j] for j in kin) for k in kin}
        sums += _measured(layout, _by_square(of_labels(costs, named)), 0)
        sums += _measured(layout, _differences(layout, goal), 0)
    return tuple(each for each in dict.fromkeys(sums) if any(map(any, each.costs)))


def counts(layout: Layout, goal: Goal) -> Iterator[Sum]:
    """For each label, the pieces that must still be taken, and those that must still be added.

    The empty squares count as a label, which bounds the pieces of all labels together.
    """
    squares, labels = len(layout.squares), range(len(layout.counts))
    for label in labels:
        least = len(goal.targets[label])
        most = least + len(goal.open)
        if most < squares:
            own = (tuple([int(k == label) for k in labels]),) * squares
            yield from _measured(layout, own, most)
        if least:
            others = (tuple([int(k != label) for k in labels]),) * squares
            yield from _measured(layout, others, squares - least)


def _by_square(rows: PieceCosts) -> SquareCosts:
    return tuple(zip(*rows, strict=True))


def _differences(layout: Layout, goal: Goal) -> SquareCosts:
    """Costs of 1 for anything on a named square but what the goal has there."""
    named, labels = {*goal.named}, range(len(layout.counts))
    return tuple(
        tuple([int(square in named and label != wanted) for label in labels])
        for square, wanted in enumerate(goal.cells)
    )


def _measured(layout: Layout, costs: SquareCosts, at_goal: int) -> list[Sum]:
    """The sum of these costs, or nothing if a free move can lower it."""
    table = layout.rewrites
    if table.has_free_moves and _greatest_fall(table.free_moves, costs):
        return []
    return [Sum(costs, at_goal, _greatest_fall(table.counted_moves, costs))]


@lru_cache(maxsize=64)
def _greatest_fall(table: RewriteTable, costs: SquareCosts) -> int:
    """The most that one of the table's moves lowers the sum of these costs.

    A piece on a dead square is left out, since it can only move to another.
    """
    greatest = 0
    for change in changes_of(table):
        before = sum([costs[square][old] for square, old, _ in change])
        if before < DEAD:
            after = sum([costs[square][new] for square, _, new in change])
            greatest = max(greatest, before - after)
    for permutation in table.permutations:
        fall = 0
        for square, source in enumerate(permutation.sources):
            by_label = zip(costs[source], costs[square], strict=True)
            fall += max([old - new for old, new in by_label if old < DEAD])
        greatest = max(greatest, fall)
    return greatest


@lru_cache(maxsize=4)
def changes_of(table: RewriteTable) -> set[tuple[tuple[int, int, int], ...]]:
    """For each rewrite, the squares that it changes, each with its label before and after."""
    return {
        tuple([cell for cell in zip(*rewrite[:3], strict=True) if cell[1] != cell[2]])
        for rewrite in table
    }
