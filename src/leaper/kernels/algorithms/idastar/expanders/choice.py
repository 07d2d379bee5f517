"""The fastest expander for a search, with as much duplicate pruning as its size repays."""

from functools import lru_cache

from leaper.kernels.algorithms.idastar import duplicates
from leaper.kernels.algorithms.idastar.duplicates import EVERYTHING, Automaton, Links, Transitions
from leaper.kernels.algorithms.idastar.expanders import Expansion, tile_tables, two_labels
from leaper.kernels.algorithms.idastar.expanders.costs import by_costs
from leaper.kernels.algorithms.idastar.expanders.general import general
from leaper.kernels.heuristics.costs import CostHeuristic
from leaper.kernels.heuristics.patterns import PatternHeuristic
from leaper.kernels.interface import KernelHeuristic, KernelSpace
from leaper.runtime.budget import Budget
from leaper.runtime.context import Steps

_LESSONS = {10**5: 20_000, 10**6: 100_000, 2 * 10**7: 400_000, 2 * 10**8: 1_000_000}
"""After so many nodes, so many of the empty square's walks are worth searching for duplicates."""

_PATTERN_NODES = 10
"""A node under patterns counts as this many, since it takes longer and the tables took long."""

_MOST_CELLS, _BYTES_A_CELL = 2**25, 10
"""Each of those walks has a board, so large boards get fewer."""

_MOST_COMMUTING = 2048
"""Pairs of moves are tabulated for a board with up to this many moves."""


def lesson_for(space: KernelSpace, heuristic: KernelHeuristic, effort: int, budget: Budget) -> int:
    """How many walks to learn duplicates from, for a search that has taken `effort` nodes."""
    if not space.layout:
        return 0
    size = len(space.layout.squares)
    effort *= _PATTERN_NODES if isinstance(heuristic, PatternHeuristic) else 1
    due = (min(walks, _MOST_CELLS // size) for nodes, walks in _LESSONS.items() if effort >= nodes)
    return max((n for n in due if budget.memory.affords(n * size * _BYTES_A_CELL)), default=0)


def expansion_for(
    space: KernelSpace, heuristic: KernelHeuristic, walks: int, budget: Budget
) -> Steps[Expansion]:
    """The expansion for a search. With no `walks` it skips only the move that undoes the last."""
    layout = space.layout
    if not layout or not layout.simple or layout.turns or not any(layout.graph.links):
        return general(space, heuristic, EVERYTHING)
    links = tuple(layout.graph.links)
    if layout.pieces.empties != 1:
        pays = walks and sum(map(len, links)) <= _MOST_COMMUTING
        return general(space, heuristic, duplicates.commuting(links) if pays else EVERYTHING)
    if sum(len(ways) ** 2 for ways in links) * len(links) > _MOST_CELLS:
        return general(space, heuristic, EVERYTHING)
    if isinstance(heuristic, CostHeuristic):
        costs, (_, transitions) = (
            heuristic.costs.reshape(-1, 256),
            (yield from _learn(links, walks)),
        )
        if two_labels.suits(layout, costs):
            return two_labels.two_labels(layout, costs, transitions)
        return by_costs(layout, layout.encode(space.show(space.start)), costs, transitions)
    if isinstance(heuristic, PatternHeuristic) and tile_tables.suits(layout, heuristic):
        _, transitions = yield from _learn(links, walks)
        return tile_tables.tile_expansion(space, layout, heuristic, transitions, budget)
    return general(space, heuristic, (yield from _learn(links, walks))[0] if walks else EVERYTHING)


def _learn(links: Links, walks: int) -> Steps[tuple[Automaton, Transitions]]:
    if walks not in (known := _learned(links)):
        known[walks] = yield from duplicates.learn(links, walks)
    return known[walks]


@lru_cache(maxsize=8)
def _learned(links: Links) -> dict[int, tuple[Automaton, Transitions]]:
    """A board's automata so far, by how many walks they come from."""
    return {}
