"""Boards that two labels fill but for one square, whose states fit a word each.

| Files | What they are |
|---|---|
| `layered`, `beam` | The step of `bidirectional-astar` in vectors, and a beam that uses it |
| `domain`, `matching`, `flow` | The moves and the heuristic of that step |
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


def step_applies(layout: Layout) -> bool:
    """Whether two labels fill a small, connected and bipartite board but for one square.

    It is here, and not in `layered`, so that a plan can ask without importing a kernel.
    """
    if not (layout.is_pebble_motion and layout.goal.is_exact) or layout.turns:
        return False
    full = len(layout.pieces.labels) == 3 and layout.gaps == 1  # Empty is a label too.
    if not (full and len(layout.squares) <= _MOST_SQUARES and len(layout.graph.components) == 1):
        return False
    colours = layout.graph.colours
    return None not in colours and max(colours.count(0), colours.count(1)) <= _MOST_OF_A_COLOUR


def builder_applies(layout: Layout) -> bool:
    """Whether two labels fill all squares but one, so evenly that bitmaps are not sparse."""
    squares = len(layout.squares)
    two_labels = layout.gaps == 1 and len(layout.counts) == 3
    plain_rules = layout.is_pebble_motion and layout.goal.is_exact and not layout.turns
    return two_labels and plain_rules and squares >= 8 and squares << squares <= 64 * layout.size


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
