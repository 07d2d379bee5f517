"""A search tree as a drawing, in whichever of a few layouts suits a slide best."""

from itertools import groupby, pairwise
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
_LETTER, _SMALL_LETTER, _LINE = 8.5, 8.2, 16
_PAD = 4
_CAPTION = 24
_MARGIN = 16
"""The room around the trees, for the discs that number the nodes and for a stack's edges."""
_SHEET_PAD = 24
_LEAST_SHEET_WIDTH = 640
_SLIDE_WIDTH = 1000
"""A tree that fits a slide of this width is easy to read in any layout."""
_SPINE = 14
"""How far to the left of a stack of leaves their edges run."""
_LAYOUTS = {(True, 1): 1, (False, 1): 1.25, (True, 2): 1.5, (True, 3): 1.5, (True, 5): 1.5}
"""Whether a tree grows down and how many leaves it may stack, with the gain that this must bring.

People expect a tree to grow down with a row for each depth, so any other must be clearly better.
"""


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
    zoom = max(1, width / _SLIDE_WIDTH)  # The words stay as large, however wide the tree is.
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
    gains = {
        _Layout(tree, size, costs_width, label_width, down, stack): gain
        for (down, stack), gain in _LAYOUTS.items()
    }
    layout = min(gains, key=lambda each: gains[each] * max(each.packing.slide_width, _SLIDE_WIDTH))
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
        figure = position_figure(picture, diagram, 0).as_thumbnail()
        viewport = figure.viewport
        cell = max(_LEAST_CELL, min(_CELL, _BOARD / max(viewport.columns, viewport.rows)))
        scale = cell / viewport.cell.x
        return Look(figure.width * scale, figure.height * scale, [], figure, scale)
    rows = [clip(row, _MOST_COLUMNS) for row in picture.state_rows(state)]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 1 :] = ["…"]
    return Look(_LETTER * max(1, *map(width_of, rows)), _LINE * len(rows), rows)


class _Layout:
    """Where the boxes go if the trees grow `down`, or else to the right.

    Up to `stack` leaves that are neighbours under one parent stand in a column.
    """

    def __init__(
        self,
        tree: SearchTree,
        state: Point,
        costs_width: float,
        label_width: float,
        down: bool,
        stack: int,
    ) -> None:
        self.down = down
        stacks = _stacks(tree, stack)
        self._stacked = {leaf for leaves in stacks for leaf in leaves}
        below = {upper: lower for leaves in stacks for upper, lower in pairwise(leaves)}
        lower = set(below.values())

        def next_row(node: TreeNode) -> list[TreeNode]:
            if node in below:
                return [below[node]]
            return [child for child in node.children if child not in lower]

        self._label_width = label_width
        self.frame = frame = _frame(state, costs_width, beside=not down and state.y <= _LINE)
        if down:
            gap = 11 + (_SPINE if stacks else 0)
            pitch = Point(frame.width + gap, frame.height + (42 if label_width else 24))
        else:
            pitch = Point(frame.width + 44 + label_width, frame.height + 6)
        top = _CAPTION if len(tree.roots) > 1 else 0
        trees = []
        for roots in tree.roots.values():
            slots = tidy(roots, next_row)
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
        if child in self._stacked:
            u, v = u + width / 2, v + height
            path = f"M{u:.1f} {v:.1f}V{v + 10:.1f}H{x - _SPINE:.1f}V{y + height / 2:.1f}H{x:.1f}"
            return path, Point(x + width / 2, y - 5)
        if self.down:
            u, v, x = u + width / 2, v + height, x + width / 2
            path = f"M{u:.1f} {v:.1f}V{v + 10:.1f}H{x:.1f}V{y:.1f}"
            return path, Point(x + 5 + self._label_width / 2, y - 10)
        u, v, y = u + width, v + height / 2, y + height / 2
        path = f"M{u:.1f} {v:.1f}H{u + 13:.1f}V{y:.1f}H{x:.1f}"
        return path, Point(u + 22 + self._label_width / 2, y - 4)


def _stacks(tree: SearchTree, most: int) -> list[list[TreeNode]]:
    """The leaves that are neighbours under one parent, in groups of from two to `most`."""
    groups = []
    for node in tree.nodes.values():
        for is_leaf, run in groupby(node.children, key=lambda child: not child.children):
            leaves = list(run) if is_leaf else []
            groups += [leaves[i : i + most] for i in range(0, len(leaves), most)]
    return [leaves for leaves in groups if len(leaves) > 1]


def _frame(state: Point, costs_width: float, beside: bool) -> Frame:
    """The box for a state of this size, with its costs beside it or under it."""
    if beside:
        height = state.y + 2 * _PAD
        costs_x = 5 * _PAD + state.x + costs_width / 2
        middle = Point(3 * _PAD + state.x / 2, height / 2)
        return Frame(costs_x + costs_width / 2 + _PAD, height, middle, Point(costs_x, height / 2))
    width = max(state.x, costs_width) + 2 * _PAD
    top = 2 * _PAD
    middle = Point(width / 2, top + state.y / 2)
    return Frame(width, top + state.y + _LINE + 2, middle, Point(width / 2, top + state.y + 8))
