"""The shapes of puzzle for which `matching` has a faster form. Asking imports no kernel."""

from leaper.puzzle.layout import Layout

_WORD = 64
_MOST_TWO_LABEL_SQUARES = 57
"""A state is one word: a bit for each square, six for the empty one's number, and the sign."""


def suits_a_flow(layout: Layout) -> bool:
    """Whether all pieces move along one bipartite graph, whose squares fit a word."""
    return layout.simple and len(layout.squares) <= _WORD and None not in layout.graph.colours


def has_two_labels(layout: Layout) -> bool:
    """Whether it `suits_a_flow`, and two labels fill a connected board but for one square."""
    # The empty square counts as a third label.
    full = len(layout.pieces.labels) == 3 and layout.pieces.empties == 1
    small = len(layout.squares) <= _MOST_TWO_LABEL_SQUARES and not layout.turns
    if not (full and small and suits_a_flow(layout) and len(layout.graph.components) == 1):
        return False
    # The squares of each colour must fit half a word.
    return all(layout.graph.colours.count(colour) <= _WORD // 2 for colour in (0, 1))
