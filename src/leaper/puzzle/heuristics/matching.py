"""`matching`: the cheapest way to give each piece a target of its own."""

from functools import cache, lru_cache
from itertools import zip_longest
from math import inf
from typing import TYPE_CHECKING

from leaper.family.heuristic import Heuristic
from leaper.puzzle.accelerators import faster_matching
from leaper.puzzle.assignment import cheapest_assignment
from leaper.puzzle.heuristics import distance
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.sums import DEAD, follows_tracked_pieces, with_dead_squares
from leaper.runtime.budget import Budget
from leaper.search.space import PlainHeuristic, afresh

if TYPE_CHECKING:
    from leaper.jit.interface import KernelHeuristic


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """Stronger than `distance` where labels repeat, since two pieces cannot share a target.

    A piece that an open goal does not name needs only to reach an open square. A block that the
    goal names is the only one with its label, so for blocks this comes to `distance`. So it
    does where the alike pieces are not tracked, because several of them move at once.
    """
    is_idle = all(layout.counts[label] == 1 for label in layout.facts.tracked)
    if layout.blocks or (is_idle and not follows_tracked_pieces(layout)):
        return distance.prepare(layout, budget)._replace(name="matching")

    def compiled() -> "KernelHeuristic":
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
    costs = [
        {label: with_dead_squares(layout.target_costs(label, goal)) for label in labels}
        for goal in goals
    ]

    @lru_cache(maxsize=2**15)  # A move changes one label's squares, so the others are known.
    def cost(goal: int, label: int, held: bytes) -> int:
        # By the triangle inequality, a piece that is on a target may as well keep it.
        targets = goals[goal].targets[label]
        pieces = [s for s, here in enumerate(held) if here and s not in targets]
        unfilled = [
            row for t, row in zip_longest(targets, costs[goal][label]) if t is None or not held[t]
        ]
        return cheapest_assignment([[row[s] for row in unfilled] for s in pieces])

    def of(state: int) -> float:
        cells = packing.cells(state)
        held = [(label, cells.translate(alone[label])) for label in labels]
        h = min([sum([cost(goal, *each) for each in held]) for goal in range(len(goals))])
        return h if h < DEAD else inf

    return afresh(of)
