"""Setting up the tile expander from a pattern heuristic and an automaton."""

import weakref
from functools import lru_cache
from itertools import permutations

import numpy as np

from leaper.jit.bits import Array
from leaper.kernels.idastar.expander import Expansion
from leaper.puzzle.accelerators.byte_nodes import (
    ByteNodes,
)
from leaper.puzzle.accelerators.duplicates import MoveLists, moves_of
from leaper.puzzle.accelerators.tiles import expander as tiles
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.patterns import compiled as patterns
from leaper.puzzle.patterns.compiled import PatternHeuristic
from leaper.puzzle.patterns.pattern import rank_of
from leaper.runtime.context import Steps

NO_BITS = np.zeros(0, np.uint8)

_CHUNK, _CHUNKS_A_PAUSE = 2**18, 64
_packed: dict[int, Array] = {}


def suits(layout: Layout, heuristic: PatternHeuristic) -> bool:
    """Whether every label is in a pattern whose table lists its rows' links."""
    covered = heuristic.owners[1 : len(layout.pieces.labels)] != patterns.NONE
    return bool(covered.all() and (heuristic.shapes[:, patterns.LINKS] != patterns.NONE).all())


def tile_expansion(
    layout: Layout, start: Cells, heuristic: PatternHeuristic, lists: MoveLists, bits: Array
) -> Expansion:
    """The expansion for a layout that it `suits`. `bits` is `NO_BITS`, or what `pack` returns."""
    own = _own_words(heuristic, start)
    nodes = ByteNodes(layout, lists, len(own))
    tables = heuristic.table, bits, heuristic.rows, heuristic.shifts
    expander = tiles.TileExpander(nodes.form, *tables, *_shapes(layout, heuristic))
    return nodes.expansion(expander, tiles.LOOKUPS + heuristic.partitions * tiles.COLUMN, own)


def is_packed(table: Array) -> bool:
    """Whether `pack` has already been through this table."""
    return id(table) in _packed


def pack(table: Array) -> Steps[Array]:
    """Bit 1 of each byte, kept for as long as the table is.

    On a bipartite board a move changes an entry by exactly 1, so this bit says which way
    (Clausecker, 2017). An eighth of the size makes for far fewer waits for memory.
    """
    if not is_packed(table):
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
    totals, lookups, size = [0] * heuristic.partitions, [], len(cells)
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
        lookups.append(row << tiles.ROW | permutation << tiles.PERMUTATION | entry << tiles.ENTRY)
    return totals + lookups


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
    pieces, lengths = theirs[..., patterns.PIECES], theirs[..., patterns.PERMUTATIONS]
    places = [_places(count) * degree for count in range(pieces.max() + 1)]
    # Links depend only on the board and the number of pieces. Patterns of one size therefore all
    # use the links of one of them, so that fewer compete for the processor's cache.
    links = np.zeros(len(places), np.int64)
    links[pieces] = theirs[..., patterns.LINKS]
    shapes = np.zeros_like(theirs)
    shapes[..., tiles.SLOT] = tiles.LATEST + heuristic.partitions + owners
    shapes[..., tiles.WAYS] = owners * len(sources)
    shapes[..., tiles.PLACES] = np.cumsum([0, *map(len, places)])[pieces] + ranks * lengths
    shapes[..., tiles.LINKS] = links[pieces]
    shapes[..., tiles.SHIFTS] = theirs[..., patterns.SHIFTS]
    shapes[..., tiles.ENTRIES] = theirs[..., patterns.ENTRIES]
    shapes[..., tiles.ROW_LINKS], shapes[..., tiles.ROW_LENGTH] = pieces * degree, lengths
    return (
        shapes.reshape(heuristic.partitions, -1),
        np.concatenate(places),
        ways.astype(np.uint8).ravel(),
    )


@lru_cache
def _places(pieces: int) -> Array:
    """For each of so many distinct pieces, its place in each permutation."""
    return np.argsort(list(permutations(range(pieces)))).T.astype(np.uint16).ravel()
