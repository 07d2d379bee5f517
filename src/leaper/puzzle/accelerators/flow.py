"""`matching` as one flow for each label, on a bipartite move graph of up to 64 squares."""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, popcount, u
from leaper.jit.decorators import methods
from leaper.puzzle.accelerators.min_cost_flow import (
    COST,
    PIECES,
    Network,
    bitboard,
    network_of,
    reroute,
    restart,
)
from leaper.puzzle.compiled.domain import label_at, parts
from leaper.puzzle.graph import UNREACHABLE
from leaper.puzzle.layout import Layout

_SPARE = 64
"""The words after a row's flows, which `reroute` works in."""


@methods
class FlowHeuristic(NamedTuple):
    """The sum of the labels' minimum-cost flows. A row of the memo holds those flows.

    The memo must begin as zeros. After that `begin` reroutes whichever flows it finds there, so
    a state is the cheaper to estimate the more it is like the one before.
    """

    network: Network
    targets: Array
    components: Array

    def memo_size(self) -> int:
        return 2 * (len(self.targets) * self.network.words + _SPARE)

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        network, words, h = self.network, memo[: self.memo_size()].view(np.int64), 0
        spare = words[len(self.targets) * network.words :]
        for k in range(len(self.targets)):
            pieces, flow = 0, words[k * network.words :]
            for square in range(len(network.neighbors)):
                pieces |= i64(label_at(domain, state, square) == k + 1) << square
            for component in self.components:
                if popcount(pieces & component) != popcount(self.targets[k] & component):
                    return UNREACHABLE
            if not flow[PIECES]:
                restart(network, flow, self.targets[k])
            reroute(network, flow, pieces, spare)
            h += flow[COST]
        return h

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        if h >= UNREACHABLE:
            return UNREACHABLE
        label, source, target = parts(move)
        network, size = self.network, len(self.targets) * self.network.words
        for i in range(2 * size):
            memo[u(new + i)] = memo[u(row + i)]
        words = memo[new : new + self.memo_size()].view(np.int64)
        flow = words[(label - 1) * network.words :]
        others = h - flow[COST]
        reroute(network, flow, flow[PIECES] ^ i64(1) << source ^ i64(1) << target, words[size:])
        return int(others + flow[COST])


def flow_heuristic(layout: Layout) -> FlowHeuristic:
    """The heuristic for a layout that `suits_a_flow`."""
    targets = np.array([bitboard(squares) for squares in layout.goal.targets[1:]], np.int64)
    components = np.array([bitboard(squares) for squares in layout.graph.components])
    return FlowHeuristic(network_of(layout.graph), targets, components)
