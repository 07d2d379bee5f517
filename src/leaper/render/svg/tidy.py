"""Laying out trees: each parent over the middle of its children, and subtrees as near as fits."""

from collections.abc import Callable, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_SLIDE = 16 / 8
"""The width over the height of what a heading leaves of a slide."""


class Slot(NamedTuple):
    """A node's place. Neighbours at one `depth` are at least 1 apart `across` the tree."""

    across: float
    depth: int


def tidy(roots: Sequence[T], children: Callable[[T], Sequence[T]]) -> dict[T, Slot]:
    """The place of each node of the trees, which stand side by side from 0 across."""
    slots, outline = _side_by_side(roots, children)
    left = min(low for low, _ in outline)
    return {node: Slot(across - left, depth) for node, (across, depth) in slots.items()}


def _side_by_side(
    roots: Sequence[T], children: Callable[[T], Sequence[T]]
) -> tuple[dict[T, Slot], list[tuple[float, float]]]:
    """The places of some subtrees' nodes, and the first and the last place at each depth."""
    slots: dict[T, Slot] = {}
    outline: list[tuple[float, float]] = []
    for root in roots:
        below, edges = _side_by_side(children(root), children)
        middle = sum(edges[0]) / 2 if edges else 0
        edges = [(middle, middle), *edges]
        gaps = (ours[1] + 1 - theirs[0] for ours, theirs in zip(outline, edges, strict=False))
        shift = max(gaps, default=0)
        slots[root] = Slot(middle + shift, 0)
        slots |= {node: Slot(across + shift, depth + 1) for node, (across, depth) in below.items()}
        moved = [(low + shift, high + shift) for low, high in edges]
        outline = [
            ((ours or theirs)[0], (theirs or ours)[1])
            for ours, theirs in zip_longest(outline, moved)
        ]
    return slots, outline


class Packing(NamedTuple):
    """Rectangles in rows: the top left corner of each, and the size of the whole."""

    corners: list[tuple[float, float]]
    width: float
    height: float

    @property
    def slide_width(self) -> float:
        """The width of the smallest slide that holds it."""
        return max(self.width, _SLIDE * self.height)


def packed(sizes: Sequence[tuple[float, float]], gap: float) -> Packing:
    """The rectangles in reading order, in rows of the width that suits a slide best."""
    widths = accumulate(width + gap for width, _ in sizes)
    packings = (_in_rows(sizes, gap, most) for most in widths)
    return min(packings, key=lambda each: each.slide_width, default=Packing([], 0, 0))


def _in_rows(sizes: Sequence[tuple[float, float]], gap: float, most: float) -> Packing:
    corners = []
    x = y = right = bottom = 0.0
    for width, height in sizes:
        if x and x + width > most:
            x, y = 0, bottom + gap
        corners.append((x, y))
        right = max(right, x + width)
        bottom = max(bottom, y + height)
        x += width + gap
    return Packing(corners, right, bottom)
