"""Beam search for a board of two labels, in sorted layers and on every core."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import inf

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import TIE_UNIT
from leaper.layers.engine import LayerEngine
from leaper.layers.jobs import SortedRuns, ThreadProblem
from leaper.layers.keys import Part, arrays, common
from leaper.layers.search import LayeredSearch, path_along
from leaper.layers.step import ANY, ChildBounds
from leaper.layers.sums import Sums, compile_sums, tabulate
from leaper.puzzle.accelerators.two_labels.layered import fields, two_label_problem
from leaper.puzzle.compiled.costs import tie_costs
from leaper.puzzle.layout import Cells, Layout
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.runtime.widths import patience, widths

_FIRST_WIDTH = 300
"""The first beam's width. Narrower ones would spend their time in Python."""

_SAMPLE = 4000
"""About how many children are sampled to find the worst rank that is kept."""

_NOISE_BITS = 8
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


@dataclass
class _Ranked(SortedRuns):
    """Children in one unsorted array, and the rank of each."""

    ranks: Array = field(kw_only=True)


def layered_beam(layout: Layout, start: Cells, h: int, context: Context) -> Steps[None]:
    """Yield ever cheaper solutions from ever wider beams. A beam that drops nothing is a proof."""
    problem = two_label_problem(layout, start)
    context.bounds.parity = problem.space.parity
    yield h
    with context.budget.paused():
        ties = tie_breaker(layout)
        compile_sums()
    with closing(LayerEngine(problem, context)) as engine:
        for width in widths(first=int(min(_FIRST_WIDTH, 1 + context.counters.limit / 2000))):
            search = LayeredSearch(engine, FORWARD, problem.ends(FORWARD))
            if (yield from _beam(search, width, ties)):
                yield _most_cost(context.bounds) + 1 if search.pruned_any else inf
            search.release()


@lru_cache(maxsize=4)
def tie_breaker(layout: Layout) -> Sums:
    """The puzzle's tie-breaker, as a function of states in this packing."""
    return tabulate(fields(np.array(tie_costs(layout)).T[:, :, None]))


def _beam(search: LayeredSearch, width: int, ties: Sums) -> Steps[bool]:
    """Yield the solution that a beam this wide finds, if any. Return whether it dropped nothing."""
    engine = search.engine
    bounds = engine.context.bounds
    goal = engine.problem.ends(BACKWARD)
    dropped_nothing = True
    best_rank = inf
    layers_without_progress = 0
    while search.last and layers_without_progress <= patience(width):
        within = ChildBounds(FORWARD, most_ahead=_most_cost(bounds) - search.depth - 1)
        job = partial(_ranked_children, engine.per_thread, within, ties)
        batches = yield from engine.on_slices(job, search.last, counted=True)
        search.pruned_any |= any(batch.pruned_count for batch in batches)
        ranks = np.concatenate([batch.ranks for batch in batches])
        worst = _threshold(ranks, width)
        least = ranks.min(initial=ANY) >> _NOISE_BITS
        dropped_nothing &= worst == ANY
        progressed = dropped_nothing or least < best_rank
        layers_without_progress = 0 if progressed else layers_without_progress + 1
        best_rank = min(best_rank, least)
        best = (
            keys.compress(each.ranks <= worst) for each in batches for keys in arrays(each.kept)
        )
        yield from search.add(list(map(np.sort, best)))
        if not least and len(common(search.last.parts, goal)):
            chain = yield from search.way_back(goal, search.depth)
            yield Found(search.depth, path_along(engine, chain[::-1]))
            break
    return dropped_nothing


def _ranked_children(
    per_thread: ThreadProblem, bounds: ChildBounds, ties: Sums, parents: Sequence[Part], _: object
) -> _Ranked:
    children = per_thread.children(np.concatenate([*arrays(parents)]), bounds)
    kept = children.kept
    ranks = _ranks(kept, children.estimates, ties)
    return _Ranked([kept], (), children.generated, children.generated - len(kept), ranks=ranks)


def _most_cost(bounds: Bounds) -> int:
    """The highest cost at which a solution is still worth finding."""
    return int(min(bounds.upper - 1, bounds.max_cost, ANY))


def _ranks(keys: Array, estimates: Array, ties: Sums) -> Array:
    """Each child's rank, lowest first. A hash of the state breaks ties, to keep a beam varied."""
    noise = (keys.view(np.uint64) * _SCRAMBLE >> 64 - _NOISE_BITS).astype(np.int32)
    ranks: Array = (TIE_UNIT * estimates + ties.of(keys, 1).astype(np.int32)) << _NOISE_BITS | noise
    return ranks


def _threshold(ranks: Array, width: int) -> int:
    """The rank within which about `width` children are, or `ANY` if there are no more."""
    if len(ranks) <= width:
        return ANY
    stride = 1 + width // _SAMPLE
    return int(np.partition(ranks[::stride], width // stride - 1)[width // stride - 1])
