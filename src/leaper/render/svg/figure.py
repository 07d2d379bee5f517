"""A figure: one board with what stands on it, ready for the `board` macro."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile
from math import dist
from typing import NamedTuple

from leaper.family.picture import Diagram, Picture, Placed, square_number
from leaper.model.board import Board, shape, square_costs
from leaper.notation.squares import Square
from leaper.render.svg.layers import ColourLayer, ground
from leaper.render.svg.links import Curve, curves, following, spots
from leaper.render.svg.pieces import BlockShape, Style, block_shape, enlarged, styles
from leaper.render.svg.viewport import Point, Viewport

_LEAST_TOKEN = 18
_DISTANT_TOKEN = 28
_LEAST_CELL = 26
_LEAST_COST_CELL = 18
_MOST_COSTS_WRITTEN = 64 * 64

STAGE_SIZE = 300
"""The side of a page's main board as drawn. It fits a phone, so its labels are never shrunk."""


class Token(NamedTuple):
    """A piece in its place, which for a block is that of its first square."""

    point: Point
    style: Style
    block: BlockShape | None = None
    hidden: bool = False


class Mark(NamedTuple):
    """A spot on a square, and the number written there."""

    point: Point
    text: str = ""
    ink: str = "#ffffff"


@dataclass
class Figure:
    """One board as it is drawn.

    `stops` are discs on the `route`, which may be numbered, and `marks` are bare numbers. `costs`
    stand in the corners of their squares, and `tolls` on the route. `spots` show the squares of a
    board that has `links`, and `barriers` are the ends of thin walls. A move is drawn as `arrows`,
    `crosses` on the pieces that it takes, and `outlines` round other squares that it changes.
    """

    viewport: Viewport
    layers: list[ColourLayer]
    caption: str = ""
    tokens: list[Token] = field(default_factory=list)
    route: list[Point] = field(default_factory=list)
    stops: list[Mark] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    costs: list[Mark] = field(default_factory=list)
    tolls: list[Mark] = field(default_factory=list)
    barriers: list[tuple[Point, Point]] = field(default_factory=list)
    targets: list[Token] = field(default_factory=list)
    links: list[Curve] = field(default_factory=list)
    spots: list[Point] = field(default_factory=list)
    goal: Point | None = None
    arrows: list[list[Point]] = field(default_factory=list)
    crosses: list[Point] = field(default_factory=list)
    outlines: list[Point] = field(default_factory=list)
    thumbnail: bool = False

    def as_thumbnail(self) -> "Figure":
        """The figure to be shown small, with larger labels and no names at its edges."""
        tokens = [each._replace(style=enlarged(each.style)) for each in self.tokens]
        return replace(self, tokens=tokens, thumbnail=True)

    @cached_property
    def ticks(self) -> tuple[list[tuple[float, str]], list[tuple[float, str]]]:
        """The names of the columns and of the rows. A thumbnail is too small for them."""
        return ([], []) if self.thumbnail else self.viewport.ticks()

    @property
    def unit(self) -> float:
        """The side of a piece's box, which stays visible however small the squares are."""
        return max(self.viewport.cell.x, _LEAST_TOKEN) if self.viewport.close else _DISTANT_TOKEN

    @property
    def piece_size(self) -> float:
        """The side of a piece's box as drawn, which is less where lines must show between them."""
        shrunk = self.links and not any(token.block for token in self.tokens)
        return self.unit * (0.68 if shrunk else 1)

    @property
    def margin(self) -> float:
        """The room for a piece that overhangs the board."""
        return max(2, (self.unit - min(self.viewport.cell)) / 2)

    @property
    def left(self) -> float:
        """The room to the left of the board."""
        return max([self.margin, *(8 + 7.5 * len(name) for _, name in self.ticks[1])])

    @property
    def width(self) -> float:
        """The whole width."""
        overhang = max((x + 4 * len(name) for x, name in self.ticks[0]), default=0)
        return self.left + max(self.viewport.width + self.margin, overhang)

    @property
    def height(self) -> float:
        """The whole height."""
        return self.margin + self.viewport.height + (self.margin if self.thumbnail else 19)


