"""Journeys on terrain as explicit graphs, for SciPy to search. It shares no code with Leaper."""

from itertools import count, product
from math import inf, sqrt

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

LEAPS = {"wazir": (0, 1), "ferz": (1, 1), "knight": (1, 2), "zebra": (2, 3), "horse": (1, 2)}
RIDES = {"rook": (0, 1), "bishop": (1, 1), "nightrider": (1, 2)}
PARTS = {"king": "wazir+ferz", "queen": "rook+bishop", "octile": "wazir+diagonal"}
PIECES = [*LEAPS, *RIDES, *PARTS, "octile+knight", "octile+rook", "rook+horse"]
KINDS = {
    "ones": lambda random: 1,
    "digits": lambda random: random.randint(1, 9),
    "even": lambda random: random.choice([4, 4, 4, 6]),
    "wide": lambda random: random.choice([1, 2, 300, 10**6, 10**9]),
    "floats": lambda random: random.uniform(0.1, 3),
    "wide floats": lambda random: 10 ** random.uniform(-4, 4),
}


def random_costs(random, kind, most):
    """A list of rows, with some holes and at least one square."""
    width, height, holes = random.randint(1, most), random.randint(2, most), random.random() / 3
    draw = KINDS[kind]
    rows = [
        [inf if random.random() < holes else draw(random) for _ in range(width)]
        for _ in range(height)
    ]
    rows[0][0] = draw(random)
    return rows


def arcs(costs, piece):
    """The cost of each move, by the `(row, column)` of its two ends."""
    free = {(r, c) for r, row in enumerate(costs) for c, cost in enumerate(row) if cost < inf}
    parts = "+".join(PARTS.get(part, part) for part in piece.split("+")).split("+")
    found = {}
    for part, (r, c) in product(parts, free):
        a, b = (LEAPS | RIDES).get(part, (1, 1))
        for dr, dc in {(s * x, t * y) for x, y in ((a, b), (b, a)) for s, t in SIGNS}:
            needs = {
                "horse": {(r + int(dr / 2), c + int(dc / 2))},
                "diagonal": {(r + dr, c), (r, c + dc)},
            }
            for times in count(1) if part in RIDES else [1]:
                end = r + dr * times, c + dc * times
                if end not in free or not needs.get(part, set()) <= free:
                    break
                cost = costs[end[0]][end[1]] * (sqrt(2) if part == "diagonal" else 1)
                found[(r, c), end] = min(cost, found.get(((r, c), end), inf))
    return found


SIGNS = list(product((1, -1), repeat=2))


def field(costs, piece, start):
    """The cost from a `(row, column)` to every square, or infinity."""
    shape, moves = np.shape(costs), arcs(costs, piece)
    tails, heads = ([ends[i][0] * shape[1] + ends[i][1] for ends in moves] for i in (0, 1))
    size = shape[0] * shape[1]
    graph = csr_array((np.array([*moves.values()], float), (tails, heads)), shape=(size, size))
    return dijkstra(graph, indices=start[0] * shape[1] + start[1]).reshape(shape)


def cheapest_paths(costs, piece, start, goal):
    """How many paths have the least cost, up to rounding."""
    known, ways = field(costs, piece, start), {start: 1}
    for (tail, head), cost in sorted(arcs(costs, piece).items(), key=lambda arc: known[arc[0][0]]):
        if tail in ways and abs(known[tail] + cost - known[head]) <= 1e-13 * known[head]:
            ways[head] = ways.get(head, 0) + ways[tail]
    return ways.get(goal, 0)
