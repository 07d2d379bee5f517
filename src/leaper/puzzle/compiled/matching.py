"""The cheapest assignment of pieces to targets, repaired after each move (the Hungarian method)."""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.interface import NEVER
from leaper.puzzle.compiled.board import label_at, parts
from leaper.puzzle.compiled.costs import by_label_and_square
from leaper.puzzle.layout import Layout
from leaper.puzzle.sums import DEAD, with_dead_squares

# For each goal a memo row has a holder and a price for each target, then three words for each to
# work in, and then the assignment's cost.
_HOLDER, _PRICE = 0, 1
_SLACK, _VIA, _DONE = 0, 1, 2
_NOBODY, _FAR = -1, 10**9


@methods
class MatchingHeuristic(NamedTuple):
    """Targets are numbered by label: label `k` has those from `first[k]` to `first[k + 1]`.
    A label that is not tracked has none.

    Each target has a price and a holder, which is a piece's square. Every piece holds a target
    for which its distance less the price is least, which proves the assignment cheapest. A move
    frees one target, and one shortest augmenting path restores the proof.

    `apart[goal, target << 8 | square]` is a distance. The estimate is the least over the goals.
    """

    apart: Array
    first: Array
    targets: int

    def memo_size(self) -> int:
        return len(self.apart) * (5 * self.targets + 1)

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        least = _FAR
        size = 5 * self.targets + 1
        for goal in range(len(self.apart)):
            row = goal * size
            h = 0
            for t in range(self.targets):
                memo[row + 2 * t + _HOLDER] = _NOBODY
                memo[row + 2 * t + _PRICE] = 0
            for square in range(len(domain.board.places)):
                label = label_at(domain, state, square)
                if self.first[label] < self.first[label + 1]:
                    h += self.assign(goal, label, square, memo, row)
            memo[row + size - 1] = h
            least = min(least, h)
        return least if least < DEAD else NEVER

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        label, source, square = parts(domain.tracked_step(move))
        least = _FAR
        size = 5 * self.targets + 1
        for goal in range(len(self.apart)):
            for i in range(2 * self.targets):
                memo[u(new + i)] = memo[u(row + i)]
            h = i64(memo[u(row + size - 1)])
            target = self.first[label]
            if target < self.first[label + 1]:
                while memo[u(new + 2 * target + _HOLDER)] != source:
                    target += 1
                memo[u(new + 2 * target + _HOLDER)] = _NOBODY
                h -= self.apart[goal, u(target << 8 | source)]
                h += self.assign(goal, label, square, memo, new)
            memo[u(new + size - 1)] = h
            least = min(least, h)
            row, new = row + size, new + size
        return least if least < DEAD else NEVER

    def assign(self, goal: int, label: int, square: int, memo: Array, row: int) -> int:
        """Give the piece on `square` a target, and return how much the total rises."""
        low = self.first[label]
        high = self.first[label + 1]
        work = row + 2 * self.targets
        apart = self.apart[goal]
        for t in range(low, high):
            memo[u(work + 3 * t + _SLACK)] = _FAR
            memo[u(work + 3 * t + _DONE)] = 0
        # Dijkstra's search over reduced distances, from the piece to the nearest free target.
        piece = square
        base = 0
        last = _NOBODY
        nearest = 0
        while piece != _NOBODY:
            via, nearest = last, _FAR
            for t in range(low, high):
                if not memo[u(work + 3 * t + _DONE)]:
                    slack = base + apart[u(t << 8 | piece)] - memo[u(row + 2 * t + _PRICE)]
                    if slack < memo[u(work + 3 * t + _SLACK)]:
                        memo[u(work + 3 * t + _SLACK)], memo[u(work + 3 * t + _VIA)] = slack, via
                    if memo[u(work + 3 * t + _SLACK)] < nearest:
                        nearest = i64(memo[u(work + 3 * t + _SLACK)])
                        last = t
            memo[u(work + 3 * last + _DONE)] = 1
            piece = i64(memo[u(row + 2 * last + _HOLDER)])
            holder_price = apart[u(last << 8 | piece & 255)] - memo[u(row + 2 * last + _PRICE)]
            base = nearest - holder_price
        rise = nearest + memo[u(row + 2 * last + _PRICE)]
        for t in range(low, high):
            if memo[u(work + 3 * t + _DONE)]:
                memo[u(row + 2 * t + _PRICE)] -= nearest - memo[u(work + 3 * t + _SLACK)]
        while last != _NOBODY:
            via = i64(memo[u(work + 3 * last + _VIA)])
            memo[u(row + 2 * last + _HOLDER)] = square if via == _NOBODY else memo[row + 2 * via]
            last = via
        return int(rise)


def matching_heuristic(layout: Layout) -> MatchingHeuristic:
    """The heuristic for a layout."""
    labels = sorted(layout.facts.tracked)
    goals = [
        [row for label in labels for row in layout.target_costs(label, goal)]
        for goal in layout.goal.options
    ]
    apart = np.array([by_label_and_square(with_dead_squares(rows or [[0]])) for rows in goals])
    targets = [count * (label in labels) for label, count in enumerate(layout.counts)]
    return MatchingHeuristic(apart, np.cumsum([0, *targets]), len(goals[0]))
