"""The squares that each search of a comparison expands, in order, to be animated on a board."""

from typing import Any, NamedTuple

from leaper.errors import InputError
from leaper.family.picture import Diagram, Picture
from leaper.model.display import details_of
from leaper.model.reports import Comparison
from leaper.model.result import AnyProblem, Result
from leaper.model.trace import Event
from leaper.notation.squares import Square
from leaper.render.svg.figure import Figure, diagram_figure
from leaper.render.svg.layers import ground_notes
from leaper.render.svg.scene import draw_route, sampled
from leaper.render.svg.viewport import Viewport
from leaper.render.words.comparisons import TableRow, table_rows
from leaper.render.words.problems import picture_of
from leaper.render.words.results import solution_of
from leaper.render.words.searches import search_name
from leaper.render.words.values import brief, number
from leaper.solver.session import Session

MAX_EXPANSIONS = 3000
_EVENTS_PER_EXPANSION = 10  # IDA* also records each node that it cuts.
_SECONDS = 2
_FARTHEST_GOAL = 300
_SIZE = 150
_OUT_OF_SIGHT = (-_SIZE, -_SIZE)


class Panel(NamedTuple):
    """One row's search. A node is `(x, y, side)`; a bound is `(nodes before it, its value)`."""

    row: TableRow
    figure: Figure
    nodes: list[tuple[float, float, int]]
    bounds: list[tuple[int, str]]


class Expansions(NamedTuple):
    """The panels, which share one viewport, and what a reader should know about them."""

    panels: list[Panel]
    notes: list[str]


def expansions(problem: AnyProblem, comparison: Comparison) -> Expansions | None:
    """A board for each row, with the row's own figures, ending and route.

    It is `None` unless the problem's states are squares of one board.
    """
    picture = picture_of(problem)
    diagram = next(iter(picture.overview()), None)
    if diagram is None or (goal := diagram.target) is None:
        return None
    results = comparison.results
    details = details_of(comparison)
    heuristics = details.heuristics or [result.heuristic or "none" for result in results]
    try:
        traces = [
            _retraced(problem, result, heuristic, details.max_cost)
            for result, heuristic in zip(results, heuristics, strict=True)
        ]
    except InputError as error:
        return Expansions([], [f"The searches cannot be drawn: {error}."])
    squares = _of_interest(diagram.pieces[0].squares[0], goal, results, traces)
    viewport = Viewport.showing(diagram.board, squares, _SIZE)
    notes = []
    if any(result.compiled for result in results):
        notes.append(
            "The boards repeat each search in plain Python, where ties may fall otherwise."
        )
    if goal not in viewport:
        notes.append("The goal, and any search around it, lies outside the picture.")
    pairs = zip(table_rows(comparison), traces, strict=True)
    panels = [_panel(picture, diagram, viewport, *pair) for pair in pairs]
    return Expansions(panels, notes + ground_notes(viewport))


def _retraced(
    problem: AnyProblem, row: Result, heuristic: Any, max_cost: float | None
) -> list[Event]:
    """The first events of a row's search, which runs again but no farther than the row did."""
    if not row.expanded:
        return []
    session = Session(
        row.algorithm,
        heuristic,
        weight=row.weight,
        confirm=False,
        most_events=MAX_EXPANSIONS * _EVENTS_PER_EXPANSION,
        max_nodes=min(row.expanded, MAX_EXPANSIONS),
        max_cost=max_cost,
        time_limit=_SECONDS,
    )
    trace = details_of(session.solve(problem)).trace
    return trace.events if trace else []


def _route(result: Result) -> list[Square]:
    found = solution_of(result)
    return sampled(found.path) if found else []


def _of_interest(
    start: Square, goal: Square, results: list[Result], traces: list[list[Event]]
) -> list[Square]:
    """The squares to keep in view. A far goal would shrink the searches to specks."""
    (u, v), (x, y) = start, goal
    near = max(abs(x - u), abs(y - v)) <= _FARTHEST_GOAL
    expanded = (event for events in traces for event in events if event.kind == "expand")
    squares = [event.state for event in expanded if near or event.side == 0]
    if near:
        squares += [(x, y), *(square for result in results for square in _route(result))]
    return [start, *squares]


def _panel(
    picture: Picture, diagram: Diagram, viewport: Viewport, row: TableRow, events: list[Event]
) -> Panel:
    figure = diagram_figure(picture, diagram._replace(caption=search_name(row.result)), viewport)
    route = _route(row.result)
    if all(square in viewport for square in route):
        draw_route(figure, route)
    nodes: list[tuple[float, float, int]] = []
    bounds = []
    for event in events:
        if event.kind == "bound":
            bounds.append((len(nodes), brief(number(event.g))))
        elif event.kind == "expand":
            x, y = viewport.point(event.state) if event.state in viewport else _OUT_OF_SIGHT
            nodes.append((x, y, event.side))
    return Panel(row, figure, nodes, bounds)
