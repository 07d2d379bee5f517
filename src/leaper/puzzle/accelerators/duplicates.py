"""Move sequences that IDA* can skip, because an earlier one always ends in the same position.

Order sequences by length and then by their moves' numbers. The first optimal solution in that
order holds no stretch that an earlier one could replace, so it survives (Taylor and Korf, 1993).
Other optimal solutions do not, so nothing that counts solutions may use this.

Moves are numbered by target and then by source.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelHeuristic, KernelSpace
from leaper.kernels.idastar.expander import Expansion, Recipe
from leaper.kernels.idastar.general import SKIP, Automaton, general_expansion
from leaper.puzzle.layout import Layout
from leaper.puzzle.patterns.compiled import PatternHeuristic
from leaper.runtime.budget import Budget
from leaper.runtime.context import Steps

Links = Sequence[Sequence[int]]

_SEQUENCES = {10**5: 20_000, 10**6: 100_000, 2 * 10**7: 400_000, 2 * 10**8: 1_000_000}
"""From the nodes expanded so far, to how many move sequences to enumerate for duplicates."""

_PATTERN_NODE = 10
"""The cost of a node under patterns, relative to an ordinary one."""

_MOST_CELLS, _BYTES_A_CELL = 2**25, 10
"""Each move sequence stores a board. All boards together have at most so many squares."""

_MOST_COMMUTING = 2048
"""Pairs of moves are tabulated for a board with up to this many moves."""


class MoveLists(NamedTuple):
    """With one empty square, an `Automaton` as lists of the moves that it does not skip.

    An automaton state is a history together with the empty square. State `s` is square `s` with no
    history, if there is such a square. Its moves are `moves[firsts[s]:firsts[s + 1]]`, and `after`
    has the state that each leads to.
    """

    firsts: Array
    moves: Array
    after: Array

    def paths(self, length: int) -> float:
        """How many sequences of so many moves it allows, from the first square that has a move."""
        counts: Array = np.ones(len(self.firsts) - 1)
        before = np.arange(len(counts)).repeat(np.diff(self.firsts))
        for _ in range(length):
            counts = np.bincount(before, counts[self.after], len(counts))
        return float(counts[before[0]])


def applies(layout: Layout) -> bool:
    """Whether any piece may step onto an empty square at any time, with few enough moves."""
    links = layout.graph.links
    if not (layout.is_exact_pebble_motion and any(links)) or layout.turns:
        return False
    if layout.gaps == 1:
        return sum(len(ways) ** 2 for ways in links) * len(links) <= _MOST_CELLS
    return sum(map(len, links)) <= _MOST_COMMUTING


def sequences_for(layout: Layout, heuristic: KernelHeuristic, effort: float, budget: Budget) -> int:
    """How many move sequences are worth enumerating, and fit in memory, after `effort` nodes."""
    squares = len(layout.squares)
    work = effort * (_PATTERN_NODE if isinstance(heuristic, PatternHeuristic) else 1)
    due = (min(n, _MOST_CELLS // squares) for nodes, n in _SEQUENCES.items() if work >= nodes)
    return max((n for n in due if budget.memory.affords(n * squares * _BYTES_A_CELL)), default=0)


def recipe(
    layout: Layout, space: KernelSpace, heuristic: KernelHeuristic, sequences: int
) -> Recipe:
    """The general expander, with an automaton that skips duplicates."""

    def make(sequences: int) -> Steps[Expansion]:
        if layout.gaps == 1:
            automaton, _ = yield from learn(layout.graph.links, sequences)
        else:
            automaton = commuting(tuple(layout.graph.links))
        return general_expansion(space, heuristic, automaton)

    return Recipe(make, (sequences,))


def moves_of(links: Links) -> tuple[Array, Array]:
    """Each move's source and target, by number."""
    sources = np.array([source for around in links for source in around], np.int64)
    return sources, np.repeat(np.arange(len(links)), list(map(len, links)))


@lru_cache(maxsize=4)
def commuting(links: Links) -> Automaton:
    """For several empty squares: two moves that share no square are made in one order only."""
    sources, targets = moves_of(links)
    ends = sources, targets
    count = len(sources)
    apart = np.all([last[:, None] != then for last in ends for then in ends], axis=0)
    after = np.arange(1, count + 1, dtype=np.int32) * count
    transitions = np.where(np.tril(apart), np.int32(SKIP), after)
    return Automaton(_numbers(links), np.concatenate([after, transitions.ravel()]))


def learn(links: Links, most: int) -> Steps[tuple[Automaton, MoveLists]]:
    """For one empty square: the duplicates that a search of up to `most` move sequences finds.

    Whatever `most` is, it finds that a move must not be undone.
    """
    known = _learned(tuple(links))
    if most not in known:
        sequences = _Sequences(links)
        while len(sequences.layers) < 3 or 0 < sequences.coming <= most - len(sequences.ends):
            yield from sequences.lengthen()
        transitions, lists = sequences.automaton()
        known[most] = Automaton(_numbers(links), transitions), lists
    return known[most]


