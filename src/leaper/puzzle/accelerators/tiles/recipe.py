"""Setting up the tile expander from a pattern heuristic and an automaton."""

import weakref
from functools import lru_cache, partial
from itertools import permutations
from typing import TypeGuard

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelHeuristic
from leaper.kernels.idastar.expander import Expansion, Recipe
from leaper.puzzle.accelerators import byte_nodes
from leaper.puzzle.accelerators.byte_nodes import ByteNodes
from leaper.puzzle.accelerators.duplicates import learn, moves_of
from leaper.puzzle.accelerators.tiles import expander
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.patterns import compiled as patterns
from leaper.puzzle.patterns.compiled import PatternHeuristic
from leaper.puzzle.patterns.pattern import rank_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Steps

_BYTES_PACKED_A_NODE = 256
"""So many bytes of patterns are packed in about the time that one node takes."""

_CHUNK, _CHUNKS_A_PAUSE = 2**18, 64
_packed: dict[int, Array] = {}


def applies(heuristic: KernelHeuristic, layout: Layout) -> TypeGuard[PatternHeuristic]:
    """Whether there is one empty square, and every label is in a pattern that lists its links."""
    if not (isinstance(heuristic, PatternHeuristic) and byte_nodes.fit(layout)):
        return False
    covered = heuristic.owners[1 : len(layout.pieces.labels)] != patterns.NONE
    return bool(covered.all() and (heuristic.shapes[:, patterns.LINKS] != patterns.NONE).all())


def is_worth_packing(layout: Layout, table: Array, effort: int, budget: Budget) -> bool:
    """Whether `pack` holds on this board, and is worth its time and memory after `effort` nodes."""
    if None in layout.graph.colours:
        return False
    quick = len(table) <= effort * _BYTES_PACKED_A_NODE
    return id(table) in _packed or (quick and budget.memory.affords(len(table) * 9 // 8))


def recipe(layout: Layout, heuristic: PatternHeuristic, sequences: int, packed: bool) -> Recipe:
    """The expansion that skips the duplicates among so many move sequences."""
    return Recipe(partial(_expansion, layout, heuristic), (sequences, packed))


def _expansion(
    layout: Layout, heuristic: PatternHeuristic, sequences: int, packed: bool
) -> Steps[Expansion]:
    _, lists = yield from learn(layout.graph.links, sequences)
    bits = (yield from pack(heuristic.table)) if packed else np.zeros(0, np.uint8)
    nodes = ByteNodes(layout, lists, own=heuristic.partitions + len(heuristic.shapes))
    tables = heuristic.table, bits, heuristic.rows, heuristic.shifts
    tiles = expander.TileExpander(nodes.form, *tables, *_shapes(layout, heuristic))
    work = expander.LOOKUPS + heuristic.partitions * expander.COLUMN
    return nodes.expansion(tiles, work, partial(_own_words, heuristic))


def pack(table: Array) -> Steps[Array]:
    """Bit 1 of each byte, kept for as long as the table is.

    On a bipartite board a move changes an entry by exactly 1, so this bit says which way
    (Clausecker, 2017). An eighth of the size makes for far fewer waits for memory.
    """
    if id(table) not in _packed:
        bits = np.empty(-(-len(table) // 8), np.uint8)
        for n, low in enumerate(range(0, len(table), _CHUNK), 1):
            part = np.packbits(table[low : low + _CHUNK] & 2, bitorder="little")
            bits[low // 8 : low // 8 + len(part)] = part
            if n % _CHUNKS_A_PAUSE == 0:
                yield None
        _packed[id(table)] = bits
        weakref.finalize(table, _packed.pop, id(table), None)
    return _packed[id(table)]


def _own_words(heuristic: PatternHeuristic, cells: Cells) -> list[int]:
    """Each partition's total, and then the look-ups."""
    totals = [0] * heuristic.partitions
    lookups = []
    size = len(cells)
    for lookup, shape in enumerate(heuristic.shapes.tolist()):
        partition = lookup // heuristic.groups
        labels = np.array([*cells])[heuristic.sources[lookup << 8 :][:size]]
        squares = np.flatnonzero(heuristic.owners[partition << 8 | labels] == lookup)
        rank = heuristic.choose[np.arange(1, len(squares) + 1) << 8 | squares].sum()
        row = int(heuristic.rows[shape[patterns.ROWS] + rank])
        row += int(heuristic.table[shape[patterns.REGIONS] + rank * size + labels.argmin()])
        length = shape[patterns.PERMUTATIONS]
        permutation = rank_of(heuristic.places[partition << 8 | labels[squares]].tolist(), length)
        entry = int(heuristic.table[shape[patterns.ENTRIES] + row * length + permutation])
        totals[partition] += entry
        lookups.append(
            row << expander.ROW | permutation << expander.PERMUTATION | entry << expander.ENTRY
        )
    return totals + lookups


def _shapes(layout: Layout, heuristic: PatternHeuristic) -> tuple[Array, Array, Array]:
    """The expander's `shapes`, `places` and `ways`."""
    degree = max(map(len, layout.graph.links))
    labels = len(layout.pieces.labels)
    sources, targets = moves_of(layout.graph.links)
    way = np.zeros((len(layout.squares),) * 2, np.int64)
    way[targets, sources] = np.arange(len(sources)) - targets.searchsorted(targets)
    images = heuristic.images.reshape(-1, 256)
    ways = way[images[:, sources], images[:, targets]]
    owners, ranks = (
        each.reshape(-1, 256)[:, :labels] for each in (heuristic.owners, heuristic.places)
    )
    theirs = heuristic.shapes[owners]
    pieces = theirs[..., patterns.PIECES]
    lengths = theirs[..., patterns.PERMUTATIONS]
    places = [_places(count) * degree for count in range(pieces.max() + 1)]
    # Links depend only on the board and the number of pieces. Patterns of one size therefore all
    # use the links of one of them, so that fewer compete for the processor's cache.
    links = np.zeros(len(places), np.int64)
    links[pieces] = theirs[..., patterns.LINKS]
    shapes = np.zeros_like(theirs)
    shapes[..., expander.SLOT] = expander.LATEST + heuristic.partitions + owners
    shapes[..., expander.WAYS] = owners * len(sources)
    shapes[..., expander.PLACES] = np.cumsum([0, *map(len, places)])[pieces] + ranks * lengths
    shapes[..., expander.LINKS] = links[pieces]
    shapes[..., expander.SHIFTS] = theirs[..., patterns.SHIFTS]
    shapes[..., expander.ENTRIES] = theirs[..., patterns.ENTRIES]
    shapes[..., expander.ROW_LINKS] = pieces * degree
    shapes[..., expander.ROW_LENGTH] = lengths
    return (
        shapes.reshape(heuristic.partitions, -1),
        np.concatenate(places),
        ways.astype(np.uint8).ravel(),
    )


@lru_cache
def _places(pieces: int) -> Array:
    """For each of so many distinct pieces, its place in each permutation."""
    return np.argsort(list(permutations(range(pieces)))).T.astype(np.uint16).ravel()
