"""What the searches are called and how they work, for a reader who is new to them."""

from importlib import import_module
from typing import NamedTuple

from leaper.families import heuristic as heuristics
from leaper.model.journey import Journey
from leaper.model.puzzle import Puzzle
from leaper.model.result import Result
from leaper.render.words.values import clip


class Method(NamedTuple):
    """A search's name, what it does, and what its chart counts nodes by."""

    name: str
    idea: str
    axis: str = "bound"


_METHODS = {
    "bfs": Method(
        "Breadth-first search",
        "tries everything one move away, then everything two moves away, and so on, with no "
        "sense of where the goal is",
        "depth",
    ),
    "dijkstra": Method(
        "Dijkstra's algorithm",
        "always goes on from the node that was cheapest to reach, with no sense of where the "
        "goal is",
        "cost so far",
    ),
    "bidirectional": Method(
        "Bidirectional search",
        "spreads from the start and from the goal until the two sides meet, so each goes only "
        "about half as deep",
        "cost sought",
    ),
    "astar": Method(
        "A*",
        "always goes on from the node with the least cost so far plus estimate of the rest, so "
        "it passes over nodes that lead away from the goal",
        "cost so far + estimate",
    ),
    "bidirectional-astar": Method(
        "Bidirectional A*",
        "runs A* from the start and from the goal, until no cheaper meeting is possible",
    ),
    "idastar": Method(
        "IDA*",
        "follows one path at a time and turns back once the cost so far plus the estimate of the "
        "rest passes a bound, which it raises until a solution fits",
    ),
    "beam": Method(
        "Beam search",
        "keeps only the most promising nodes at each depth, and starts again with more of them "
        "until nothing cheaper can have been missed",
    ),
}
_WITHOUT_HEURISTIC = {
    "astar": _METHODS["dijkstra"]._replace(name="A* with no heuristic"),
    "idastar": Method(
        "Iterative deepening",
        "follows one path at a time up to a bound, and starts again with a higher bound, so it "
        "stores little but repeats much",
    ),
}

TERMS = {
    "Node": "A state that the search has reached, such as a square or a position.",
    "Heuristic": "A quick estimate of the cost that is left. The nearer to the truth, the less a "
    "search strays. If it is ever too high, the search may miss the cheapest solution.",
    "Expanded": "Nodes whose moves were tried. This is the measure of work.",
    "Generated": "Nodes that those moves led to, counting repeats.",
    "Stored": "The most nodes kept in memory at once.",
    "b*": "The effective branching factor: how many moves the search tried at each step, as if "
    "it had tried equally many at all. 1 means that it went straight to the goal.",
}


def method(result: Result) -> Method:
    """The algorithm that a result came from."""
    blind = None if is_informed(result) else _WITHOUT_HEURISTIC.get(result.algorithm)
    return blind or _METHODS.get(result.algorithm) or Method(result.algorithm.capitalize(), "")


def is_informed(result: Result) -> bool:
    """Whether the search had a heuristic."""
    return result.heuristic not in (None, "none")


def search_name(result: Result) -> str:
    """`Breadth-first search`, or `A* with manhattan`."""
    guide = f" with {clip(str(result.heuristic), 40)}" if is_informed(result) else ""
    return method(result).name + guide


def heuristic_idea(problem: Journey | Puzzle | None, name: str) -> str:
    """What a heuristic estimates. A built-in one says so in the first line of its own file."""
    kind: type = type(problem)
    if problem is None or name not in heuristics.names(kind):
        return "your own function. Only 'leaper audit' checks that it is never too high"
    module = import_module(
        f"leaper.families.{kind.__name__.lower()}.heuristics.{name.replace('-', '_')}"
    )
    return (module.__doc__ or "").partition("\n")[0].partition(": ")[2].removesuffix(".")
