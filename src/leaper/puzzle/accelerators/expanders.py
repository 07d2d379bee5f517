"""The fastest expander for a search, and what is worth preparing for it."""

from functools import lru_cache
from typing import NamedTuple

from leaper.jit.interface import KernelHeuristic, KernelSpace
from leaper.kernels.idastar.expander import Expansion
from leaper.kernels.idastar.general import general
from leaper.puzzle.accelerators import duplicates
from leaper.puzzle.accelerators.costs import by_costs
from leaper.puzzle.accelerators.duplicates import EVERYTHING, Automaton, Links, MoveLists
from leaper.puzzle.accelerators.tiles import tables as tile_tables
from leaper.puzzle.accelerators.tiles.tables import NO_BITS
from leaper.puzzle.accelerators.two_labels import expander as two_labels
from leaper.puzzle.compiled.costs import CostHeuristic
from leaper.puzzle.patterns.compiled import PatternHeuristic
from leaper.runtime.budget import Budget
from leaper.runtime.context import Steps

_SEQUENCES = {10**5: 20_000, 10**6: 100_000, 2 * 10**7: 400_000, 2 * 10**8: 1_000_000}
"""From the nodes expanded so far, to how many move sequences to enumerate for duplicates."""

_PATTERN_NODE, _VECTOR_NODE = 10, 1 / 20
"""The cost of a node, relative to an ordinary one: under patterns, and in the vector expander."""

_PATH_MOVES, _LEAST_SAVING = 30, 4
"""An automaton slows the vector expander, so it must leave under 1/4 of the paths of 30 moves."""

_BYTES_PACKED_A_NODE = 256
"""So many bytes of patterns are packed in about the time that one node takes."""

_MOST_CELLS, _BYTES_A_CELL = 2**25, 10
"""Each move sequence stores a board. All boards together have at most so many squares."""

_MOST_COMMUTING = 2048
"""Pairs of moves are tabulated for a board with up to this many moves."""


class Preparation(NamedTuple):
    """How many move `sequences` to search for duplicates, and whether to `pack` the patterns."""

    sequences: int = 0
    pack: bool = False


def preparation_for(
    space: KernelSpace, heuristic: KernelHeuristic, effort: int, budget: Budget
) -> Preparation:
    """What is worth preparing, and fits in memory, once IDA* has expanded `effort` nodes."""
    if not (layout := space.layout):
        return Preparation()
    size, affords, pack = len(layout.squares), budget.memory.affords, False
    done = effort * (_VECTOR_NODE if two_labels.suits(layout, heuristic) else 1)
    if isinstance(heuristic, PatternHeuristic):
        done, table = effort * _PATTERN_NODE, heuristic.table
        pays = len(table) <= effort * _BYTES_PACKED_A_NODE and affords(len(table) * 9 // 8)
        pack = None not in layout.graph.colours and (pays or tile_tables.is_packed(table))
    due = (min(n, _MOST_CELLS // size) for nodes, n in _SEQUENCES.items() if done >= nodes)
    return Preparation(max((n for n in due if affords(n * size * _BYTES_A_CELL)), default=0), pack)


def expansion_for(
    space: KernelSpace, heuristic: KernelHeuristic, preparation: Preparation
) -> Steps[Expansion]:
    """The expansion for a search. With no preparation it skips only the move back."""
    layout, sequences = space.layout, preparation.sequences
    if not layout or not layout.simple or layout.turns or not any(layout.graph.links):
        return general(space, heuristic, EVERYTHING)
    links = tuple(layout.graph.links)
    if layout.pieces.empties != 1:
        pays = sequences and sum(map(len, links)) <= _MOST_COMMUTING
        return general(space, heuristic, duplicates.commuting(links) if pays else EVERYTHING)
    if sum(len(ways) ** 2 for ways in links) * len(links) > _MOST_CELLS:
        return general(space, heuristic, EVERYTHING)
    automaton, lists = yield from _learn(links, sequences)
    start = layout.encode(space.show(space.start))
    if isinstance(heuristic, CostHeuristic):
        costs = heuristic.costs.reshape(-1, 256)
        if two_labels.suits(layout, heuristic):
            _, basic = yield from _learn(links, 0)
            pays = sequences and basic.paths(_PATH_MOVES) > _LEAST_SAVING * lists.paths(_PATH_MOVES)
            return two_labels.two_labels(layout, costs, lists if pays else None)
        return by_costs(layout, start, costs, lists)
    if isinstance(heuristic, PatternHeuristic) and tile_tables.suits(layout, heuristic):
        bits = (yield from tile_tables.pack(heuristic.table)) if preparation.pack else NO_BITS
        return tile_tables.tile_expansion(layout, start, heuristic, lists, bits)
    return general(space, heuristic, automaton if sequences else EVERYTHING)


def _learn(links: Links, sequences: int) -> Steps[tuple[Automaton, MoveLists]]:
    if sequences not in (known := _learned(links)):
        known[sequences] = yield from duplicates.learn(links, sequences)
    return known[sequences]


@lru_cache(maxsize=8)
def _learned(links: Links) -> dict[int, tuple[Automaton, MoveLists]]:
    """A board's automata so far, by how many sequences they come from."""
    return {}
