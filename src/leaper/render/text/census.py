"""A census as text: the histogram, a small journey's distances and the farthest states."""

from collections.abc import Sequence

from leaper.family.picture import Picture
from leaper.model.display import details_of
from leaper.model.reports import Census, CensusDetails
from leaper.model.result import AnyProblem
from leaper.notation.cells import EMPTY
from leaper.notation.squares import Square
from leaper.render.text.boards import LARGEST_SIDE, drawing
from leaper.render.text.layout import columns, indented, paragraphs, table
from leaper.render.words.censuses import census_summary, farthest_heading, rounding_notes
from leaper.render.words.problems import picture_of
from leaper.render.words.values import grouped, number, short_cost

_MOST_ROWS = 100
_GROUPED_ROWS = 40
_BAR = 40
_FARTHEST_LINES = 10


def census(problem: AnyProblem, found: Census) -> list[str]:
    """The report of `census`."""
    picture = picture_of(problem)
    return paragraphs(
        [picture.title],
        indented(_field(picture, details_of(found))),
        indented(_histogram(found.counts, picture.noun)),
        rounding_notes(found),
        _farthest(picture, found),
        [census_summary(found)],
    )


def _histogram(counts: Sequence[int], noun: str) -> list[str]:
    if not counts:
        return []
    most = _MOST_ROWS if len(counts) <= _MOST_ROWS else _GROUPED_ROWS
    groups = grouped(range(len(counts)), counts, most)
    tallest = max(count for _, _, count in groups)
    rows = [
        (f"{low}-{high}" if low < high else str(low), number(n), "#" * round(_BAR * n / tallest))
        for low, high, n in groups
    ]
    return table([("distance", f"{noun}s"), *rows], ">><")


def _field(picture: Picture, details: CensusDetails) -> list[str]:
    """Each square's distance, where the census has them and they fit a terminal."""
    if details.field is None or picture.board is None or max(details.field.shape) > LARGEST_SIDE:
        return []
    height, width = details.field.shape
    left, bottom = details.corner

    def distance(square: Square) -> str:
        cost = details.field[bottom + height - 1 - square[1], square[0] - left]
        return EMPTY if cost < 0 else short_cost(cost.item())

    xs, ys = range(left, left + width), range(bottom, bottom + height)
    return drawing(picture.board, xs, ys, distance)


def _farthest(picture: Picture, found: Census) -> list[str]:
    if not found.farthest:
        return []
    names = [picture.state_name(picture.counted_state(each)) for each in found.farthest]
    while len(lines := columns(names)) > _FARTHEST_LINES:
        names.pop()
    if (more := found.counts[-1] - len(names)) > 0:
        lines.append(f"... and {number(more)} more")
    return [farthest_heading(found), *indented(lines)]
