"""Choosing the groups of labels that patterns keep, from a puzzle's board, piece and goal."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import combinations, product
from math import comb
from random import Random

from leaper.puzzle.layout import Layout
from leaper.puzzle.patterns.pattern import Group
from leaper.puzzle.pieces import count_permutations
from leaper.puzzle.symmetry import symmetries

_MOST_PERMUTATIONS, _MOST_SETS = 2**16, 2**30
"""What a table's index has room for."""

_MOST_MIXED = 32
"""The most pieces in a group of several labels."""

_BESIDE_EMPTY = 2
"""The closeness added for two neighbours of the empty square. Two linked squares have 1."""


@lru_cache(maxsize=256)
def partition(layout: Layout, most: int) -> tuple[Group, ...]:
    """Disjoint groups of whole labels, each with at most `most` placements.

    Pieces hinder each other most where their targets are close, so the groups are as large as
    they may be, and swaps then make them compact. A label too numerous for a table is in none.
    """
    labels = [k for k in range(1, len(layout.pieces.labels)) if _fits(layout, [k], most)]
    closeness = _closeness(layout)

    def compactness(groups: list[list[int]]) -> float:
        return round(sum(closeness[a][b] for g in groups for a, b in combinations(g, 2)), 9)

    random = Random(0)
    tries = [random.sample(labels, len(labels)) for _ in range(1 + 150 // (len(labels) + 1))]
    best = max((_tighten(layout, _fill(layout, order, most)) for order in tries), key=compactness)
    return tuple(sorted(tuple(sorted(group)) for group in best))


def symmetric_partitions(layout: Layout, groups: tuple[Group, ...]) -> list[list[Group]]:
    """The different partitions that the goal's symmetries turn this one into, itself first."""
    images = (
        tuple(sorted(tuple(sorted(symmetry.labels[k] for k in group)) for group in groups))
        for symmetry in symmetries(layout, turns=False)
    )
    return list(map(list, dict.fromkeys(images)))


def _fits(layout: Layout, group: list[int], most: int) -> bool:
    """Whether the group's table has at most `most` placements, and can be indexed."""
    copies = [layout.counts[label] for label in group]
    sets = comb(len(layout.squares), sum(copies))
    permutations = count_permutations(copies)
    if len(group) > 1 and sum(copies) > _MOST_MIXED:
        return False
    return sets * permutations <= most and sets <= _MOST_SETS and permutations <= _MOST_PERMUTATIONS


@lru_cache(maxsize=4)
def _closeness(layout: Layout) -> list[list[float]]:
    """How much two labels gain from sharing a group."""
    cells, apart = layout.goal.cells, layout.graph.apart
    closeness = [[0.0] * len(layout.pieces.labels) for _ in layout.pieces.labels]
    for (a, first), (b, second) in product(enumerate(cells), repeat=2):
        if first != second:
            closeness[first][second] += apart[a][b] ** -3
    # The last move fills the way to the empty square, which only a table with both ways can see.
    if layout.gaps == 1:
        for a, b in product(layout.graph.links[cells.index(0)], repeat=2):
            closeness[cells[a]][cells[b]] += _BESIDE_EMPTY * (cells[a] != cells[b])
    return closeness


@lru_cache(maxsize=4)
def _nearest(layout: Layout) -> list[list[int]]:
    """A few of each label's closest labels."""
    return [nlargest(6, range(1, len(row)), key=row.__getitem__) for row in _closeness(layout)]


def _fill(layout: Layout, labels: list[int], most: int) -> list[list[int]]:
    """Groups that each grow from a label by taking the closest of the rest that still fits."""
    closeness = _closeness(layout)
    groups = []
    while labels:
        group = [labels.pop()]
        pull = closeness[group[0]]
        while labels and _fits(layout, [*group, k := max(labels, key=pull.__getitem__)], most):
            labels.remove(k)
            group.append(k)
            pull = [a + b for a, b in zip(pull, closeness[k], strict=True)]
        groups.append(group)
    return groups


def _tighten(layout: Layout, groups: list[list[int]]) -> list[list[int]]:
    """Swap labels between groups for as long as that makes them more compact."""
    closeness = _closeness(layout)
    copies = layout.counts
    nearest = _nearest(layout)
    group_of = {label: group for group in groups for label in group}

    def gain(out: int, into: int) -> float:
        return sum([closeness[into][k] - closeness[out][k] for k in group_of[out] if k != out])

    def swaps() -> Iterator[tuple[int, int]]:
        for a in group_of:
            for b in {b for near in nearest[a] for b in group_of.get(near, ())}:
                apart = copies[a] == copies[b] and group_of[a] is not group_of[b]
                if apart and gain(a, b) + gain(b, a) > 1e-9:
                    yield a, b

    improved = True
    while improved:
        improved = False
        for a, b in swaps():
            one, other = group_of[a], group_of[b]
            one[one.index(a)], other[other.index(b)] = b, a
            group_of[a], group_of[b] = other, one
            improved = True
    return groups
