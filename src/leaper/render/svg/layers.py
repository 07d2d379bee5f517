"""Areas of colour on a board: its chequers or terrain, its holes and any grid of shades."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import log
from typing import Any, NamedTuple

from leaper.family.picture import square_number
from leaper.model.board import free_squares, shape, square_costs
from leaper.render.svg.viewport import Viewport
from leaper.render.words.values import number

MAX_BLOCKS = 160
"""The most blocks of colour along one side of a picture."""

DARK_SQUARE = "#cbd5c0"
HOLE = "#3d4451"
_FAINT_HOLE = "#e2e1d3"
_HOLE_SHADES = (None, f"{HOLE}40", f"{HOLE}80", f"{HOLE}c0", HOLE)
_CHEAP = (247, 245, 226)
_DEAR = (201, 158, 104)
_SHADES = 16


class ColourLayer(NamedTuple):
    """One SVG path for each colour, in units of a grid of `columns` by `rows`."""

    columns: int
    rows: int
    paths: dict[str, str]


def layer(grid: Sequence[Sequence[str | None]]) -> ColourLayer:
    """The layer for rows of colours, with `None` for clear."""
    paths: defaultdict[str, list[str]] = defaultdict(list)
    for y, row in enumerate(grid):
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            if colour:
                paths[colour].append(_run(x, y, length))
            x += length
    return ColourLayer(len(grid[0]), len(grid), {colour: "".join(d) for colour, d in paths.items()})


def blocks(array: Any, summary: Callable[[Any], Any]) -> list[list[Any]]:
    """The summary of each block of a NumPy array, cut into at most `MAX_BLOCKS` a side."""
    rows, columns = (_cuts(side) for side in array.shape)
    return [[summary(array[row, column]) for column in columns] for row in rows]


def ground(viewport: Viewport, *, chequered: bool = True, faint: bool = False) -> list[ColourLayer]:
    """The dark squares and the holes, which are `faint` where lines have to cross them.

    Squares that have costs are shaded by them, unless they are not to be `chequered`. From afar,
    a block of squares is as dark as it is full of holes.
    """
    terrain = [_terrain(viewport)] if chequered and square_costs(viewport.board) else []
    if not viewport.close:
        return [*terrain, _distant_holes(viewport)]
    paths = {
        DARK_SQUARE: _chequers(viewport) if chequered and not terrain else "",
        _FAINT_HOLE if faint else HOLE: _holes(viewport),
    }
    drawn = {colour: path for colour, path in paths.items() if path}
    return [*terrain, ColourLayer(viewport.columns, viewport.rows, drawn)]


def ground_notes(viewport: Viewport) -> list[str]:
    """What a reader should know about the crop, the scale and the holes."""
    merged = free_squares(viewport.board) and max(viewport.columns, viewport.rows) > MAX_BLOCKS
    shading = ["Squares are merged into blocks; a darker grey means more holes."] if merged else []
    return viewport.notes() + shading + terrain_notes(viewport)


def terrain_notes(viewport: Viewport) -> list[str]:
    """What the shades of a board with costs mean."""
    if (costs := square_costs(viewport.board)) is None:
        return []
    if costs.cheapest == costs.dearest:
        return [f"Every square costs {number(costs.cheapest)}."]
    merged = max(viewport.columns, viewport.rows) > MAX_BLOCKS
    shaded = (
        "Blocks of squares are shaded by their mean cost" if merged else "The shade is the cost"
    )
    return [f"{shaded}: from {number(costs.cheapest)}, pale, to {number(costs.dearest)}, brown."]


def blend(low: Sequence[int], high: Sequence[int], share: float) -> str:
    """The colour that lies a share of the way between two, which are given as red, green, blue."""
    return "#" + "".join(
        f"{round(a + (b - a) * share):02x}" for a, b in zip(low, high, strict=True)
    )


def _terrain(viewport: Viewport) -> ColourLayer:
    """Shades on a logarithmic scale, so that one very dear square leaves the others distinct."""
    costs = square_costs(viewport.board)
    assert costs
    span = log(costs.dearest) - log(costs.cheapest)

    def shade(cost: float) -> str | None:
        share = (log(cost) - log(costs.cheapest)) / span if cost and span else 0
        return blend(_CHEAP, _DEAR, round(share * _SHADES) / _SHADES) if cost else None

    if viewport.close:
        rows = viewport.squares()
        board = viewport.board
        grid = [[costs.values[square_number(board, square)] for square in row] for row in rows]
    else:
        part = _part(viewport, costs.values)
        grid = blocks(part, lambda block: block.sum(dtype=float) / max(1, (block > 0).sum()))
    return layer([[*map(shade, row)] for row in grid])


def _part(viewport: Viewport, values: Any) -> Any:
    """The viewport's part of a buffer that has a value for each square, as a NumPy array."""
    import numpy as np

    width, height = shape(viewport.board)
    left, bottom = viewport.corner[0], height - viewport.corner[1]
    whole = np.asarray(values).reshape(height, width)
    return whole[bottom - viewport.rows : bottom, left : left + viewport.columns]


def _chequers(viewport: Viewport) -> str:
    """Every other column and every other row. Where two cross, the even-odd rule leaves a gap."""
    columns, rows = viewport.columns, viewport.rows
    top_left_is_light = (sum(viewport.corner) + rows - 1) % 2
    stripes = [f"M{x} 0h1v{rows}h-1z" for x in range(top_left_is_light, columns, 2)]
    return "".join(stripes + [_run(0, y, columns) for y in range(1, rows, 2)])


def _holes(viewport: Viewport) -> str:
    if (free := free_squares(viewport.board)) is None:
        return ""
    width, height = shape(viewport.board)
    left, top = viewport.corner[0], height - viewport.corner[1] - viewport.rows
    starts = (row * width + left for row in range(top, top + viewport.rows))
    return "".join(
        _run(holes.start(), y, len(holes[0]))
        for y, start in enumerate(starts)
        for holes in re.finditer(b"\0+", free[start : start + viewport.columns])
    )


def _run(x: int, y: int, length: int) -> str:
    return f"M{x} {y}h{length}v1h-{length}z"


def _distant_holes(viewport: Viewport) -> ColourLayer:
    free = free_squares(viewport.board)
    if free is None:
        return ColourLayer(1, 1, {})
    import numpy as np

    def shade(block: Any) -> int:
        return int(4 - 4 * np.count_nonzero(block) // block.size)

    part = _part(viewport, memoryview(free))
    return layer([[_HOLE_SHADES[level] for level in row] for row in blocks(part, shade)])


def _cuts(side: int) -> list[slice]:
    count = min(side, MAX_BLOCKS)
    return [slice(*ends) for ends in pairwise(i * side // count for i in range(count + 1))]
