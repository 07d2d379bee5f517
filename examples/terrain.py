"""The cheapest walk across a map on which some ground is slower than other ground.

Run this file, or `leaper audit examples/terrain.py:problem` to check its heuristic.
"""

from collections.abc import Iterator

from leaper import Problem, solve

Place = tuple[int, int]

MAP = """
....ff~~~...^^......
.ff.ff~~~.f.^^.ffff.
.ff....~~.f.^^.f~~f.
.ffff^.~~.f....f~~f.
...^^^.ff.ff^^.ffff.
ff.^^^....ff^^......
""".split()  # noqa: SIM905
EFFORT = {".": 1, "f": 3, "^": 8}  # Road, forest and mountain. Nobody crosses water.
GROUND = {(x, y): EFFORT[c] for y, row in enumerate(MAP) for x, c in enumerate(row) if c != "~"}
START, GOAL = (0, 0), (19, 5)


def edges(place: Place) -> Iterator[tuple[Place, int]]:
    """The places one step away, each with the effort of entering it."""
    x, y = place
    for other in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if other in GROUND:
            yield other, GROUND[other]


def by_road(place: Place) -> int:
    """The effort left if all the rest were straight road, which never overestimates."""
    return abs(place[0] - GOAL[0]) + abs(place[1] - GOAL[1])


problem = Problem(START, goal=GOAL, edges=edges, heuristic=by_road)

if __name__ == "__main__":
    result = solve(problem)
    for y, row in enumerate(MAP):
        print("".join("o" if (x, y) in result.path else c for x, c in enumerate(row)))
    print("effort", result.cost)
