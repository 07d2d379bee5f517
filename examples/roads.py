"""The way from Alder to Juniper on a small road map, by each algorithm of a first course.

Run this file, or `leaper solve examples/roads.py:problem --algorithm greedy --trace`.
"""

from math import dist

from leaper import Problem, solve

PLACES = {
    "Alder": (0, 4),
    "Birch": (2, 8),
    "Cedar": (5, 4),
    "Damson": (2, 1),
    "Elm": (6, 10),
    "Fir": (9, 5),
    "Gorse": (6, 0),
    "Hazel": (11, 9),
    "Ivy": (10, 1),
    "Juniper": (13, 4),
}
ROADS = [
    ("Alder", "Birch", 5),
    ("Alder", "Cedar", 6),
    ("Alder", "Damson", 4),
    ("Birch", "Elm", 5),
    ("Cedar", "Fir", 5),
    ("Cedar", "Gorse", 5),
    ("Damson", "Gorse", 5),
    ("Elm", "Hazel", 6),
    ("Fir", "Hazel", 5),
    ("Fir", "Juniper", 11),  # It winds over a pass.
    ("Gorse", "Ivy", 5),
    ("Hazel", "Juniper", 8),
    ("Ivy", "Juniper", 5),
]

GRAPH: dict[str, dict[str, int]] = {town: {} for town in PLACES}
for one, other, length in ROADS:
    GRAPH[one][other] = GRAPH[other][one] = length


def straight_line(town: str) -> int:
    """The distance to Juniper as the crow flies, rounded down. No road is shorter."""
    return int(dist(PLACES[town], PLACES["Juniper"]))


def eastward(town: str) -> int:
    """A weaker estimate, which ignores north and south."""
    return PLACES["Juniper"][0] - PLACES[town][0]


problem = Problem.from_graph(GRAPH, "Alder", "Juniper", heuristic=straight_line, show=str)

if __name__ == "__main__":
    for name in "bfs", "dfs", "ucs", "iddfs", "greedy", "astar", "idastar":
        result = solve(problem, algorithm=name)
        assert result.best
        proved = "the cheapest" if result else "not proved cheapest"
        print(f"{name:8} {' '.join(result.best.path):36} {result.best.cost}, {proved}")
