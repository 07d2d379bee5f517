"""A search tree as a drawing, which grows down or to the right, whichever suits a slide better."""

from math import ceil
from textwrap import wrap
from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.display import details_of
from leaper.model.result import AnyProblem, Result
from leaper.render.search_tree import SearchTree, TreeNode
from leaper.render.svg.figure import Figure, position_figure
from leaper.render.svg.tidy import Packing, packed, tidy
from leaper.render.svg.viewport import Point
from leaper.render.templates import render
from leaper.render.text.layout import width_of
from leaper.render.words import trees as words
from leaper.render.words.problems import picture_of
from leaper.render.words.results import verdict
from leaper.render.words.values import clip

_MOST_NODES = 64
_MOST_ROWS, _MOST_COLUMNS = 12, 24
"""The most of a state's text that a node shows."""
_CELL, _LEAST_CELL, _BOARD = 18, 9, 80
"""A board's squares shrink from the first size to the second, so as to fit it into the third."""
_LETTER, _SMALL_LETTER, _LINE = 8.5, 6.7, 16
_PAD = 5
_CAPTION = 24
_MARGIN = 14
"""The room around the trees, for the discs that number the nodes."""
_SHEET_PAD = 24
_LEAST_SHEET_WIDTH = 640


class Look(NamedTuple):
    """A state as a node shows it: a board that is drawn at a `scale`, or else rows of text."""

    width: float
    height: float
    rows: list[str]
    figure: Figure | None = None
    scale: float = 1


class Box(NamedTuple):
    """A node in its place. `edge` is the SVG path from its parent, which bears the `cost`."""

    node: TreeNode
    corner: Point
    look: Look
    name: str
    costs: str
    edge: str = ""
    cost: str = ""
    cost_point: Point = Point(0, 0)


class Frame(NamedTuple):
    """The size of every node's box, and the middles of the state and of its costs within that."""

    width: float
    height: float
    state: Point
    costs: Point


class TreeDrawing(NamedTuple):
    """The boxes in the order of their nodes. A caption comes with the step that first shows it."""

    width: int
    height: int
    frame: Frame
    boxes: list[Box]
    captions: list[tuple[Point, str, int]]


def search_tree(problem: AnyProblem, result: Result) -> str:
    """The tree of a traced search as one SVG picture, which needs no script."""
    picture = picture_of(problem)
    trace = details_of(result).trace
    assert trace
    tree = SearchTree(trace, _MOST_NODES)
    drawing = tree_drawing(picture, tree)
    width = max(drawing.width, _LEAST_SHEET_WIDTH)
    zoom = max(1, width / 1000)  # The words stay as large on a slide, however wide the tree is.
    letters = int(width / zoom / 7.4)
    title = words.title(picture, result)
    notes = [words.reading(picture, tree), words.left_out(tree, result)]
    return render(
        "tree.svg",
        title=title,
        head=wrap(title, int(letters * 0.62)),
        lines=[(line, False) for line in wrap(verdict(picture, result), letters)]
        + [(line, True) for note in notes for line in wrap(note, letters)],
        legend=words.legend(tree),
        drawing=drawing,
        width=width,
        zoom=zoom,
        pad=_SHEET_PAD,
    )


def tree_drawing(picture: Picture, tree: SearchTree) -> TreeDrawing:
    """Every node's box, with the edges to them and a caption over each of several trees."""
    nodes = list(tree.nodes.values())
    looks = [_look(picture, tree.trace.show(each.node.state)) for each in nodes]
    costs = [words.costs(each) for each in nodes]
    size = Point(
        max((x.width for x in looks), default=0), max((x.height for x in looks), default=0)
    )
    costs_width = _SMALL_LETTER * max(map(len, costs), default=0)
    labels = [words.short(each.node.cost) if picture.weighted else "" for each in nodes]
    label_width = _SMALL_LETTER * max(map(len, labels), default=0)
    layouts = (_Layout(tree, size, costs_width, label_width, down) for down in (True, False))
    # People expect a tree to grow down, so the other way has to be clearly better.
    layout = min(layouts, key=lambda each: each.packing.slide_width * (1 if each.down else 1.25))
    boxes = []
    for each, look, text, label in zip(nodes, looks, costs, labels, strict=True):
        name = picture.state_name(tree.trace.show(each.node.state))
        box = Box(each, layout.corners[each], look, name, text)
        if parent := each.node.parent:
            edge, point = layout.edge(tree.nodes[parent], each)
            box = box._replace(edge=edge, cost=label, cost_point=point)
        boxes.append(box)
    captions = [
        (Point(x + _MARGIN, y + _MARGIN), caption, roots[0].history[0][0])
        for (x, y), (key, roots) in zip(layout.packing.corners, tree.roots.items(), strict=True)
        if (caption := words.caption(tree, *key))
    ]
    width, height = (ceil(side + 2 * _MARGIN) for side in layout.packing[1:])
    return TreeDrawing(width, height, layout.frame, boxes, captions)


