"""A batch of boards of cars, such as Rush Hour, searched many to a kernel call."""

from leaper.family.lines import Batch
from leaper.model.puzzle import Puzzle

_FEWEST_LINES = 16
"""The fewest boards that repay loading the kernel."""


def applies(puzzle: Puzzle, batch: Batch, lines: int) -> bool:
    """Whether the lines are small boards of cars alone, and no option is in the way."""
    request, limits = batch.request, batch.limits
    only_cars = {puzzle.piece, *puzzle.pieces.values()} == {"car"} and not puzzle.barriers
    small = len(puzzle.goal) <= 64 and len(puzzle.goals) == 1 and not puzzle.turns
    limited = request.may_stop or limits.max_cost is not None or limits.memory_limit is not None
    is_free = request.allows_any_method and not (limited or request.tier)
    return lines >= _FEWEST_LINES and only_cars and small and is_free
