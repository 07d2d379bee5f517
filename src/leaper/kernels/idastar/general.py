"""Expanding the nodes of any domain under any heuristic."""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import (
    GENERATED,
    NO_MOVE,
    Domain,
    KernelHeuristic,
    KernelSpace,
    Scratch,
)
from leaper.kernels.idastar.expander import Expansion, NodeBlock, Sizes, Tree

# A node's words are its history, the move that made it, and its state. Its costs are g and h.
_MOVE, _STATE = 1, 2
_G, _H = 0, 1

_BLOCK_WORDS = 2**11
"""A block's children should stay in the processor's nearest cache."""

SKIP = -1


class Automaton(NamedTuple):
    """A finite automaton that reads a path's moves, and says which to skip.

    `transitions[history + numbers[a move's lowest 16 bits]]` is the history after that move, or
    `SKIP`. A history stands for as much of the latest moves as matters, and 0 for none.
    """

    numbers: Array
    transitions: Array


SKIP_NOTHING = Automaton(np.zeros(2**16, np.int32), np.zeros(1, np.int32))


@inlined
def _load(domain: Domain, tree: Tree, node: int, state: Array) -> None:
    for w in range(domain.width()):
        state[u(w)] = tree.words[u(node * (_STATE + domain.width()) + _STATE + w)]


@inlined
def _on_path(domain: Domain, tree: Tree, node: int, depth: int, state: Array) -> bool:
    """Whether `state` is that of the node or of one of its ancestors."""
    found = False
    for _ in range(depth + 1):
        different = 0
        for w in range(domain.width()):
            different |= state[u(w)] ^ tree.words[u(node * (_STATE + domain.width()) + _STATE + w)]
        found |= different == 0
        node = i64(tree.parents[u(node)])
    return found


@methods
class GeneralExpander(NamedTuple):
    """The expander that asks the domain for each move, and the heuristic for each estimate."""

    domain: Domain
    heuristic: KernelHeuristic
    automaton: Automaton

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        for node in range(low, high):
            _load(self.domain, tree, node, scratch.state)
            if self.domain.is_goal(scratch.state):
                return node
        return high

    def expand(self, tree: Tree, scratch: Scratch, block: NodeBlock, bound: Any) -> int:
        domain, heuristic = self.domain, self.heuristic
        numbers, transitions = self.automaton
        words, costs, memo, state = tree.words, tree.costs, tree.memo, scratch.state
        stride = _STATE + domain.width()
        row = heuristic.memo_size()
        top = block.top
        generated = 0
        least_cut = earlier_cut = tree.min_exceeded_f[0]
        for node in range(block.low, block.high):
            _load(domain, tree, node, state)
            g, h = costs[u(2 * node + _G)], costs[u(2 * node + _H)]
            if block.depth == 0:
                h = heuristic.begin(domain, state, memo)
            history, last = words[u(node * stride)], words[u(node * stride + _MOVE)]
            low, high = domain.moves(state, last, 0, scratch.out, scratch.costs)
            for i in range(low, high):
                move = domain.pick(state, scratch.out, i)
                then = i64(transitions[u(history + numbers[u(move & 65535)])])
                if then == SKIP:
                    continue
                child_g = g + domain.cost(scratch.costs, i)
                child_h = heuristic.after(domain, state, move, h, memo, node * row, top * row)
                domain.play(state, move)
                # With weights, a cheap cycle could be gone round any number of times.
                fresh = not (domain.weighted() and _on_path(domain, tree, node, block.depth, state))
                # Every child is written, and kept by moving `top`: a branch would be unpredictable.
                for w in range(domain.width()):
                    words[u(top * stride + _STATE + w)] = state[u(w)]
                words[u(top * stride)], words[u(top * stride + _MOVE)] = then, move
                costs[u(2 * top + _G)], costs[u(2 * top + _H)] = child_g, child_h
                tree.parents[u(top)] = node
                _load(domain, tree, node, state)
                f = child_g + child_h
                generated += fresh
                top += fresh & (f <= bound)
                least_cut = min(least_cut, f if fresh & (f > bound) else earlier_cut)
        scratch.tally[GENERATED] += generated
        tree.min_exceeded_f[0] = least_cut
        return top


def general_expansion(
    space: KernelSpace, heuristic: KernelHeuristic, automaton: Automaton = SKIP_NOTHING
) -> Expansion:
    """The expansion that serves every search."""
    stride = _STATE + len(space.start)
    memo = heuristic.memo_size()
    starts = {space.show(start): start for start in space.starts}
    return Expansion(
        GeneralExpander(space.domain, heuristic, automaton),
        Sizes(words=stride, costs=2, memo=memo),
        block=max(1, _BLOCK_WORDS // (max(1, space.fanout) * (stride + memo))),
        root=lambda start: [0, NO_MOVE, *starts[start]],
        show=lambda words: space.show(words[_STATE:]),
        forget=lambda words: words.put([0, _MOVE], [0, NO_MOVE]),
    )