def board_figure(board: Board, size: float) -> Figure:
    """All of a finite board, or the middle of the infinite one."""
    if board.width is None:
        viewport = Viewport(board, (-4, -4), 9, 9, size)
    else:
        viewport = Viewport(board, (0, 0), *shape(board), size)
    return Figure(viewport, ground(viewport), costs=_costs(viewport))


def whole_board(board: Board, size: float) -> Viewport:
    """All of a finite board, with squares that are large enough to hold a piece."""
    return Viewport(board, (0, 0), *shape(board), size, _LEAST_CELL)


def diagram_figure(picture: Picture, diagram: Diagram, viewport: Viewport) -> Figure:
    """A diagram's pieces, lines and target, as far as the viewport holds them."""
    tiled = any(style.shape in ("tile", "block") for style in styles(picture).values())
    layers = ground(viewport, chequered=not (tiled or picture.links), faint=bool(picture.links))
    figure = Figure(viewport, layers, diagram.caption, costs=_costs(viewport))
    if picture.links:
        figure.links = curves(viewport, picture.links)
        figure.spots = spots(viewport)
    figure.barriers = [_wall(viewport, *pair) for pair in picture.barriers]
    figure.targets = [token(picture, target, viewport) for target in picture.targets]
    shown = (piece for piece in diagram.pieces if piece.squares[0] in viewport)
    figure.tokens = [token(picture, piece, viewport) for piece in shown]
    if diagram.target and diagram.target in viewport:
        figure.goal = viewport.point(diagram.target)
    return figure


def position_figure(picture: Picture, diagram: Diagram, size: float) -> Figure:
    """A diagram on the whole of its board."""
    return diagram_figure(picture, diagram, whole_board(diagram.board, size))


def token(picture: Picture, piece: Placed, viewport: Viewport) -> Token:
    """A piece as it is drawn."""
    style = styles(picture)[piece.label]
    block = block_shape(piece.squares) if style.shape == "block" else None
    return Token(viewport.point(piece.squares[0]), style, block)


def trail(figure: Figure, piece: Sequence[Square], stops: Sequence[Square]) -> list[Point]:
    """The way that the middle of a piece takes while its first square visits the stops."""
    points = [figure.viewport.point(square) for square in piece]
    dx, dy = (sum(values) / len(points) - values[0] for values in zip(*points, strict=True))
    way = following(figure.links, [*map(figure.viewport.point, stops)])
    return [Point(round(x + dx, 1), round(y + dy, 1)) for x, y in way]


def arrow(viewport: Viewport, points: Sequence[Point], gap: float = 0.32) -> list[Point]:
    """A line through the points, which starts a `gap` in squares from the label on the first."""
    a = points[0]
    clearance = gap * viewport.cell.x
    b, *rest = dropwhile(lambda point: dist(a, point) <= clearance, points)
    share = clearance / dist(a, b)
    return [Point(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)), b, *rest]


def cost_mark(viewport: Viewport, square: Square) -> Mark:
    """A square's cost, on a board that has costs."""
    costs = square_costs(viewport.board)
    assert costs
    cost = costs.values[square_number(viewport.board, square)]
    return Mark(viewport.point(square), f"{cost:.4g}", "#1f2430")


def _costs(viewport: Viewport) -> list[Mark]:
    """Each square's cost, where the squares are few and large enough to carry them."""
    board = viewport.board
    many = viewport.columns * viewport.rows > _MOST_COSTS_WRITTEN
    if square_costs(board) is None or many or min(viewport.cell) < _LEAST_COST_CELL:
        return []
    squares = (square for row in viewport.squares() for square in row if square in board)
    return [cost_mark(viewport, square) for square in squares]


def _wall(viewport: Viewport, a: Square, b: Square) -> tuple[Point, Point]:
    """The ends of the side that two neighbouring squares share."""
    (x, y), (u, v) = viewport.point(a), viewport.point(b)
    middle = Point((x + u) / 2, (y + v) / 2)
    dx, dy = (v - y) / 2, (u - x) / 2
    return Point(middle.x - dx, middle.y - dy), Point(middle.x + dx, middle.y + dy)
