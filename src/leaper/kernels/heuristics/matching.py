"""The cheapest assignment of pieces to targets, repaired after each move (the Hungarian method)."""

from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.domains.puzzle import label_at, parts
from leaper.kernels.heuristics.costs import by_label_and_square
from leaper.kernels.plumbing.bits import Array, i64, u
from leaper.kernels.plumbing.jit import methods
from leaper.spaces.puzzle.layout import Layout

# A memo row has a holder and a price for each target, and then three words each to work in.
_HOLDER, _PRICE = 0, 1
_SLACK, _VIA, _DONE = 0, 1, 2
_NOBODY, _FAR = -1, 10**9


@methods
class MatchingHeuristic(NamedTuple):
    """Targets are numbered by label: label `k` has those from `first[k]` to `first[k + 1]`.

    Each target has a price and a holder, which is a piece's square. Every piece holds a target
    for which its distance less the price is least, which proves the assignment
    cheapest. A move frees one target, and one shortest augmenting path restores the proof.
    """

    apart: Array
    first: Array
    targets: int

    def memo_size(self) -> int:
        return 5 * self.targets

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        for target in range(self.targets):
            memo[2 * target + _HOLDER], memo[2 * target + _PRICE] = _NOBODY, 0
        h = 0
        for square in range(len(domain.rules.places)):
            label = label_at(domain, state, square)
            if label:
                h += self.assign(label, square, memo, 0)
        return h

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        label, source, square = parts(move)
        for i in range(2 * self.targets):
            memo[u(new + i)] = memo[u(row + i)]
        target = self.first[label]
        while memo[u(new + 2 * target + _HOLDER)] != source:
            target += 1
        memo[u(new + 2 * target + _HOLDER)] = _NOBODY
        return int(h - self.apart[u(target << 8 | source)] + self.assign(label, square, memo, new))

    def assign(self, label: int, square: int, memo: Array, row: int) -> int:
        """Give the piece on `square` a target, and return how much the total rises."""
        low, high, work = self.first[label], self.first[label + 1], row + 2 * self.targets
        for t in range(low, high):
            memo[u(work + 3 * t + _SLACK)], memo[u(work + 3 * t + _DONE)] = _FAR, 0
        # Dijkstra's search over reduced distances, from the piece to the nearest free target.
        piece, base, last, reach = square, 0, _NOBODY, 0
        while piece != _NOBODY:
            via, reach = last, _FAR
            for t in range(low, high):
                if not memo[u(work + 3 * t + _DONE)]:
                    slack = base + self.apart[u(t << 8 | piece)] - memo[u(row + 2 * t + _PRICE)]
                    if slack < memo[u(work + 3 * t + _SLACK)]:
                        memo[u(work + 3 * t + _SLACK)], memo[u(work + 3 * t + _VIA)] = slack, via
                    if memo[u(work + 3 * t + _SLACK)] < reach:
                        reach, last = i64(memo[u(work + 3 * t + _SLACK)]), t
            memo[u(work + 3 * last + _DONE)] = 1
            piece = i64(memo[u(row + 2 * last + _HOLDER)])
            holder_price = self.apart[u(last << 8 | piece & 255)] - memo[u(row + 2 * last + _PRICE)]
            base = reach - holder_price
        rise = reach + memo[u(row + 2 * last + _PRICE)]
        for t in range(low, high):
            if memo[u(work + 3 * t + _DONE)]:
                memo[u(row + 2 * t + _PRICE)] -= reach - memo[u(work + 3 * t + _SLACK)]
        while last != _NOBODY:
            via = i64(memo[u(work + 3 * last + _VIA)])
            memo[u(row + 2 * last + _HOLDER)] = square if via == _NOBODY else memo[row + 2 * via]
            last = via
        return int(rise)


def matching_heuristic(layout: Layout) -> MatchingHeuristic:
    """The heuristic for a layout."""
    labels = range(1, len(layout.pieces.labels))
    apart = [row for label in labels for row in layout.target_costs(label)]
    first = np.cumsum([0, 0, *layout.pieces.copies[1:]])
    return MatchingHeuristic(by_label_and_square(apart or [[0]]), first, len(apart))
