"""`matching`: the cheapest way to give each piece a target of its own."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from math import inf
from typing import Any

from leaper.family.heuristic import Heuristic
from leaper.puzzle.accelerators import faster_matching
from leaper.puzzle.heuristics import distance
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.runtime.budget import Budget
from leaper.search.space import PlainHeuristic, afresh


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """Stronger than `distance` where labels repeat, since two pieces cannot share a target.

    A piece that an open goal does not name needs only to reach an open square. A block that the
    goal names is the only one with its label, so for blocks this comes to `distance`.
    """
    if layout.blocks:
        return distance.prepare(layout, budget)._replace(name="matching")

    def compiled() -> Any:
        from leaper.puzzle.compiled.matching import matching_heuristic

        return faster_matching(layout) or matching_heuristic(layout)

    return Heuristic("matching", lambda: plain_matching(layout), cache(compiled))


@lru_cache(maxsize=4)
def plain_matching(layout: Layout) -> PlainHeuristic:
    """The heuristic in plain Python."""
    packing = packing_of(layout)
    labels = sorted(layout.facts.tracked)
    alone = {k: bytes(byte == k for byte in range(256)) for k in labels}
    goals = layout.goal.options
    costs = [{label: layout.target_costs(label, goal) for label in labels} for goal in goals]

    @lru_cache(maxsize=2**15)  # A move changes one label's squares, so the others are known.
    def cost(goal: int, label: int, held: bytes) -> int:
        # By the triangle inequality, a piece that is on a target may as well keep it.
        targets = goals[goal].targets[label]
        pieces = [s for s, here in enumerate(held) if here and s not in targets]
        unfilled = [
            row for t, row in zip_longest(targets, costs[goal][label]) if t is None or not held[t]
        ]
        return _assignment([[row[s] for row in unfilled] for s in pieces])

    def of(state: int) -> int:
        cells = packing.cells(state)
        held = [(label, cells.translate(alone[label])) for label in labels]
        return min([sum([cost(goal, *each) for each in held]) for goal in range(len(goals))])

    return afresh(of)


def _assignment(costs: Sequence[Sequence[int]]) -> int:
    """The least total of one entry from each row and column (the Hungarian method)."""
    size = len(costs)
    holders, prices = [-1] * size, [0.0] * size
    for newcomer in range(size):
        slack, via, undone = [inf] * size, [-1] * size, list(range(size))
        row, column, base = newcomer, -1, 0.0
        while row >= 0:
            for other in undone:
                if (reduced := base + costs[row][other] - prices[other]) < slack[other]:
                    slack[other], via[other] = reduced, column
            undone.remove(column := min(undone, key=slack.__getitem__))
            row = holders[column]
            base = slack[column] - costs[row][column] + prices[column]
        prices = [price - max(0, slack[column] - s) for price, s in zip(prices, slack, strict=True)]
        while column >= 0:
            holders[column] = holders[via[column]] if via[column] >= 0 else newcomer
            column = via[column]
    return sum(costs[row][column] for column, row in enumerate(holders))
