"""The sum of pattern databases, at its largest over the goal's symmetries."""

from typing import Any, NamedTuple

from leaper.kernels.bits import Array, i64, u
from leaper.kernels.domains.puzzle import label_at, parts
from leaper.kernels.jit import methods


@methods
class PatternGuide(NamedTuple):
    """Looks at the board through each of `views` symmetries.

    For each view the memo holds `patterns` indices into `table`, then the total. With
    `k = view << 8 | label`, the label belongs to pattern `owner[k]` (or to none, if that equals
    `patterns`). A lone piece adds `terms[k << 8 | square]` to its index, and so does a piece of
    no pattern to the total. Equal pieces add `weights[k]` times the rank of their squares, which
    the view visits in the order of `order[view << 8:]`.
    """

    table: Array
    bases: Array
    owner: Array
    terms: Array
    weights: Array
    order: Array
    choose: Array
    views: int
    patterns: int

    def memo_size(self) -> int:
        return self.views * (self.patterns + 1)

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        h = 0
        for view in range(self.views):
            row = view * (self.patterns + 1)
            for p in range(self.patterns + 1):
                memo[row + p] = self.bases[p]
            for square in range(len(domain.rules.places)):
                k = view << 8 | label_at(domain, state, square)
                memo[u(row + self.owner[u(k)])] += self.terms[u(k << 8 | square)]
            for label in range(domain.rules.mask + 1):
                k = view << 8 | label
                if self.weights[k]:
                    memo[row + self.owner[k]] += self.weights[k] * self.rank(domain, state, k, 0, 0)
            for p in range(self.patterns):
                memo[row + self.patterns] += self.table[u(memo[row + p])]
            h = max(h, i64(memo[row + self.patterns]))
        return h

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        label, source, target = parts(move)
        h, total = 0, self.patterns
        for view in range(self.views):
            k = view << 8 | label
            p = self.owner[u(k)]
            change = self.terms[u(k << 8 | target)] - self.terms[u(k << 8 | source)]
            if self.weights[u(k)]:
                before = self.rank(domain, state, k, 0, 0)
                change = self.weights[k] * (self.rank(domain, state, k, source, target) - before)
            index = i64(memo[u(row + p)])
            if p == total:
                estimate = index + change
            else:
                rise = i64(self.table[u(index + change)]) - i64(self.table[u(index)])
                estimate = memo[u(row + total)] + rise
            for q in range(total):
                memo[u(new + q)] = memo[u(row + q)] + (change if q == p else 0)
            memo[u(new + total)] = estimate
            h = max(h, estimate)
            row, new = row + total + 1, new + total + 1
        return h

    def rank(self, domain: Any, state: Array, k: int, source: int, target: int) -> int:
        """The rank of a label's squares once `source` and `target` have changed hands."""
        rank, seen = 0, 0
        for place in range(len(domain.rules.places)):
            square = self.order[u(k & ~255 | place)]
            here = (
                (label_at(domain, state, square) == k & 255)
                ^ (square == source)
                ^ (square == target)
            )
            seen += here
            rank += self.choose[u(seen << 8 | place)] * here
        return rank
