"""Move sequences that IDA* can skip, because an earlier one always ends in the same position.

Order sequences by length and then by their moves' numbers. The first optimal solution in that
order holds no stretch that an earlier one could replace, so it survives (Taylor and Korf, 1993).
Other optimal solutions do not, so nothing that counts solutions may use this.
"""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leaper.kernels.plumbing.bits import Array

Links = Sequence[Sequence[int]]

SKIP = -1


class Automaton(NamedTuple):
    """`sequel[history + numbers[target << 8 | source]]` is the history after a move, or `SKIP`.

    A history stands for as much of the latest moves as matters, and 0 for none. Moves are
    numbered by target and then by source.
    """

    numbers: Array
    sequel: Array


class Transitions(NamedTuple):
    """With one empty square, the same automaton as lists of the moves that it does not skip.

    A situation is a history with its empty square, and the first are each square's without one.
    Its moves are `moves[firsts[s]:firsts[s + 1]]`, and `after` has the situation that each makes.
    """

    firsts: Array
    moves: Array
    after: Array


EVERYTHING = Automaton(np.zeros(2**16, np.int32), np.zeros(1, np.int32))
"""Skips nothing."""


def moves_of(links: Links) -> tuple[Array, Array]:
    """Each move's source and target, by number."""
    sources = np.array([source for around in links for source in around], np.int64)
    return sources, np.repeat(np.arange(len(links)), list(map(len, links)))


@lru_cache(maxsize=4)
def commuting(links: Links) -> Automaton:
    """For several empty squares: two moves that share no square are made in one order only."""
    sources, targets = moves_of(links)
    ends, count = (sources, targets), len(sources)
    apart = np.all([last[:, None] != then for last in ends for then in ends], axis=0)
    after = np.arange(1, count + 1, dtype=np.int32) * count
    sequel = np.where(np.tril(apart), np.int32(SKIP), after)
    return Automaton(_numbers(links), np.concatenate([after, sequel.ravel()]))


def learn(links: Links, most: int) -> Generator[None, None, tuple[Automaton, Transitions]]:
    """For one empty square: what a search of up to `most` of its walks finds to be duplicates.

    Whatever `most` is, it finds that a move must not be undone.
    """
    walks = _Walks(links)
    while len(walks.layers) < 3 or 0 < walks.coming <= most - len(walks.ends):
        yield from walks.lengthen()
    sequel, transitions = walks.automaton()
    return Automaton(_numbers(links), sequel), transitions


def _numbers(links: Links) -> Array:
    sources, targets = moves_of(links)
    numbers = np.zeros(2**16, np.int32)
    numbers[targets << 8 | sources] = np.arange(len(sources))
    return numbers


class _Walks:
    """A breadth-first search of the empty square's walks from every square, without duplicates.

    Every piece counts as distinct, so what it learns holds whatever the labels are. A walk has a
    parent, which lacks its last step, and a suffix, which lacks its first. Its board says where
    each square's piece came from, and last where the walk began.
    """

    def __init__(self, links: Links) -> None:
        size, self.degrees = len(links), np.array(list(map(len, links)))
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
        """About how many walks the next layer will have."""
        return len(self.layers[-1]) ** 2 // max(1, len(self.layers[-2]))

    def lengthen(self) -> Generator[None, None, None]:
        """Add the walks that are one step longer."""
        layer, known = self.layers[-1], len(self.ends)
        # A walk whose suffix is a duplicate is one too, so only the others are tried.
        first = len(self.layers) == 1
        suffixes = self.steps if first else self.children[self.suffixes[layer]]
        rows, ways = (suffixes != SKIP).nonzero()
        parents, suffixes = layer[rows], suffixes[rows, ways]
        ends, boards, hashes = self._stepped(parents, ways)
        yield
        new = self._new(boards, hashes)
        yield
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
        yield

    def automaton(self) -> tuple[Array, Transitions]:
        """Its `sequel` and transitions. A situation is a walk that a duplicate begins with."""
        kept = np.zeros(len(self.ends), bool)
        kept[np.concatenate(self.before_duplicates)] = True
        for layer in reversed(self.layers):
            kept[self.parents[layer[kept[layer]]]] = True
        situations = kept.cumsum() - 1
        for layer in self.layers:  # Any other walk is remembered as its longest such suffix.
            others = layer[~kept[layer]]
            situations[others] = situations[self.suffixes[others]]
        ends, children = self.ends[kept], self.children[kept.nonzero()]
        before, ways = (children != SKIP).nonzero()
        after, degrees = situations[children[before, ways]], self.degrees[ends]
        rows = degrees.cumsum() - degrees
        sequel = np.full(degrees.sum(), SKIP, np.int32)
        sequel[rows[before] + ways] = (rows - rows[ends])[after]
        firsts = before.searchsorted(np.arange(len(ends) + 1))
        return sequel, Transitions(firsts, rows[ends[before]] + ways, after)

    def _stepped(self, parents: Array, ways: Array) -> tuple[Array, Array, Array]:
        here, each = self.ends[parents], np.arange(len(parents))
        there, boards, salt = self.steps[here, ways], self.boards[parents], self.salt
        empty, piece = boards[:, -1], boards[each, there]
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
