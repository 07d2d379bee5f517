"""Breadth-first search with a hash table, from the start alone or from both ends."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import (
    BOUND,
    EXHAUSTED,
    EXPANDED,
    FOUND,
    FULL,
    GENERATED,
    NO_MOVE,
    NODE,
    OTHER,
    PAUSED,
    UNSEEN,
    Domain,
    KernelSpace,
    Scratch,
    scratch_for,
)
from leaper.jit.pacing import Driver, Storage, prepare
from leaper.kernels.structures.reached import BLOCK, Nodes, reached_for
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD

# A frontier's cursor: its queue runs from HEAD to TAIL, and the layer in hand ends at END.
HEAD, END, TAIL, DEPTH = range(4)

# What ends the search: a goal, a meeting of the two sides, or the last state from one end.
# RETRACING goes backwards too, but only through the states that are in the hash table already.
TO_GOAL, TO_MEETING, ALL_FORWARD, ALL_BACKWARD, RETRACING = range(5)


class PendingChildren(NamedTuple):
    """Children whose hash slots are being prefetched. `origins` are their parents' queue places."""

    words: Array
    keys: Array
    origins: Array


@kernel
def _expand_layers(
    domain: Domain,
    reached: Nodes,
    queues: tuple[Array, Array],
    cursors: Array,
    pending: PendingChildren,
    scratch: Scratch,
    until: int,
    limit: int,
    quota: int,
) -> int:
    """Expand up to `quota` nodes, and begin no layer of paths longer than `limit`."""
    state, out, costs, tally = scratch
    width = domain.width()
    room = len(pending.keys)
    adds = until != RETRACING
    while True:
        side = BACKWARD if cursors[BACKWARD, HEAD] < cursors[BACKWARD, END] else FORWARD
        if cursors[side, HEAD] == cursors[side, END]:
            ahead = cursors[FORWARD, TAIL] - cursors[FORWARD, HEAD]
            behind = cursors[BACKWARD, TAIL] - cursors[BACKWARD, HEAD]
            if until >= ALL_BACKWARD or (until == TO_MEETING and behind < ahead):
                side = BACKWARD
            if cursors[side, HEAD] == cursors[side, TAIL]:
                return EXHAUSTED
            if cursors[FORWARD, DEPTH] + cursors[BACKWARD, DEPTH] >= limit:
                return BOUND
            cursors[side, END] = cursors[side, TAIL]
            cursors[side, DEPTH] += 1
        queue = queues[side]
        first, tail = cursors[side, HEAD], cursors[side, TAIL]
        if tally[EXPANDED] >= quota:
            return PAUSED
        if tail + room > len(queue) or not reached.has_room(room):
            return FULL

        head = first
        children = 0
        end = min(cursors[side, END], first + quota - tally[EXPANDED])
        while head < end and children < BLOCK:
            reached.load(domain, i64(queue[u(head)]), state)
            low, high = domain.moves(state, NO_MOVE, side, out, costs)
            for i in range(low, high):
                move = domain.pick(state, out, i)
                domain.play(state, move)
                for w in range(width):
                    pending.words[u(children * width + w)] = state[w]
                domain.play(state, move)
                pending.keys[u(children)] = reached.key_of(domain, pending.words, children * width)
                pending.origins[u(children)] = head
                children += 1
            head += 1

        # One record serves both sides: the backward side's depths count down from UNSEEN - 1.
        mark = cursors[side, DEPTH] if side == FORWARD else UNSEEN - 1 - cursors[side, DEPTH]
        for i in range(children):
            child = reached.locate(domain, pending.words, i * width, pending.keys[i], adds)
            if child < 0:
                continue
            parent = i64(queue[u(pending.origins[i])])
            if reached.costs[u(child)] == UNSEEN:
                reached.record(child, mark, parent)
                queue[u(tail)] = child
                tail += 1
                if until != TO_GOAL:
                    continue
                reached.load(domain, child, state)
                if not domain.is_goal(state):
                    continue
            elif (reached.costs[u(child)] < 0) == (side == BACKWARD):
                continue
            tally[EXPANDED] += pending.origins[i] + 1 - first
            tally[GENERATED] += i + 1
            tally[NODE + side], tally[OTHER - side] = parent, child
            return FOUND
        tally[EXPANDED] += head - first
        tally[GENERATED] += children
        cursors[side, HEAD], cursors[side, TAIL] = head, tail


@kernel
def _mark_goals(domain: Domain, words: Array, state: Array, marks: Array) -> None:
    width = domain.width()
    for i in range(len(marks)):
        for w in range(width):
            state[w] = words[u(i * width + w)]
        marks[i] = domain.is_goal(state)


