"""Pattern databases: which to have, how their tables are indexed and built, and their look-up."""

from leaper.puzzle.layout import Layout


def applies(layout: Layout) -> bool:
    """Whether groups of pieces can be tabulated: in pebble motion, towards one exact goal."""
    return layout.is_pebble_motion and layout.goal.is_exact
