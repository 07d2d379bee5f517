"""A census in pictures: its distribution, a journey's heat map and the farthest states."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from leaper.family.picture import Diagram, Picture
from leaper.model.board import area
from leaper.model.display import details_of
from leaper.model.numbers import SUM_SLACK
from leaper.model.reports import Census, CensusDetails
from leaper.render.html.charts import Chart, distribution
from leaper.render.svg.figure import STAGE_SIZE, Figure, Mark, position_figure, token
from leaper.render.svg.layers import MAX_BLOCKS, blend, blocks, ground, layer
from leaper.render.svg.scene import Scene, goal_notes, goal_thumbnails
from leaper.render.svg.viewport import Viewport
from leaper.render.words.problems import picture_of
from leaper.render.words.values import short_cost

_NEAR, _MIDDLE, _FAR = (253, 231, 160), (72, 176, 170), (42, 52, 140)
_SHADES = 24
_MOST_SQUARES = 3000


class HeatMap(NamedTuple):
    """A heat map, and its shades from distance 0 to the greatest."""

    figure: Figure
    shades: list[str]
    notes: list[str]


class CensusContent(NamedTuple):
    """What a page or a notebook shows of a census.

    `origins` are the boards that distances are counted from. The farthest states are `boards`
    where they have diagrams, and otherwise `names`.
    """

    picture: Picture
    origins: Scene
    chart: Chart
    heat: HeatMap | None
    boards: list[Figure]
    names: list[str]


def census_content(census: Census) -> CensusContent:
    """The chart and the pictures of a census."""
    details = details_of(census)
    heat = None
    picture = picture_of(details.problem, details.show)
    farthest = [picture.counted_state(each) for each in census.farthest]
    names = [picture.state_name(state) for state in farthest]
    diagrams = [*filter(None, map(picture.diagram, farthest, names))]
    shown = diagrams[: int(_MOST_SQUARES // area(diagrams[0].board))] if diagrams else []
    boards = [position_figure(picture, diagram, 140) for diagram in shown]
    if details.field is not None and census.counts:
        heat = _heat(picture, details, len(census.counts) - 1)
    origins = Scene(goal_thumbnails(picture), goal_notes(picture))
    chart = distribution(census.counts, picture.noun)
    return CensusContent(picture, origins, chart, heat, boards, [] if boards else names)


def _heat(picture: Picture, details: CensusDetails, greatest: int) -> HeatMap:
    start = picture.overview()[0]
    viewport, part = _reached_part(start, details)
    count = min(greatest + 1, _SHADES)
    shades = [_shade(i / max(1, count - 1)) for i in range(count)]
    distances = blocks(part, lambda block: block.max().item())
    colours = [
        [
            None if d < 0 else shades[min(int(d * SUM_SLACK), greatest) * count // (greatest + 1)]
            for d in row
        ]
        for row in distances
    ]
    figure = Figure(viewport, [*ground(viewport, chequered=False), layer(colours)], "Distances")
    figure.tokens = [token(picture, piece, viewport) for piece in start.pieces]
    if viewport.close:
        figure.marks = _marks(viewport, distances, greatest)
    notes = viewport.notes()
    if max(part.shape) > MAX_BLOCKS:
        notes.append("Squares are merged into blocks, each coloured by its greatest distance.")
    return HeatMap(figure, shades, notes)


def _reached_part(start: Diagram, details: CensusDetails) -> tuple[Viewport, Any]:
    """The viewport on the squares that were reached, and their distances."""
    field = details.field
    left, bottom = details.corner
    height, width = field.shape
    x, y, columns, rows = 0, 0, width, height
    if max(width, height) > MAX_BLOCKS:
        reached = field >= 0
        x, columns = _extent(reached.any(axis=0))
        y, rows = _extent(reached.any(axis=1)[::-1])
    viewport = Viewport(start.board, (left + x, bottom + y), columns, rows, STAGE_SIZE)
    return viewport, field[height - y - rows : height - y, x : x + columns]


def _extent(flags: Any) -> tuple[int, int]:
    first = int(flags.argmax())
    return first, len(flags) - int(flags[::-1].argmax()) - first


def _marks(viewport: Viewport, distances: Sequence[Sequence[float]], greatest: int) -> list[Mark]:
    return [
        Mark(viewport.point(square), short_cost(d), "#ffffff" if d > 0.65 * greatest else "#1f2430")
        for squares, row in zip(viewport.squares(), distances, strict=True)
        for square, d in zip(squares, row, strict=True)
        if d > 0
    ]


def _shade(share: float) -> str:
    """A colour that darkens steadily from 0 to 1, so that it reads without colour vision too."""
    low, high, t = (_NEAR, _MIDDLE, 2 * share) if share < 0.5 else (_MIDDLE, _FAR, 2 * share - 1)
    return blend(low, high, t)