@lru_cache(maxsize=8)
def _learned(links: Links) -> dict[int, tuple[Automaton, MoveLists]]:
    """A board's automata so far, by how many sequences they come from."""
    return {}


def _numbers(links: Links) -> Array:
    sources, targets = moves_of(links)
    numbers = np.zeros(2**16, np.int32)
    numbers[targets << 8 | sources] = np.arange(len(sources))
    return numbers


class _Sequences:
    """A breadth-first search of move sequences, from every empty square, without duplicates.

    Every piece counts as distinct, so what it learns holds whatever the labels are. A sequence has
    a parent, which lacks its last move, and a suffix, which lacks its first. Its board says where
    each square's piece came from, and last which square was empty at first.
    """

    def __init__(self, links: Links) -> None:
        size = len(links)
        self.degrees = np.array(list(map(len, links)))
        self.steps = np.array([[*to] + [SKIP] * (self.degrees.max() - len(to)) for to in links])
        self.ends = self.parents = self.suffixes = np.arange(size)
        self.boards = np.column_stack([np.tile(self.ends, (size, 1)), self.ends]).astype(np.uint8)
        self.salt = np.random.default_rng(0).integers(2**63, size=(size, 256))
        self.hashes = self.salt[:, 255] >> 1
        self.children = np.zeros((0, self.steps.shape[1]), np.int64)
        self.layers = [np.arange(size)]
        self.before_duplicates = [self.layers[0]]

    @property
    def coming(self) -> int:
        """About how many sequences the next layer will have."""
        return len(self.layers[-1]) ** 2 // max(1, len(self.layers[-2]))

    def lengthen(self) -> Steps[None]:
        """Add the sequences that are one step longer."""
        layer = self.layers[-1]
        known = len(self.ends)
        # A sequence whose suffix is a duplicate is one too, so only the others are tried.
        first = len(self.layers) == 1
        suffixes = self.steps if first else self.children[self.suffixes[layer]]
        rows, ways = (suffixes != SKIP).nonzero()
        parents, suffixes = layer[rows], suffixes[rows, ways]
        ends, boards, hashes = self._stepped(parents, ways)
        yield None
        new = self._new(boards, hashes)
        yield None
        self.before_duplicates.append(parents[~new])
        self.layers.append(np.arange(known, known + new.sum()))
        children = np.full((len(layer), self.steps.shape[1]), SKIP)
        children[rows[new], ways[new]] = self.layers[-1]
        self.children = np.concatenate([self.children, children])
        self.ends = np.concatenate([self.ends, ends[new]])
        self.parents = np.concatenate([self.parents, parents[new]])
        self.suffixes = np.concatenate([self.suffixes, suffixes[new]])
        self.boards = np.concatenate([self.boards, boards[new]])
        self.hashes = np.concatenate([self.hashes, hashes[new]])
        yield None

    def automaton(self) -> tuple[Array, MoveLists]:
        """The automaton in both forms. Each of its states is a prefix of some duplicate."""
        kept = np.zeros(len(self.ends), bool)
        kept[np.concatenate(self.before_duplicates)] = True
        for layer in reversed(self.layers):
            kept[self.parents[layer[kept[layer]]]] = True
        states = kept.cumsum() - 1
        for layer in self.layers:  # Of any other, its longest such suffix is remembered.
            others = layer[~kept[layer]]
            states[others] = states[self.suffixes[others]]
        ends = self.ends[kept]
        children = self.children[kept.nonzero()]
        before, ways = (children != SKIP).nonzero()
        after = states[children[before, ways]]
        degrees = self.degrees[ends]
        rows = degrees.cumsum() - degrees
        transitions = np.full(degrees.sum(), SKIP, np.int32)
        transitions[rows[before] + ways] = (rows - rows[ends])[after]
        firsts = before.searchsorted(np.arange(len(ends) + 1))
        return transitions, MoveLists(firsts, rows[ends[before]] + ways, after)

    def _stepped(self, parents: Array, ways: Array) -> tuple[Array, Array, Array]:
        here = self.ends[parents]
        each = np.arange(len(parents))
        there = self.steps[here, ways]
        boards = self.boards[parents]
        salt = self.salt
        empty = boards[:, -1]
        piece = boards[each, there]
        boards[each, here], boards[each, there] = piece, empty
        change = salt[here, empty] ^ salt[here, piece] ^ salt[there, empty] ^ salt[there, piece]
        return there, boards, self.hashes[parents] ^ change

    def _new(self, boards: Array, hashes: Array) -> Array:
        """Which boards come up for the first time. A hash only says which to compare."""
        every = np.concatenate([self.hashes, hashes])
        order = every.argsort()
        runs = np.flatnonzero(np.diff(every[order], prepend=-1))
        firsts = np.empty_like(order)
        firsts[order] = np.minimum.reduceat(order, runs).repeat(np.diff(runs, append=len(order)))
        firsts = firsts[len(self.hashes) :]
        new: Array = firsts == np.arange(len(self.hashes), len(every))
        earlier = np.concatenate([self.boards, boards])[firsts[~new]]
        new[~new] = (earlier != boards[~new]).any(axis=1)
        return new
