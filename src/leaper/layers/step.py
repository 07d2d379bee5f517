"""One step of a layered search: the children of a batch of states, within some bounds.

Nothing here knows about threads, files or limits, so a job in any process can call it.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel, make_ready
from leaper.jit.interface import NO_MOVE, Domain, KernelHeuristic, Scratch, private, scratch_for
from leaper.layers.bloom import NO_FILTER, may_hold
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
    no time is spent on `behind`.
    """

    side: int
    most_ahead: int = ANY
    most_lead: int = ANY


class Children(NamedTuple):
    """The children of a batch of states, unsorted and with repeats.

    Each is given as its canonical state under the problem's symmetries: see `problem.classes`.
    `kept` are those within the bounds, and `estimates` has the `ahead` of each. `candidates` are
    those within `most_ahead` that the Bloom filter may hold. `generated` counts every child.
    """

    kept: Array
    estimates: Array
    candidates: Array
    generated: int


def step_for(problem: BidirectionalProblem) -> Step:
    """The problem's kernel, with new working arrays. Reuse them, as they keep past work."""
    if problem.make_step:
        return problem.make_step(problem)
    space, heuristics = problem.space, problem.heuristics
    memos = tuple(private(2 * each.memo_size(), np.int32) for each in heuristics)
    return Step(_expand, (space.domain, heuristics, memos, scratch_for(space)))


def expand(
    problem: BidirectionalProblem,
    parents: Array,
    bounds: ChildBounds,
    bloom: Array,
    step: Step,
) -> Children:
    """The children of some keys. It is fastest on thousands of keys in sorted order."""
    arguments, width = _arguments(problem, parents, bounds, bloom, step), problem.width
    generated, within, passed = step.kernel(*arguments)
    kept, estimates, candidates = arguments[-1]
    return Children(
        problem.classes(as_keys(kept[: within * width], width)).copy(),
        estimates[:within].copy(),
        problem.classes(as_keys(candidates[: passed * width], width)).copy(),
        generated,
    )


def neighbors(problem: BidirectionalProblem, key: Array, side: int, step: Step) -> Array:
    """The states one move after the one in `key`, or one before it, with no symmetry applied."""
    return expand(problem._replace(symmetries=()), key, ChildBounds(side), NO_FILTER, step).kept


def compile_step(problem: BidirectionalProblem, step: Step) -> None:
    """Compile or load the kernels of `expand`, so that a caller can do that off the clock."""
    keys = as_keys(problem.space.start, problem.width)
    make_ready(step.kernel, *_arguments(problem, keys, ChildBounds(FORWARD), NO_FILTER, step))
    if problem.symmetries or problem.mirror:
        compile_sums()


def _arguments(
    problem: BidirectionalProblem,
    parents: Array,
    bounds: ChildBounds,
    bloom: Array,
    step: Step,
) -> tuple[Any, ...]:
    # Numba would compile the kernel again for arrays that are read-only, as those from files are.
    words, bloom = (np.require(each, None, ["C", "W", "A"]) for each in (as_words(parents), bloom))
    room = len(words) * (problem.space.fanout + 1) + SPARE_LANES
    out = np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room, np.int64)
    return *step.arguments, bounds, bounds.most_lead < ANY, bloom, words, out


@kernel
def _expand(
    domain: Domain,
    heuristics: tuple[KernelHeuristic, KernelHeuristic],
    memos: tuple[Array, Array],
    scratch: Scratch,
    bounds: ChildBounds,
    needs_behind: bool,
    bloom: Array,
    parents: Array,
    room: tuple[Array, Array, Array],
) -> tuple[int, int, int]:
    """Fill the arrays of `Children`. Return how many were generated, kept and candidates."""
    (state, out, costs, _), (kept, estimates, candidates) = scratch, room
    width, generated, within, passed = domain.width(), 0, 0, 0
    both = needs_behind or bounds.side != FORWARD
    for first in range(0, len(parents), width):
        for w in range(width):
            state[w] = parents[u(first + w)]
        to_goal = heuristics[0].begin(domain, state, memos[0])
        to_start = heuristics[1].begin(domain, state, memos[1]) if both else 0
        low, high = domain.moves(state, NO_MOVE, bounds.side, out, costs)
        generated += high - low
        for i in range(low, high):
            move, behind = domain.pick(state, out, i), 0
            ahead = heuristics[0].after(
                domain, state, move, to_goal, memos[0], 0, len(memos[0]) // 2
            )
            if both:
                row = len(memos[1]) // 2
                behind = heuristics[1].after(domain, state, move, to_start, memos[1], 0, row)
            if bounds.side != FORWARD:
                ahead, behind = behind, ahead
            near = ahead <= bounds.most_ahead
            domain.play(state, move)
            for w in range(width):
                kept[u(within * width + w)] = state[w]
            estimates[u(within)] = ahead
            within += near & (ahead - behind <= bounds.most_lead)
            if may_hold(bloom, state, 0, width) and near:
                for w in range(width):
                    candidates[u(passed * width + w)] = state[w]
                passed += 1
            domain.play(state, move)
    return generated, within, passed
