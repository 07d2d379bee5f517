"""What `generate` was asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from leaper.puzzle.family import PuzzleFamily
from leaper.puzzle.layout import Cells
from leaper.runtime.context import Context

Draw = tuple[int, int]
"""A state with the first label to move, and its cost."""

_RANDOM_GOALS = 10_000


class Effort(NamedTuple):
    """How much each method of finding levels may take before the next is tried.

    These are amounts of work and not readings of a clock, so that a seed repeats.
    """

    search_moves: int = 200_000
    table_seconds: float = 5
    fruitless_walks: int = 200


@dataclass(frozen=True)
class LevelRequest:
    """`count` starts that cost from `least` to `most`."""

    family: PuzzleFamily
    least: int
    most: int
    count: int
    random: Random
    context: Context
    effort: Effort

    def random_cost(self) -> int:
        """One of the costs that were asked for, at random."""
        return self.least if self.least == self.most else self.random.randint(self.least, self.most)

    def goals(self) -> Iterator[Cells]:
        """Every legal position that fits the goal, once each. The first ones are random."""
        goal, packing = self.family.layout.goal, self.family.packing
        # Several goals take turns.
        options = islice(cycle(goal.options), min(goal.count, _RANDOM_GOALS))
        drawn = (each.filled(self.random.sample(each.spare, len(each.spare))) for each in options)
        seen = set()
        for cells in chain(drawn, goal.arrangements()):
            self.context.budget.check()
            if cells not in seen and packing.is_legal(packing.pack(cells)):
                seen.add(cells)
                yield cells
