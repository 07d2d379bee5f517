"""One depth-first search within a bound: the inner loop of IDA*."""

from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.bits import Array, u
from leaper.kernels.interface import (
    EXHAUSTED,
    EXPANDED,
    FOUND,
    FULL,
    GENERATED,
    NO_MOVE,
    NODE,
    OTHER,
    PAUSED,
    Domain,
    Guide,
    Scratch,
    Setting,
    private,
    scratch_for,
)
from leaper.kernels.jit import inlined, kernel, prepare
from leaper.model.meter import Meter

TOP, DEEPEST = NODE, OTHER


class Stack(NamedTuple):
    """The moves on the current path (`entered`), and between them the moves still to try.

    An entry stays while its subtree is searched, and then its move is played again to undo it.
    `cut[0]` is the least f that passed the bound.
    """

    trail: Array
    gs: Array
    hs: Array
    entered: Array
    memo: Array
    cut: Array


@inlined
def _closes_cycle(stack: Stack, node: int, move: int) -> bool:
    """Whether `move` returns to the path. A weighted move is the xor of its two states."""
    for entry in range(node, 0, -1):
        if stack.entered[entry]:
            move ^= stack.trail[entry]
            if move == 0:
                return True
    return False


@kernel
def _search_within(
    domain: Domain, guide: Guide, stack: Stack, scratch: Scratch, bound: Any, quota: int
) -> int:
    """Expand up to `quota` nodes whose f is within `bound`."""
    state, out, costs, tally = scratch
    moves, gs, hs, entered, memo, cut = stack
    top, deepest, least_cut = tally[TOP], tally[DEEPEST], cut[0]
    row, last_fit = guide.memo_size(), len(moves) - len(out) - 1
    expanded, generated, outcome = 0, 0, EXHAUSTED
    if top == 0 and not entered[0]:
        hs[0] = guide.begin(domain, state, memo)
    while top >= 0:
        node, move = top, moves[u(top)]
        domain.play(state, move)
        if entered[u(node)]:
            top -= 1
            continue
        deepest = max(deepest, top + 1)
        if domain.is_goal(state):
            entered[u(node)], outcome = True, FOUND
            break
        if (expanded >= quota) | (node > last_fit):
            domain.play(state, move)
            outcome = FULL if node > last_fit else PAUSED
            break
        entered[u(node)] = True
        g, h = gs[u(node)], hs[u(node)]
        expanded += 1
        # Last to first, so that the first move ends on top and is tried first.
        i = domain.moves(state, move, 0, out, costs)
        while i > 0:
            i -= 1
            move = out[u(i)]
            if domain.weighted() and _closes_cycle(stack, node, move):
                continue
            generated += 1
            # Every child is written, and kept only by moving `top`: no branch to mispredict.
            slot = top + 1
            child_g = g + domain.cost(costs, i)
            child_h = guide.after(domain, state, move, h, memo, node * row, slot * row)
            moves[u(slot)], gs[u(slot)], hs[u(slot)] = move, child_g, child_h
            entered[u(slot)] = False
            f = child_g + child_h
            top += f <= bound
            least_cut = min(least_cut, f if f > bound else least_cut)
    tally[EXPANDED], tally[GENERATED], tally[TOP], tally[DEEPEST] = (
        expanded,
        generated,
        top,
        deepest,
    )
    cut[0] = least_cut
    return outcome


class Walk:
    """A share of one iteration, which one thread works on at a time."""

    def __init__(self, setting: Setting, guide: Guide, bound: float, length: int = 0) -> None:
        self._setting, self._guide, self._bound = setting, guide, bound
        self.scratch = scratch_for(setting)
        self.scratch.state[:] = setting.start
        self.stack = self._new_stack(length or 2 * setting.fanout + 256)
        self.outcome, self.seconds = PAUSED, 0.0

    def prepare(self, meter: Meter) -> None:
        """Have the kernel ready."""
        prepare(meter, _search_within, *self._arguments(0))

    def advance(self, quota: int) -> "Walk":
        """Work for one slice."""
        started = perf_counter()
        self.outcome = _search_within(*self._arguments(quota))
        self.seconds = perf_counter() - started
        return self

    def grow(self, meter: Meter) -> None:
        """Double the stack."""
        meter.require(3 * sum(array.nbytes for array in self.stack))
        self.stack = self._copy(2 * len(self.stack.trail), int(self.scratch.tally[TOP]) + 1)

    def split(self) -> "Walk | None":
        """Hand over the shallowest untried move, which is the last that this walk would try."""
        top = int(self.scratch.tally[TOP])
        entry = int(np.argmin(self.stack.entered[: top + 1]))
        if entry == top:
            return None
        other = Walk(self._setting, self._guide, self._bound, length=1)
        other.stack = self._copy(len(self.stack.trail), entry + 1)
        other.scratch.tally[TOP] = entry
        other.scratch.state[:] = self._states(entry)[-1]
        self.stack.trail[entry], self.stack.entered[entry] = NO_MOVE, True
        return other

    def path(self) -> list[Any]:
        """The current path, as users see it."""
        return list(map(self._setting.show, self._states(int(self.scratch.tally[TOP]) + 1)))

    def _states(self, entries: int) -> list[Array]:
        """The start, and the state after each move on the path among the first `entries`."""
        states = [self._setting.start]
        for move in self.stack.trail[:entries][self.stack.entered[:entries]]:
            if move != NO_MOVE:
                states.append(states[-1].copy())
                self._setting.domain.play(states[-1], move)
        return states

    def _arguments(self, quota: int) -> tuple[Any, ...]:
        setting = self._setting
        return (
            setting.domain,
            self._guide,
            self.stack,
            self.scratch,
            setting.limit(self._bound),
            quota,
        )

    def _new_stack(self, length: int) -> Stack:
        real = self._setting.real
        number: type = np.float64 if real else np.int64
        columns = (private(length, kind) for kind in (np.int64, number, number, np.bool_))
        moves, gs, hs, entered = columns
        memo = private(length * self._guide.memo_size(), np.int32)
        return Stack(moves, gs, hs, entered, memo, np.array([np.inf if real else 2**62]))

    def _copy(self, length: int, entries: int) -> Stack:
        stack = self._new_stack(length)
        used = [entries] * 4 + [entries * self._guide.memo_size(), 1]
        for new, old, items in zip(stack, self.stack, used, strict=True):
            new[:items] = old[:items]
        return stack
