"""Setting up the tile expander from a pattern heuristic and an automaton."""

from functools import lru_cache
from itertools import permutations
from typing import Any

import numpy as np

from leaper.kernels.algorithms.idastar.duplicates import MoveLists, moves_of
from leaper.kernels.algorithms.idastar.expanders import Expansion, steps, tiles
from leaper.kernels.heuristics import patterns
from leaper.kernels.heuristics.patterns import PatternHeuristic, entry_at, locate
from leaper.kernels.interface import Domain, KernelSpace
from leaper.kernels.plumbing.bits import Array
from leaper.kernels.plumbing.jit import kernel
from leaper.kernels.plumbing.pacing import first_call
from leaper.runtime.budget import Budget
from leaper.spaces.puzzle.layout import Layout


def suits(layout: Layout, heuristic: PatternHeuristic) -> bool:
    """Whether every label is in a pattern whose table lists its rows' links."""
    covered = heuristic.owners[1 : len(layout.pieces.labels)] != patterns.NONE
    return bool(covered.all() and (heuristic.shapes[:, patterns.LINKS] != patterns.NONE).all())


def tile_expansion(
    space: KernelSpace,
    layout: Layout,
    heuristic: PatternHeuristic,
    lists: MoveLists,
    budget: Budget,
) -> Expansion:
    """The expansion for a layout that it `suits`."""
    own = np.zeros(heuristic.views + len(heuristic.shapes), np.int64)
    memo = np.zeros(heuristic.memo_size(), np.int32)
    first_call(budget, _look_up, space.domain, heuristic, space.start, memo, own)
    stepping = steps.Stepping(layout, lists, len(own))
    tables = heuristic.table, heuristic.rows, heuristic.shifts, *_shapes(layout, heuristic)
    work = tiles.LOOKUPS + heuristic.views * steps.PLACES
    return stepping.expansion(tiles.TileExpander(stepping.stepper, *tables), work, own)


@kernel
def _look_up(domain: Domain, heuristic: Any, state: Array, memo: Array, own: Array) -> None:
    """Write a node's own words from nothing."""
    for lookup in range(len(heuristic.shapes)):
        row, order = locate(heuristic, domain, state, lookup, memo, 0)
        entry = entry_at(heuristic, lookup, row, order)
        own[heuristic.views + lookup] = (
            row << tiles.ROW | order << tiles.ORDER | entry << tiles.ENTRY
        )
        own[lookup // heuristic.groups] += entry


def _shapes(layout: Layout, heuristic: PatternHeuristic) -> tuple[Array, Array, Array]:
    """The expander's `shapes`, `places` and `ways`."""
    degree, labels = max(map(len, layout.graph.links)), len(layout.pieces.labels)
    sources, targets = moves_of(layout.graph.links)
    way = np.zeros((len(layout.squares),) * 2, np.int64)
    way[targets, sources] = np.arange(len(sources)) - targets.searchsorted(targets)
    images = heuristic.images.reshape(-1, 256)
    ways = way[images[:, sources], images[:, targets]]
    owners, ranks = (
        each.reshape(-1, 256)[:, :labels] for each in (heuristic.owners, heuristic.places)
    )
    theirs = heuristic.shapes[owners]
    pieces, orders = theirs[..., patterns.PIECES], theirs[..., patterns.ORDERS]
    places = [_places(count) * degree for count in range(pieces.max() + 1)]
    shapes = np.zeros_like(theirs)
    shapes[..., tiles.SLOT] = tiles.LATEST + heuristic.views + owners
    shapes[..., tiles.WAYS] = owners * len(sources)
    shapes[..., tiles.PLACES] = np.cumsum([0, *map(len, places)])[pieces] + ranks * orders
    shapes[..., tiles.LINKS] = theirs[..., patterns.LINKS]
    shapes[..., tiles.SHIFTS] = theirs[..., patterns.SHIFTS]
    shapes[..., tiles.ENTRIES] = theirs[..., patterns.ENTRIES]
    shapes[..., tiles.ROW_LINKS], shapes[..., tiles.ROW_ORDERS] = pieces * degree, orders
    return shapes, np.concatenate(places), ways.astype(np.int16).ravel()


@lru_cache
def _places(pieces: int) -> Array:
    """For each of so many distinct pieces, its place in each order."""
    return np.argsort(list(permutations(range(pieces)))).T.astype(np.int16).ravel()
