"""The page that steps through a search tree, beside the frontier."""

from leaper.model.display import details_of
from leaper.model.result import AnyProblem, Result
from leaper.model.trace import FRONTIER_LENGTH
from leaper.render.search_tree import SearchTree, TreeNode
from leaper.render.svg.tree import tree_drawing
from leaper.render.templates import render
from leaper.render.words import trees as words
from leaper.render.words.problems import picture_of

_MOST_NODES = 200
"""A page can scroll, so it has room for more than a slide."""


def search_tree(problem: AnyProblem, result: Result) -> str:
    """The page for a traced search. It is one file that works offline."""
    picture = picture_of(problem)
    trace = details_of(result).trace
    assert trace
    tree = SearchTree(trace, _MOST_NODES)
    has_two_sides = any(side for _, side in tree.roots)
    sides = ("From the start", "From the goal") if has_two_sides else ("", "")
    steps = [
        {
            "text": words.sentence(picture, tree, step),
            "node": tree.nodes[step.node].index if step.node in tree.nodes else None,
            "side": sides[step.event.side],
            "frontier": [tree.nodes[node].index for node in step.frontier if node in tree.nodes],
            "more": len(step.frontier) == FRONTIER_LENGTH,
        }
        for step in tree.steps
    ]
    return render(
        "tree.html",
        picture=picture,
        result=result,
        drawing=tree_drawing(picture, tree),
        notes=[words.reading(picture, tree), words.left_out(tree, result)],
        legend=words.legend(tree, ever=True),
        formula=words.formula(tree),
        is_informed=bool(trace.estimates),
        steps=steps,
        nodes=[_facts(tree, node) for node in tree.nodes.values()],
    )


def _facts(tree: SearchTree, node: TreeNode) -> dict[str, object]:
    """A node's history, and its cells in the frontier's table."""
    g, h = node.node.g, node.h
    values = [g, *([] if h is None else [h]), tree.trace.f(g, h)]
    return {"history": node.history, "cells": list(map(words.short, values))}
