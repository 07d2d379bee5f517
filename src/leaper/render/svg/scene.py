"""Which figures show a solution, whatever its length, and what they leave out."""

from collections.abc import Sequence
from functools import reduce
from math import dist
from typing import NamedTuple

from leaper.family.picture import Diagram, Motion, Picture
from leaper.model.board import area, square_costs
from leaper.model.result import Solution
from leaper.notation.squares import Square
from leaper.render.svg.figure import (
    Figure,
    Mark,
    arrow,
    cost_mark,
    diagram_figure,
    position_figure,
    trail,
)
from leaper.render.svg.layers import ground_notes
from leaper.render.svg.viewport import Viewport
from leaper.render.words.values import clip, number, plural

MOST_GOALS = 16
_ROUTE_POINTS = 2000
_MOST_STOPS = 100
_LEAST_NUMBERED_CELL = 18
_CLOSE_UP_MOVES = 4
_MOST_LONG_ARROWS = 3
_MOST_FRAMES = 48
_MOST_SQUARES = 2400
_LEAST_CAPTION = 16
_LETTER_WIDTH = 7


class Scene(NamedTuple):
    """Figures, and sentences on what was cropped, merged or left out."""

    figures: list[Figure]
    notes: list[str]


def ends(length: int, most: int) -> list[int]:
    """All indices below `length`, or only the first and last if there are more than `most`."""
    if length <= most:
        return list(range(length))
    return [*range(most // 2), *range(length - most // 2, length)]


def sampled(path: Sequence[Square]) -> list[Square]:
    """Evenly spaced squares of the path, with both its ends; all of them if it is short."""
    if len(path) <= _ROUTE_POINTS:
        return list(path)
    return [path[i * (len(path) - 1) // (_ROUTE_POINTS - 1)] for i in range(_ROUTE_POINTS)]


def draw_route(figure: Figure, squares: Sequence[Square], *, numbered: bool = False) -> None:
    """Join the squares with a line, and put a dot on each unless there are very many."""
    figure.route = [figure.viewport.point(square) for square in squares]
    if len(squares) <= _MOST_STOPS:
        figure.stops = [
            Mark(point, str(i) if i and numbered else "") for i, point in enumerate(figure.route)
        ]


def overview(picture: Picture, size: float, path: Sequence[object] = ()) -> Scene:
    """The start beside the goals, or one board with a piece, its target and its route."""
    diagrams = picture.overview(path)
    if diagrams and diagrams[0].cropped:
        return _route_scene(picture, diagrams[0], size)
    shown = diagrams[: 1 + MOST_GOALS]
    figures = [position_figure(picture, diagram, size) for diagram in shown]
    return Scene(figures, goal_notes(picture))


def filmstrip(picture: Picture, found: Solution | None, size: float) -> Scene | None:
    """A board for each counted move or play, drawn as arrows, and then the position at the end.

    It is `None` if there are no moves, or if states have no diagrams.
    """
    if not (found and found.moves and (last := picture.diagram(found.path[-1], "Goal"))):
        return None
    path, moves = found.path, found.moves
    # A frame ends with a counted move, and has the free moves before it too.
    cuts = [0, *(i for i, move in enumerate(moves, 1) if not picture.is_free(move))]
    shown = ends(len(cuts), min(_MOST_FRAMES, int(_MOST_SQUARES // area(last.board))))
    figures = []
    for frame in shown[:-1]:
        first, end = cuts[frame], cuts[frame + 1]
        diagram = picture.diagram(path[first]) or last
        figure = position_figure(picture, diagram, size)
        letters = max(_LEAST_CAPTION, int(figure.width / _LETTER_WIDTH))
        figure.caption = clip(f"{frame + 1}. {picture.move_name(moves[end - 1])}", letters)
        made = (picture.motions(path[i], moves[i], path[i + 1]) for i in range(first, end))
        _draw_motions(figure, diagram, reduce(_joined, made))
        figures.append(figure)
    figures.append(position_figure(picture, last, size))
    return Scene(figures, gap_notes(len(cuts), len(shown)))


def squares_moved(diagram: Diagram, motion: Motion) -> tuple[Square, ...]:
    """The squares of the piece that makes a motion from this diagram."""
    first = motion.squares[0]
    return next((piece.squares for piece in diagram.pieces if piece.squares[0] == first), (first,))


def with_arrows(motions: Sequence[Motion]) -> list[Motion]:
    """The motions to draw as lines. Of many, only short ones are, since the rest would tangle."""
    travelling = [motion for motion in motions if motion.travels or motion.via]
    if len(travelling) <= _MOST_LONG_ARROWS:
        return travelling
    return [each for each in travelling if dist(each.squares[0], each.squares[-1]) == 1]


def _joined(earlier: list[Motion], later: list[Motion]) -> list[Motion]:
    """The motions of two moves in a row, with one for each piece."""
    arrived = {motion.target: motion for motion in earlier if motion.source and motion.target}
    joined = []
    for motion in later:
        if motion.source and motion.target and (before := arrived.pop(motion.source, None)):
            stops = [*before.squares[1:], *motion.via]
            joined.append(motion._replace(source=before.source, via=stops))
        else:
            joined.append(motion)
    others = (each for each in earlier if not (each.source and each.target))
    return [*joined, *arrived.values(), *others]


def _draw_motions(figure: Figure, before: Diagram, motions: Sequence[Motion]) -> None:
    viewport = figure.viewport
    drawn = with_arrows(motions)
    occupied = {piece.squares[0] for piece in before.pieces}
    for motion in motions:
        if motion in drawn:
            way = trail(figure, squares_moved(before, motion), motion.squares)
            way = arrow(viewport, way)
            if motion.target != motion.source and motion.target in occupied:
                way = arrow(viewport, way[::-1], 0.2)[::-1]
            figure.arrows.append(way)
        elif motion.target:
            figure.outlines.append(viewport.point(motion.target))
        else:
            figure.crosses.append(viewport.point(motion.squares[0]))


def goal_thumbnails(picture: Picture) -> list[Figure]:
    """The goals, to stand beside a board on which pieces move."""
    goals = picture.overview()[1 : 1 + MOST_GOALS]
    return [position_figure(picture, goal, 170).as_thumbnail() for goal in goals]


def goal_notes(picture: Picture) -> list[str]:
    """The sentence that says how many goals were left out."""
    goals = picture.rules.goals if picture.rules else 1
    return [f"{MOST_GOALS} of the {number(goals)} goals are shown."] if goals > MOST_GOALS else []


def gap_notes(length: int, shown: int) -> list[str]:
    """The sentence that says how much of a path `ends` left out."""
    if shown == length:
        return []
    return [f"Only the two ends are shown, leaving out {plural(length - shown, 'move')} between."]


def _route_scene(picture: Picture, diagram: Diagram, size: float) -> Scene:
    """The route, and close-ups of its ends if it is too long to show single squares."""
    path = diagram.route
    start = diagram.pieces[0].squares[0]
    squares = sampled(path)
    target = diagram.target or start
    viewport = Viewport.showing(diagram.board, [start, target, *squares], size)
    figure = diagram_figure(picture, diagram, viewport)
    draw_route(figure, squares, numbered=viewport.close and viewport.cell.x >= _LEAST_NUMBERED_CELL)
    notes = ground_notes(viewport)
    if _draw_tolls(figure, path):
        notes.append("The numbers on the route are what its squares cost.")
    if len(squares) < len(path):
        notes.append(f"The line joins {number(len(squares))} evenly spaced squares of the route.")
    if viewport.close:
        return Scene([figure], notes)
    first, last = path[: _CLOSE_UP_MOVES + 1] or [start], path[-_CLOSE_UP_MOVES - 1 :] or [target]
    close_ups = [
        _close_up(picture, diagram._replace(caption=caption, route=part), size / 2)
        for caption, part in (("Around the start", first), ("Around the goal", last))
    ]
    return Scene([figure, *close_ups], notes)


def _close_up(picture: Picture, diagram: Diagram, size: float) -> Figure:
    squares = diagram.route
    viewport = Viewport.around(diagram.board, squares, size, margin=1 if len(squares) > 1 else 3)
    figure = diagram_figure(picture, diagram, viewport)
    draw_route(figure, squares)
    _draw_tolls(figure, squares)
    return figure


def _draw_tolls(figure: Figure, route: Sequence[Square]) -> bool:
    """Write the cost of each square on a route in place of its dot, if single squares show."""
    viewport = figure.viewport
    if not (viewport.close and square_costs(viewport.board) and len(route) > 1):
        return False
    figure.tolls = [cost_mark(viewport, square) for square in route[1:]]
    written = {toll.point for toll in figure.tolls}
    figure.costs = [cost for cost in figure.costs if cost.point not in written]
    figure.stops = [Mark(viewport.point(route[0]))]
    return True
