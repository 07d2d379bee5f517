"""Filling a complete table 64 states at a time, for one empty square and two labels.

For each place of the empty square there is a bitmap, indexed by where one label stands. As in
`Ranking`, the last square's piece stands in for the empty square, so a move from `a` to `b` just
swaps bits `a` and `b` of the index. Bit 0 follows from the number of pieces and is left out, which
halves the bitmaps. Either way a move sends index `i` to `i ^ flip` if the parity of `i & test` is
odd (or even), and otherwise leaves it, and that can be done to a whole word at once.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, popcount, signed, u
from leaper.jit.decorators import kernel
from leaper.jit.pacing import Storage, on_all_cores, prepare
from leaper.puzzle.layout import Layout
from leaper.puzzle.ranking import Ranking
from leaper.runtime.context import Context

_BLOCK = 256
"""Words are handled, and skipped where none is set, in blocks that stay in the nearest cache."""

_BITS = np.arange(64)

# The columns of an arc. Bits of an index pick the block, the word in it, and the bit in that.
_SOURCE, _FLIP_BLOCK, _FLIP_WORD, _TEST_BLOCK, _SHIFT_A, _MASK_A, _SHIFT_B, _MASK_B = range(8)


class Bitmaps(NamedTuple):
    """`[empty, word]` bitmaps of the states seen, in this layer and in the next.

    `live` and `next_live` say, by `[empty, block]`, which blocks of the last two count.
    """

    seen: Array
    layer: Array
    following: Array
    live: Array
    next_live: Array


class RankOffsets(NamedTuple):
    """Turns an index into a rank.

    `before[word]` states come before a word, and `valid[popcount(word)]` marks its bits that are
    states, that is, have the right number of pieces.
    """

    before: Array
    valid: Array


@kernel
def _gather(
    maps: Bitmaps,
    arcs: Array,
    tests: Array,
    offsets: RankOffsets,
    entries: Array,
    spare: Array,
    empty: int,
    value: int,
    begin: int,
    end: int,
) -> int:
    """Find the new states with this empty square in some blocks, enter them, and count them."""
    size = tests.shape[1]
    count = 0
    for block in range(begin, end):
        low = block * size
        touched = False
        found = maps.following[empty, low : low + size]
        for a in range(len(arcs)):
            source = arcs[a, _SOURCE]
            partner = block ^ arcs[a, _FLIP_BLOCK]
            stays, moves = -int(maps.live[source, block]), -int(maps.live[source, partner])
            if not stays | moves:
                continue
            if not touched:
                found[:], touched = 0, True
            here = maps.layer[source, low : low + size]
            there = maps.layer[source, partner * size : (partner + 1) * size]
            sign = -(popcount(block & arcs[a, _TEST_BLOCK]) & 1)
            flip = arcs[a, _FLIP_WORD]
            shift_a = arcs[a, _SHIFT_A] & 63
            mask_a = arcs[a, _MASK_A]
            shift_b = arcs[a, _SHIFT_B] & 63
            mask_b = arcs[a, _MASK_B]
            test = tests[a]
            if flip:  # Apart, so that the loop below reads in order and is vectorised.
                for w in range(size):
                    spare[w] = there[u(w ^ flip)]
                there = spare
            for w in range(size):
                # Flipping a low bit of the index swaps neighbouring runs of bits in the word.
                word = there[w] & moves
                word = (word & mask_a) << shift_a | (word >> shift_a) & mask_a
                word = (word & mask_b) << shift_b | (word >> shift_b) & mask_b
                flipped = test[w] ^ sign
                found[w] |= word & flipped | here[w] & stays & ~flipped
        fresh = 0
        if touched:
            seen = maps.seen[empty, low : low + size]
            for w in range(size):
                found[w] &= ~seen[w]
                seen[w] |= found[w]
                fresh += popcount(found[w])
            for w in range(size if fresh else 0):
                word, valid = found[w], offsets.valid[u(popcount(low + w))]
                first = offsets.before[u(low + w)]
                while word:
                    entries[u(first + popcount(valid & ~word & (word - 1)))] = value
                    word &= word - 1
        maps.next_live[empty, block] = fresh > 0
        count += fresh
    return count


class BitwiseBuilder:
    """The `Builder` that searches over bitmaps."""

    def __init__(self, layout: Layout, context: Context) -> None:
        self._layout = layout
        self._ranking = ranking = Ranking(layout)
        self._context = context
        self._squares = squares = len(layout.squares)
        self._pieces = layout.counts[ranking.order[0]]
        words = 1 << squares - 8
        storage = Storage(context.budget)
        self._block = min(_BLOCK, words)
        self.entries = storage.zeros(ranking.size, np.uint8)
        seen, layer, following = (
            storage.zeros(squares * words, np.int64).reshape(squares, -1) for _ in range(3)
        )
        live, next_live = np.zeros((2, squares, words // self._block), np.bool_)
        self._maps = Bitmaps(seen, layer, following, live, next_live)
        wanted = (self._pieces - 1, self._pieces)
        valid = np.array([np.isin(np.bitwise_count(_BITS) + ones, wanted) for ones in range(64)])
        sizes = valid.sum(axis=1)[np.bitwise_count(np.arange(words))]
        self._offsets = RankOffsets(np.cumsum(sizes) - sizes, np.array(list(map(_word, valid))))
        self._arcs = [self._arcs_into(empty) for empty in range(squares)]

    def layers(self) -> Iterator[tuple[int, int]]:
        layout = self._layout
        blocks = self._maps.live.shape[1]
        value = 1
        counts = self._enter_goal()

        def arguments(empty: int, begin: int) -> tuple[Any, ...]:
            entries = self.entries[empty * self._ranking.gap_weight :]
            spare = np.empty(self._block, np.int64)
            work = empty, value, begin, min(begin + 1024, blocks)
            return self._maps, *self._arcs[empty], self._offsets, entries, spare, *work

        with on_all_cores(self._context.budget) as run:
            while states := sum(counts):
                yield states, states
                self._context.counters.generated += sum(
                    n * len(layout.graph.links[e]) for e, n in enumerate(counts)
                )
                value += 1
                if value == 256:
                    self.entries = self.entries.astype(np.uint32)
                if value in (2, 256):
                    prepare(self._context.budget, _gather, *arguments(0, 0))
                empties = {
                    b for a, count in enumerate(counts) if count for b in layout.graph.links[a]
                }
                busiest = sorted(empties, key=lambda empty: -len(layout.graph.links[empty]))
                jobs = [(empty, begin) for empty in busiest for begin in range(0, blocks, 1024)]
                counts = [0] * self._squares
                found = run(lambda job: _gather(*arguments(*job)), jobs)
                for (empty, _), count in zip(jobs, found, strict=True):
                    counts[empty] += count
                seen, layer, following, live, next_live = self._maps
                live[:] = False
                self._maps = Bitmaps(seen, following, layer, next_live, live)

    def _enter_goal(self) -> list[int]:
        goal = self._layout.goal.cells
        label = self._ranking.order[0]
        empty = goal.index(0)
        index = sum(((cell or goal[-1]) == label) << i for i, cell in enumerate(goal[:-1])) >> 1
        for bitmap in (self._maps.seen, self._maps.layer):
            bitmap[empty, index >> 6] = signed(1 << (index & 63))
        self._maps.live[empty, (index >> 6) // self._block] = True
        self.entries[self._ranking.rank(goal)] = 1
        return [int(square == empty) for square in range(self._squares)]

    def _arcs_into(self, empty: int) -> tuple[Array, Array]:
        """The arcs that bring the empty square here, and for each the bits of a block it flips."""
        arcs, tests = [], []
        for source in self._layout.graph.links[empty]:
            flip = test = (
                0 if self._squares - 1 in (source, empty) else (1 << source | 1 << empty) >> 1
            )
            odd = 0
            if flip and 0 in (source, empty):
                test = ~flip
                odd = self._pieces % 2
            shifts = [*(1 << bit for bit in range(6) if flip >> bit & 1), 0, 0][:2]
            masks = [_word(_BITS & shift == 0) for shift in shifts]
            blocks = (
                (flip >> 6) // self._block,
                (flip >> 6) % self._block,
                (test >> 6) // self._block,
            )
            arcs.append([source, *blocks, shifts[0], masks[0], shifts[1], masks[1]])
            in_word = _word((np.bitwise_count(_BITS & test) + odd) % 2)
            parities = np.bitwise_count(np.arange(self._block) & test >> 6).astype(np.int64) & 1
            tests.append(in_word ^ -parities)
        arc_rows = np.array(arcs, np.int64).reshape(-1, 8)
        return arc_rows, np.array(tests, np.int64).reshape(-1, self._block)


def _word(bits: Array) -> int:
    """The word that has these 64 bits."""
    return int(np.packbits(bits.astype(np.bool_), bitorder="little").view("<i8")[0])