def _look(picture: Picture, state: object) -> Look:
    if diagram := picture.diagram(state):
        figure = position_figure(picture, diagram, 0)
        figure.thumbnail = True
        viewport = figure.viewport
        cell = max(_LEAST_CELL, min(_CELL, _BOARD / max(viewport.columns, viewport.rows)))
        scale = cell / viewport.cell.x
        return Look(figure.width * scale, figure.height * scale, [], figure, scale)
    rows = [clip(row, _MOST_COLUMNS) for row in picture.state_rows(state)]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 1 :] = ["…"]
    return Look(_LETTER * max(1, *map(width_of, rows)), _LINE * len(rows), rows)


class _Layout:
    """Where the boxes go if the trees grow `down`, or else to the right."""

    def __init__(
        self, tree: SearchTree, state: Point, costs_width: float, label_width: float, down: bool
    ) -> None:
        self.down = down
        self._label_width = label_width
        self.frame = frame = _frame(state, costs_width, beside=not down and state.y <= _LINE)
        if down:
            pitch = Point(frame.width + 15, frame.height + (44 if label_width else 30))
        else:
            pitch = Point(frame.width + 44 + label_width, frame.height + 6)
        top = _CAPTION if len(tree.roots) > 1 else 0
        trees = []
        for roots in tree.roots.values():
            slots = tidy(roots, lambda node: node.children)
            places = {node: slot if down else slot[::-1] for node, slot in slots.items()}
            trees.append({n: Point(x * pitch.x, top + y * pitch.y) for n, (x, y) in places.items()})
        sizes = [
            (
                max(100 if top else 0, max(x for x, _ in points.values()) + frame.width),
                max(y for _, y in points.values()) + frame.height,
            )
            for points in trees
        ]
        self.packing: Packing = packed(sizes, gap=32)
        self.corners = {
            node: Point(_MARGIN + left + x, _MARGIN + upper + y)
            for points, (left, upper) in zip(trees, self.packing.corners, strict=True)
            for node, (x, y) in points.items()
        }

    def edge(self, parent: TreeNode, child: TreeNode) -> tuple[str, Point]:
        """The path between two boxes, and the place for its cost, which is by the child."""
        width, height, *_ = self.frame
        (u, v), (x, y) = self.corners[parent], self.corners[child]
        if self.down:
            u, v, x = u + width / 2, v + height, x + width / 2
            path = f"M{u:.1f} {v:.1f}V{v + 13:.1f}H{x:.1f}V{y:.1f}"
            return path, Point(x + 5 + self._label_width / 2, y - 10)
        u, v, y = u + width, v + height / 2, y + height / 2
        path = f"M{u:.1f} {v:.1f}H{u + 13:.1f}V{y:.1f}H{x:.1f}"
        return path, Point(u + 22 + self._label_width / 2, y - 4)


def _frame(state: Point, costs_width: float, beside: bool) -> Frame:
    """The box for a state of this size, with its costs beside it or under it."""
    if beside:
        height = state.y + 2 * _PAD
        costs_x = 4 * _PAD + state.x + costs_width / 2
        middle = Point(2.5 * _PAD + state.x / 2, height / 2)
        return Frame(costs_x + costs_width / 2 + _PAD, height, middle, Point(costs_x, height / 2))
    width = max(state.x, costs_width) + 2 * _PAD
    top = 2 * _PAD
    middle = Point(width / 2, top + state.y / 2)
    return Frame(width, top + state.y + _LINE + 2, middle, Point(width / 2, top + state.y + 8))
