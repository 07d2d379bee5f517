"""A journey's census and distances, both of which are read off its distance field."""

from itertools import islice
from typing import Any

from leaper.errors import Stopped
from leaper.journey.arrays import histogram, squares_at
from leaper.journey.fields import distance_field
from leaper.limits import MAX_FARTHEST
from leaper.model.board import shape
from leaper.model.journey import Journey
from leaper.model.pieces import parse_piece
from leaper.model.reports import Census, CensusDetails
from leaper.runtime.context import Context, memory_as_a_limit


def census(journey: Journey, context: Context) -> Census:
    """The squares at each distance from the start."""
    with memory_as_a_limit():
        field = distance_field(journey.board, parse_piece(journey.piece), journey.start, context)
    counts = histogram(field.array)
    farthest = sorted(islice(squares_at(field, len(counts) - 1), MAX_FARTHEST))
    details = CensusDetails(
        journey, field.reason, field.array, field.corner, context.budget.clock.seconds
    )
    return Census(counts, sum(counts), field.complete, farthest, details)


def distances(journey: Journey, context: Context) -> Any:
    """The distance from the start to each square, by `[row, column]`."""
    shape(journey.board)
    field = distance_field(journey.board, parse_piece(journey.piece), journey.start, context)
    if field.reason:
        raise Stopped(field.reason)
    return field.array
