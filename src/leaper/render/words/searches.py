"""What the searches are called and how they work, for a reader who is new to them."""

from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.result import Result
from leaper.render.words.values import clip, number


class Description(NamedTuple):
    """A search's name, what it does, and what its chart counts nodes by."""

    name: str
    idea: str
    axis: str = "bound"


_SEARCHES = {
    "bfs": Description(
        "Breadth-first search",
        "tries everything one move away, then everything two moves away, and so on, with no "
        "sense of where the goal is",
        "depth",
    ),
    "dfs": Description(
        "Depth-first search",
        "takes the first move that leads somewhere new, and turns back only at a dead end, so its "
        "solution may be far from the cheapest",
    ),
    "greedy": Description(
        "Greedy best-first search",
        "always goes on from the node with the least estimate, whatever it cost to get there, so "
        "its solution need not be the cheapest",
    ),
    "dijkstra": Description(
        "Dijkstra's algorithm",
        "always goes on from the node that was cheapest to reach, with no sense of where the "
        "goal is",
        "cost so far",
    ),
    "bidirectional": Description(
        "Bidirectional search",
        "spreads from the start and from the goal until the two sides meet, so each goes only "
        "about half as deep",
        "cost sought",
    ),
    "astar": Description(
        "A*",
        "always goes on from the node with the least cost so far plus estimate of the rest, so "
        "it passes over nodes that lead away from the goal",
        "cost so far + estimate",
    ),
    "bidirectional-astar": Description(
        "Bidirectional A*",
        "runs A* from the start and from the goal, until no cheaper meeting is possible",
    ),
    "idastar": Description(
        "IDA*",
        "follows one path at a time and turns back once the cost so far plus the estimate of the "
        "rest passes a bound, which it raises until a solution fits",
    ),
    "beam": Description(
        "Beam search",
        "keeps only the most promising nodes at each depth, and starts again with more of them "
        "until nothing cheaper can have been missed",
    ),
}
_WITHOUT_HEURISTIC = {
    "astar": _SEARCHES["dijkstra"]._replace(name="A* with no heuristic"),
    "idastar": Description(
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
    "b*": "The effective branching factor: a tree as deep as the solution, with b* branches at "
    "every node, would have as many nodes as the search generated. Lower is better. Even a search "
    "that never strays scores above 1, since it also generates the moves that it does not take.",
}


def description(result: Result) -> Description:
    """The search that a result came from, in words."""
    blind = None if is_informed(result) else _WITHOUT_HEURISTIC.get(result.algorithm)
    unnamed = Description("The search" if result.algorithm == "auto" else result.algorithm, "")
    plain = blind or _SEARCHES.get(result.algorithm) or unnamed
    if blind or not result.weight:
        return plain
    weight = number(result.weight)
    idea = (
        f"is {plain.name} with the estimate multiplied by {weight}, so it heads for the goal "
        f"sooner, and its solution may cost up to {weight} times the least"
    )
    return Description(f"Weighted {plain.name}", idea)


def is_informed(result: Result) -> bool:
    """Whether the search had a heuristic."""
    return result.heuristic not in (None, "none")


def search_name(result: Result) -> str:
    """The search's name with its heuristic: `Breadth-first search`, or `A* with manhattan`."""
    heuristic = f" with {clip(str(result.heuristic), 40)}" if is_informed(result) else ""
    return description(result).name + heuristic


def heuristic_idea(picture: Picture, name: str) -> str:
    """What a heuristic estimates."""
    own = "your own function. Only 'leaper audit' checks that it is never too high"
    return picture.heuristics.get(name, own)
