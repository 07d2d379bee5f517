"""One step of a layered search: the children of a batch of states, within some bounds.

Nothing here knows about threads, files or limits, so a job in any process can call it.
"""

from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel, make_ready
from leaper.jit.interface import NO_MOVE, Domain, KernelHeuristic, Scratch, private, scratch_for
from leaper.layers.keys import as_keys, as_words
from leaper.layers.problem import BidirectionalProblem, Step
from leaper.layers.sums import compile_sums
from leaper.runtime.sides import FORWARD

ANY = 2**30
"""A bound that holds no state back."""

SPARE_LANES = 16
"""A kernel may write so many items past the last child, as one that writes whole vectors does."""


class ChildBounds(NamedTuple):
    """Which children the search from `side` keeps.

    Let `ahead` be a child's estimate to the far end, and `behind` that to the search's own end.
    It is kept if `ahead <= most_ahead` and `ahead - behind <= most_lead`. If `most_lead` is `ANY`,
    no time is spent on `behind`. With `lists_beyond`, those that fail only the second test are
    listed too.
    """

    side: int
    most_ahead: int = ANY
    most_lead: int = ANY
    lists_beyond: bool = False


class Children(NamedTuple):
    """The children of a batch of states, unsorted and with repeats.

    Each is given as its canonical state under the problem's symmetries: see `problem.classes`.
    `kept` are those within the bounds, and `estimates` has the `ahead` of each. `beyond` are those
    that pass only `most_lead`, if they were asked for. `generated` counts every child, and
    `dead_ends` those whose `ahead` is infinite, which no wider bounds would keep.
    """

    kept: Array
    estimates: Array
    beyond: Array
    generated: int
    dead_ends: int


def step_for(problem: BidirectionalProblem) -> Step:
    """The problem's kernel, with new working arrays. Reuse them, as they keep past work."""
    if problem.make_step:
        return problem.make_step(problem)
    space, heuristics = problem.space, problem.heuristics
    memos = tuple(private(2 * each.memo_size(), np.int32) for each in heuristics)
    return Step(_expand, (space.domain, heuristics, memos, scratch_for(space)))


def expand(
    problem: BidirectionalProblem, parents: Array, bounds: ChildBounds, step: Step
) -> Children:
    """The children of some keys. It is fastest on thousands of keys in sorted order."""
    words = _writable_words(parents)
    kept, estimates, beyond = room = _room(problem, words)
    generated, kept_count, beyond_count, dead = step.kernel(*step.arguments, bounds, words, room)

    def classes(states: Array, count: int) -> Array:
        return problem.classes(as_keys(states[: count * problem.width], problem.width)).copy()

    return Children(
        classes(kept, kept_count),
        estimates[:kept_count].copy(),
        classes(beyond, beyond_count),
        generated,
        dead,
    )


def compile_step(problem: BidirectionalProblem, step: Step) -> None:
    """Compile or load the kernels of `expand`, so that a caller can do that off the clock."""
    words = _writable_words(problem.space.start)
    make_ready(step.kernel, *step.arguments, ChildBounds(FORWARD), words, _room(problem, words))
    if problem.symmetries or problem.mirror:
        compile_sums()


def _writable_words(keys: Array) -> Array:
    """The kernel would be compiled again for a read-only array, as one from a file is."""
    return np.require(as_words(keys), None, ["C", "W", "A"])


def _room(problem: BidirectionalProblem, parents: Array) -> tuple[Array, Array, Array]:
    length = len(parents) * (problem.space.fanout + 1) + SPARE_LANES
    return np.empty(length, np.int64), np.empty(length, np.int32), np.empty(length, np.int64)


@kernel
def _expand(
    domain: Domain,
    heuristics: tuple[KernelHeuristic, KernelHeuristic],
    memos: tuple[Array, Array],
    scratch: Scratch,
    bounds: ChildBounds,
    parents: Array,
    room: tuple[Array, Array, Array],
) -> tuple[int, int, int, int]:
    """Fill the arrays of `Children`. Return how many were generated, kept, beyond and dead."""
    state, out, costs, _ = scratch
    kept, estimates, beyond = room
    width = domain.width()
    generated = kept_count = beyond_count = dead = 0
    both = bounds.most_lead < ANY or bounds.side != FORWARD
    for first in range(0, len(parents), width):
        for w in range(width):
            state[w] = parents[u(first + w)]
        to_goal = heuristics[0].begin(domain, state, memos[0])
        to_start = heuristics[1].begin(domain, state, memos[1]) if both else 0
        low, high = domain.moves(state, NO_MOVE, bounds.side, out, costs)
        generated += high - low
        for i in range(low, high):
            move = domain.pick(state, out, i)
            row = len(memos[0]) // 2
            ahead = heuristics[0].after(domain, state, move, to_goal, memos[0], 0, row)
            behind = 0
            if both:
                row = len(memos[1]) // 2
                behind = heuristics[1].after(domain, state, move, to_start, memos[1], 0, row)
            if bounds.side != FORWARD:
                ahead, behind = behind, ahead
            # Every child is written, and kept by counting it: a branch would be unpredictable.
            domain.play(state, move)
            for w in range(width):
                kept[u(kept_count * width + w)] = beyond[u(beyond_count * width + w)] = state[w]
            domain.play(state, move)
            estimates[u(kept_count)] = ahead
            dead += ahead > ANY
            near = ahead <= bounds.most_ahead
            kept_count += near & (ahead - behind <= bounds.most_lead)
            beyond_count += near & (ahead - behind > bounds.most_lead) & bounds.lists_beyond
    return generated, kept_count, beyond_count, dead
