"""`matching` as a minimum-cost flow for each label, which sends its pieces to their targets.

The method is successive shortest paths. Every square has a height (its potential), which is one
above or below each of its neighbours'. Pieces only ever flow uphill, so each takes a shortest
route, which proves the flow cheapest. A new piece may go uphill too, or downhill against another
piece, which cancels a step. Such a step is *open*: it is in the residual graph, at no reduced cost.
Where no open path leads on, the squares not reached are *lifted* by two, which turns the edges
around them uphill.

Sets of squares are bitboards. Edges are grouped by the difference between their squares'
numbers, so one shift takes a whole set along a whole group: a knight has four.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, lowest_bit, popcount, u
from leaper.jit.decorators import inlined, methods
from leaper.puzzle.compiled.board import bitboard, label_at, parts
from leaper.puzzle.graph import UNREACHABLE, MoveGraph
from leaper.puzzle.layout import Layout
from leaper.runtime.sides import BACKWARD, FORWARD

# A flow is an array of words:
#
#   PIECES    the squares that it starts from
#   COST      its length in moves
#   _HEIGHTS  the lowest bit of half of each square's height, which tells up from down
#   _OPEN     for each group, its edges that are open to the higher number, then to the lower
#   the rest  a byte for each edge, which counts the pieces on it
PIECES, COST, _HEIGHTS, _OPEN = 0, 1, 2, 4  # `_OPEN` is even, so `^ 1` gives a pair's other word.

_SPARE = 64
"""The words after a row's flows, which `reroute` works in."""


def applies(layout: Layout) -> bool:
    """Whether all pieces move along one bipartite graph to one goal, and the squares fit a word."""
    fits = layout.is_exact_pebble_motion and len(layout.squares) <= 64
    return fits and None not in layout.graph.colours


class Network(NamedTuple):
    """A move graph as bitboards. An edge's bit is that of its lower square.

    Group `k` has the edges `groups[k]`, which span `spans[k]`. `steps[a << 6 | b]` has the word
    that says if the step from `a` to `b` is open, and above it the byte that counts its pieces.
    `odd` has the squares of one colour, and a flow takes `words` words.
    """

    spans: Array
    groups: Array
    neighbors: Array
    steps: Array
    odd: int
    words: int


@lru_cache(maxsize=16)
def network_of(graph: MoveGraph) -> Network:
    """The network of a bipartite graph of up to 64 squares."""
    edges = [(a, b) for a, links in enumerate(graph.links) for b in links if a < b]
    spans = sorted({b - a for a, b in edges})
    spans += [0] * (-len(spans) % 4 if spans else 4)
    counts = _OPEN + 2 * len(spans)
    steps = np.zeros((64, 64), np.int32)
    for byte, (a, b) in enumerate(edges, 8 * counts):
        steps[a, b] = byte << 8 | _OPEN + 2 * spans.index(b - a)
        steps[b, a] = steps[a, b] + 1
    return Network(
        spans=np.array(spans),
        groups=np.array([bitboard(a for a, b in edges if b - a == span) for span in spans]),
        neighbors=np.array([bitboard(links) for links in graph.links]),
        steps=steps.ravel(),
        odd=bitboard(square for square, colour in enumerate(graph.colours) if colour),
        words=counts + -(-len(edges) // 8),
    )


@inlined
def restart(network: Network, flow: Array, targets: int) -> None:
    """Turn an array of zeros into the flow of pieces that are all on their targets."""
    flow[PIECES] = targets
    for k in range(len(network.spans)):
        flow[_OPEN + 2 * k] = network.groups[k] & ~network.odd
        flow[_OPEN + 2 * k + 1] = network.groups[k] & network.odd


@inlined
def reroute(network: Network, flow: Array, pieces: int, frontiers: Array) -> None:
    """Make the flow start from `pieces`, by sending each new one to a square that an old one left.

    `frontiers` is room for a breadth-first search.
    """
    while pieces != flow[PIECES]:
        seen = frontier = pieces & ~flow[PIECES]
        sinks = flow[PIECES] & ~pieces
        depth = 0
        while frontier and not frontier & sinks:
            frontiers[u(depth)] = frontier
            frontier = _step(network, flow, frontier, FORWARD) & ~seen
            seen |= frontier
            depth += 1
        if not frontier:
            lift(network, flow, ~seen)
            continue
        square = sink = lowest_bit(frontier & sinks)
        while depth:
            depth -= 1
            before = lowest_bit(
                frontiers[u(depth)] & _step(network, flow, i64(1) << square, BACKWARD)
            )
            _send(network, flow, before, square)
            square = before
        flow[PIECES] ^= i64(1) << square | i64(1) << sink


@inlined
def lift(network: Network, flow: Array, squares: int) -> None:
    """Raise the squares by two. No open step may lead into them."""
    for k in range(len(network.spans)):
        border = network.groups[k] & (squares ^ squares >> network.spans[k])
        flow[_OPEN + 2 * k] ^= border
        flow[_OPEN + 2 * k + 1] ^= border
    flow[_HEIGHTS] ^= squares


@inlined
def _above(network: Network, flow: Array, square: int) -> int:
    """The neighbours that are higher than the square."""
    # Going up from an odd height changes the half height's lowest bit; from an even one, not.
    theirs = (flow[_HEIGHTS] ^ network.odd) >> square & 1
    return int(network.neighbors[u(square)] & (flow[_HEIGHTS] ^ (theirs - 1)))


@inlined
def _step(network: Network, flow: Array, squares: int, way: int) -> int:
    """The squares that are one open step after these, or before them."""
    reached = 0
    for k in range(len(network.spans)):
        reached |= (squares & flow[_OPEN + 2 * k + way]) << network.spans[k]
        reached |= squares >> network.spans[k] & flow[_OPEN + 2 * k + 1 - way]
    return reached


@inlined
def _send(network: Network, flow: Array, source: int, target: int) -> None:
    """Send a piece along one open step. An edge with pieces on it is open both ways."""
    step = i64(network.steps[u(source << 6 | target)])
    edge = min(source, target)
    this_way = step & 255
    counts = step >> 11
    place = step >> 5 & 56
    change = 2 * (_above(network, flow, source) >> target & 1) - 1
    flow[COST] += change
    flow[u(counts)] += change << place
    flow[u(this_way ^ 1)] |= i64(1) << edge
    flow[u(this_way)] ^= i64(flow[u(counts)] >> place & 255 == 0) << edge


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
        network = self.network
        words = memo[: self.memo_size()].view(np.int64)
        h = 0
        spare = words[len(self.targets) * network.words :]
        for k in range(len(self.targets)):
            pieces = 0
            flow = words[k * network.words :]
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
        network = self.network
        size = len(self.targets) * self.network.words
        for i in range(2 * size):
            memo[u(new + i)] = memo[u(row + i)]
        words = memo[new : new + self.memo_size()].view(np.int64)
        flow = words[(label - 1) * network.words :]
        others = h - flow[COST]
        reroute(network, flow, flow[PIECES] ^ i64(1) << source ^ i64(1) << target, words[size:])
        return int(others + flow[COST])


def flow_heuristic(layout: Layout) -> FlowHeuristic:
    """The heuristic for a layout to which it `applies`."""
    targets = np.array([bitboard(squares) for squares in layout.goal.targets[1:]], np.int64)
    components = np.array([bitboard(squares) for squares in layout.graph.components])
    return FlowHeuristic(network_of(layout.graph), targets, components)