def are_goals(space: KernelSpace, words: Array) -> Array:
    """For each of the states whose words lie end to end, whether it is a goal."""
    marks = np.empty(len(words) // len(space.start), np.bool_)
    _mark_goals(space.domain, words, space.start.copy(), marks)
    space.check()
    return marks


def compile_goal_test(space: KernelSpace, context: Context) -> None:
    """Compile or load the kernel of `are_goals`, off the clock."""
    marks = np.empty(0, np.bool_)
    prepare(context.budget, _mark_goals, space.domain, space.start, space.start, marks)


class Breadth:
    """A breadth-first search in progress."""

    def __init__(self, space: KernelSpace, context: Context, until: int) -> None:
        self._space = space
        self._context = context
        self._until = until
        self._storage = Storage(context.budget)
        self.reached = reached_for(space, self._storage)
        self._scratch = scratch_for(space)
        room = self.reached.room
        self._pending = PendingChildren(
            *(np.zeros(n * room, np.int64) for n in (len(space.start), 1, 1))
        )
        length = 4 * room + len(space.starts) + len(space.goals)
        self._queues = [self._storage.zeros(length, np.int32) for _ in (FORWARD, BACKWARD)]
        self._cursors = np.zeros((2, 4), np.int64)
        starts = [] if until == ALL_BACKWARD else space.starts
        goals = space.goals if until in (TO_MEETING, ALL_BACKWARD) else []
        for side, roots, mark in ((FORWARD, starts, 0), (BACKWARD, goals, UNSEEN - 1)):
            self._queues[side][: len(roots)] = self.reached.add_roots(roots, mark)
            self._cursors[side, TAIL] = len(roots)
        context.counters.storing(self.reached.__len__)

    def shortest_path(self) -> Steps[list[Any] | None]:
        """The path from a start that is not a goal, or `None` if there is none."""
        driver = self._driver(lambda: self._context.report_above)
        while (status := (yield from driver.run(self._make_room))) == BOUND:
            yield int(self._cursors[:, DEPTH].sum()) + 1
        if status == EXHAUSTED:
            return None
        ours, theirs = map(int, self._scratch.tally[NODE:])
        if self._until == TO_GOAL:
            return self.reached.path_to(theirs)
        return self.reached.path_to(ours) + self.reached.path_to(theirs)[::-1]

    def layers(self) -> Iterator[Array | None]:
        """The nodes at each depth in turn, with `None` wherever the search must pause."""
        side = BACKWARD if self._until >= ALL_BACKWARD else FORWARD
        cursor = self._cursors[side]
        depth = 0
        driver = self._driver(lambda: depth)
        while cursor[HEAD] < cursor[TAIL]:
            yield self._queues[side][cursor[HEAD] : cursor[TAIL]]
            depth += 1
            yield from (None for _ in driver.run(self._make_room))

    def turn_back(self) -> Steps[None]:
        """List all that the start leads to. `layers` then goes back from the goals among them."""
        compile_goal_test(self._space, self._context)
        found = []
        for nodes in self.layers():
            if nodes is not None:
                found.append(nodes[are_goals(self._space, self.reached.words(nodes).ravel())])
            yield None
        goals = np.concatenate(found)
        costs = self.reached.view.costs
        costs[: len(self.reached)] = UNSEEN
        costs[goals] = UNSEEN - 1
        self._queues[BACKWARD] = goals
        self._cursors[:] = 0
        self._cursors[BACKWARD, TAIL] = len(goals)
        self._until = RETRACING

    def _driver(self, limit: Callable[[], float]) -> Driver:
        space, scratch = self._space, self._scratch

        def arguments() -> tuple[Any, ...]:
            stores = self.reached.view, tuple(self._queues), self._cursors, self._pending, scratch
            return space.domain, *stores, self._until, space.limit(limit())

        return Driver(_expand_layers, arguments, scratch.tally, self._context, space.check)

    def _make_room(self) -> None:
        self.reached.make_room()
        for side, queue in enumerate(self._queues):
            head, _, tail, _ = self._cursors[side].tolist()
            if tail + self.reached.room > len(queue):
                length = max(2 * (tail - head + self.reached.room), min(2 * len(queue), 2**16))
                self._queues[side] = self._storage.grown(queue[head:tail], length)
                self._cursors[side, :DEPTH] -= head


def bfs(space: KernelSpace, context: Context) -> Steps[list[Any] | None]:
    """A path of fewest moves."""
    return Breadth(space, context, TO_GOAL).shortest_path()
