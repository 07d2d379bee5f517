"""Boards that two labels fill but for one square, whose states fit a word each.

| Files | What they are |
|---|---|
| `layered`, `beam` | The step of `bidirectional-astar` in vectors, and a beam that uses it |
| `domain`, `flow`, `matching` | The moves and the heuristic of that step |
| `expander` | IDA*'s expander |
| `builder` | The builder of complete tables |
"""

from typing import TYPE_CHECKING

from leaper.puzzle.layout import Layout
from leaper.runtime.context import Context

if TYPE_CHECKING:
    from leaper.distance.ranked import Builder, Method

_MOST_SQUARES = 57
"""A state is one word: a bit for each square, six for the empty one's number, and the sign."""

_MOST_OF_A_COLOUR = 32
"""The squares of each colour must fit half a word."""


def fills_board(layout: Layout) -> bool:
    """Whether two labels fill the board but for one square, and either may move at any time."""
    is_full = len(layout.counts) == 3 and layout.gaps == 1  # Empty is a label too.
    return is_full and layout.is_exact_pebble_motion and not layout.turns


def step_applies(layout: Layout) -> bool:
    """Whether two labels fill a board that is small, connected and bipartite."""
    is_small = len(layout.squares) <= _MOST_SQUARES
    if not (fills_board(layout) and is_small and len(layout.graph.components) == 1):
        return False
    colours = layout.graph.colours
    return None not in colours and max(colours.count(0), colours.count(1)) <= _MOST_OF_A_COLOUR


def builder_applies(layout: Layout) -> bool:
    """Whether two labels fill the board so evenly that bitmaps are not sparse."""
    squares = len(layout.squares)
    return fills_board(layout) and squares >= 8 and squares << squares <= 64 * layout.size


def builder_method(layout: Layout) -> "Method[Layout]":
    """The bitwise builder of the complete table, with the work and the memory that it takes."""
    from leaper.distance.ranked import Method

    def builder(layout: Layout, context: Context) -> "Builder":
        with context.budget.paused():
            from leaper.puzzle.accelerators.two_labels.builder import BitwiseBuilder
        return BitwiseBuilder(layout, context)

    squares = len(layout.squares)
    bitmaps = 3 * squares * 2 ** (squares - 5)
    return Method("bitwise", min(layout.size, 10**30) * 2e-8, bitmaps, builder)
