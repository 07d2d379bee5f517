"""Maps with costs, against the C libraries that Python users reach for."""

from math import isclose, sqrt
from time import perf_counter

import numpy as np

from benchmarks.report import agree, alone, faster
from benchmarks.workshop import side_by_side
from leaper import Board, Journey, distances, solve

_SIDE = 1000
_SCENARIOS, _SCIPY_SAMPLE = 1000, 200


def terrain(shop):
    """1000x1000 with costs from 1 to 9: a path against pyastar2d, and the field against tcod."""
    costs = np.random.default_rng(1).integers(1, 10, (_SIDE, _SIDE))
    last = _SIDE - 1

    def journey(*goal):
        return Journey((0, last), *goal, board=Board.from_costs(costs), piece="wazir")

    # A board that equals the one before would find its grid ready, so another comes between.
    def forget():
        return solve(Journey("a1", "b2", board=Board.from_costs([[1, 2], [3, 4]]), piece="wazir"))

    solve(journey((last, 0)), workers=1)
    _, path, _, field = side_by_side(
        forget,
        lambda: solve(journey((last, 0)), workers=1),
        forget,
        lambda: distances(journey(), workers=1),
        runs=9,
    )
    shop.answers.append((path.value.cost, int(field.value.sum())))
    to_path = "1000x1000 with costs 1 to 9, corner to corner, from the array to the path"
    to_field = "The same board's whole distance field, from the array"
    if shop.alone:
        yield alone(to_path, path.seconds)
        yield alone(to_field, field.seconds)
        return
    their_path, their_field = _rivals_on_terrain(costs)
    agree("cost", path.value.cost, costs[tuple(their_path.value[1:].T)].sum())
    agree("the fields are equal", np.array_equal(field.value, their_field.value), True)
    yield faster(to_path, path.seconds, "pyastar2d", their_path.seconds, 2.5)
    yield faster(to_field, field.seconds, "tcod's `dijkstra2d`", their_field.seconds, 5)


def _rivals_on_terrain(costs):
    import pyastar2d
    import tcod.path

    # Each rival has the array in its own type already. Leaper's time includes converting it.
    as_floats = costs.astype(np.float32)
    as_bytes = costs.astype(np.uint8)

    def tcod_field():
        field = tcod.path.maxarray(costs.shape, np.int32)
        field[0, 0] = 0
        return tcod.path.dijkstra2d(field, as_bytes, 1, None, out=field)

    corners = (0, 0), (_SIDE - 1, _SIDE - 1)
    return side_by_side(lambda: pyastar2d.astar_path(as_floats, *corners), tcod_field, runs=9)


def scenarios(shop):
    """A thousand scenarios of Moving AI's maze512-32-9, against SciPy. It needs --maps."""
    if not shop.given.maps:
        return
    maze = shop.given.maps.resolve() / "maze512-32-9.map"
    header, *lines = maze.with_suffix(".map.scen").read_text().splitlines()
    lines = [lines[i * len(lines) // _SCENARIOS] for i in range(_SCENARIOS)]
    file = shop.file("maze.scen", "\n".join([header, *lines]))
    ours = shop.leaper("solve", "--batch", file, "--map", maze, "--workers", 1, runs=5)
    published = [float(line.split()[-1]) for line in lines]
    agree("wrong costs", _mismatches(map(float, ours.output.split()), published), [])
    work = "1,000 scenarios of a 512x512 maze, of all lengths, whole process"
    if shop.alone:
        yield alone(work, ours.seconds)
        return
    every = _SCENARIOS // _SCIPY_SAMPLE
    seconds, found = _scipy_costs(maze, lines[::every])
    agree("SciPy's wrong costs", _mismatches(found, published[::every]), [])
    against = f"SciPy's `dijkstra` on a ready graph ({every} times its time for every {every}th)"
    yield faster(work, ours.seconds, against, seconds * every, 25)


def _scipy_costs(maze, lines):
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    free = np.pad([[mark == "." for mark in row] for row in maze.read_text().split()[7:]], 1)
    width, free = free.shape[1], free.ravel()
    squares, arcs = np.flatnonzero(free), []
    for across, down in ((x, y) for x in (-1, 0, 1) for y in (-width, 0, width) if x or y):
        tails = squares[free[squares + across] & free[squares + down]]
        tails = tails[free[tails + across + down]]
        cost = sqrt(2) if across and down else 1.0
        arcs.append((np.full(len(tails), cost), tails, tails + across + down))
    weights, tails, heads = map(np.concatenate, zip(*arcs, strict=True))
    graph = csr_array((weights, (tails, heads)), shape=(len(free), len(free)))
    ends = [[int(word) + 1 for word in line.split()[4:8]] for line in lines]
    started = perf_counter()
    found = [dijkstra(graph, indices=v * width + u)[y * width + x] for u, v, x, y in ends]
    return perf_counter() - started, found


def _mismatches(found, published):
    return [
        (a, b) for a, b in zip(found, published, strict=True) if not isclose(a, b, rel_tol=1e-7)
    ]
