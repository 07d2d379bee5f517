"""Blocks: all the squares that have one label, taken as one rigid piece."""

from collections.abc import Sequence
from functools import lru_cache

from leaper.model.pieces import Step
from leaper.notation.cells import EMPTY, HOLE

Outline = tuple[Step, ...]
"""A piece's shape: the step to each of its squares from the first, in reading order."""

ONE_SQUARE: Outline = ((0, 0),)


def blocks_in(position: Sequence[str]) -> dict[str, tuple[int, ...]]:
    """Where each label is in the position. The labels are in the order of their first squares."""
    found: dict[str, tuple[int, ...]] = {}
    for index, cell in enumerate(position):
        if cell != EMPTY and cell != HOLE:
            found[cell] = (*found.get(cell, ()), index)
    return found


@lru_cache(maxsize=4096)
def outline_of(indices: tuple[int, ...], width: int) -> Outline:
    """The shape of the block at these places in a position."""
    top, left = divmod(indices[0], width)
    return tuple((index % width - left, top - index // width) for index in indices)


@lru_cache(maxsize=1024)
def length_axis(outline: Outline) -> Step | None:
    """The step along a straight block of two or more squares in a row; `None` for any other."""
    for dx, dy in ((1, 0), (0, -1)) if len(outline) > 1 else ():
        if outline == tuple((dx * i, dy * i) for i in range(len(outline))):
            return dx, dy
    return None


def is_upright(outline: Outline) -> bool:
    """Whether the block is a straight bar that runs up and down."""
    return length_axis(outline) == (0, -1)


def is_connected(outline: Outline) -> bool:
    """Whether the squares hold together by their sides."""
    reached = [outline[0]]
    others = set(outline[1:])
    for x, y in reached:
        beside = others & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        reached += beside
        others -= beside
    return not others
