"""A batch of starts in batch form, read and looked up in a complete table as arrays."""

from leaper.distance.ranked import StoredDistances
from leaper.family.lines import Batch
from leaper.model.doubts import may_doubt_some_starts
from leaper.model.puzzle import Puzzle, has_known_pieces
from leaper.notation.rows import SEPARATORS
from leaper.puzzle.layout import layout_of

_LINES_THAT_REPAY_NUMPY = 64
_LINES_THAT_REPAY_A_KERNEL = 400


def applies(puzzle: Puzzle, batch: Batch, lines: int) -> bool:
    """Whether the batch has its table, and a line in batch form can have only one reading."""
    if lines < _LINES_THAT_REPAY_NUMPY or not has_known_pieces(puzzle):
        return False
    layout = layout_of(puzzle)
    if not isinstance(batch.shared(layout).table, StoredDistances) or may_doubt_some_starts(puzzle):
        return False
    if layout.facts.joins_positions:  # A line need not be the position that has the table's entry.
        return False
    return SEPARATORS.isdisjoint(layout.pieces.labels)


def descent_applies(puzzle: Puzzle, lines: int) -> bool:
    """Whether the moves can be read off too: pieces leap along one graph to one goal, unnamed."""
    is_plain = layout_of(puzzle).is_exact_pebble_motion and not puzzle.moves
    return lines >= _LINES_THAT_REPAY_A_KERNEL and is_plain
