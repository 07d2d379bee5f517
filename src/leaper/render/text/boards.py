"""Boards and diagrams as text."""

from collections.abc import Callable, Sequence

from leaper.family.picture import Diagram, Picture
from leaper.model.board import Board, shape
from leaper.notation.cells import EMPTY, HOLE
from leaper.notation.squares import Square, square_name
from leaper.render.text.layout import pad, width_of, wrapped
from leaper.render.words.values import safe

LARGEST_SIDE = 26
_LONGEST_ROUTE = 100


def drawing(board: Board, xs: range, ys: range, mark: Callable[[Square], str]) -> list[str]:
    """Part of a board, with `mark` on each square and the coordinates around it."""
    lettered = board.width is not None and board.width <= 26
    files = [chr(ord("a") + x) if lettered else str(x) for x in xs]
    ranks = [str(y + 1 if lettered else y) for y in reversed(ys)]
    rows = [[safe(mark((x, y))) if (x, y) in board else HOLE for x in xs] for y in reversed(ys)]
    width = max(width_of(cell) for row in (*rows, files) for cell in row)
    margin = max(map(len, ranks))
    return [
        f"{rank:>{margin}}  {' '.join(pad(cell, width, '>') for cell in row)}"
        for rank, row in zip([*ranks, ""], [*rows, files], strict=True)
    ]


def diagram_lines(diagram: Diagram) -> list[str]:
    """A diagram under its caption; nothing if even the part that matters is too large."""
    if len(diagram.route) > _LONGEST_ROUTE:
        return []
    board = diagram.board
    marks = _marks(diagram)
    if diagram.cropped:
        xs = _span([x for x, _ in marks], board.width)
        ys = _span([y for _, y in marks], board.height)
        if max(len(xs), len(ys)) > LARGEST_SIDE or max(abs(xs[0]), xs[-1]) > 999:
            return []
    else:
        xs, ys = map(range, shape(board))
    caption = [diagram.caption] if diagram.caption else []
    return caption + drawing(board, xs, ys, lambda square: marks.get(square, EMPTY))


def state_lines(picture: Picture, state: object) -> list[str]:
    """A state as a board where it is one, and otherwise as its text."""
    diagram = picture.diagram(state)
    return diagram_lines(diagram) if diagram else picture.state_rows(state)


def link_lines(picture: Picture) -> list[str]:
    """The lines between squares, which a text board cannot draw, as `--links` takes them."""
    width = picture.board.width if picture.board else None
    names = [
        f"{square_name(a, width)}{'-' if both_ways else '>'}{square_name(b, width)}"
        for a, b, both_ways in picture.links
    ]
    return wrapped(f"Lines: {' '.join(names)}", "       ") if names else []


def barrier_lines(picture: Picture) -> list[str]:
    """The walls between squares, which a text board cannot draw, as `--barriers` takes them."""
    barriers = picture.rules.barriers if picture.rules else ""
    return wrapped(f"Barriers: {barriers}", "          ") if barriers else []


def _marks(diagram: Diagram) -> dict[Square, str]:
    """The numbers of a route's squares, or else `S` and `G` for its ends, or else the labels."""
    if diagram.route:
        return {square: str(n) for n, square in enumerate(diagram.route)}
    if diagram.target is not None:
        return {diagram.pieces[0].squares[0]: "S", diagram.target: "G"}
    return {square: label for label, squares in diagram.pieces for square in squares}


def _span(values: Sequence[int], side: int | None) -> range:
    """The columns or rows to draw: all of a short side, or else those around the values."""
    if side is not None and side <= LARGEST_SIDE:
        return range(side)
    low, high = min(values) - 1, max(values) + 2
    return range(low, high) if side is None else range(max(low, 0), min(high, side))
