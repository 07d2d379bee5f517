"""Routes and distances through `Grid`. Each time includes all that is prepared from the array."""

from functools import partial
from statistics import geometric_mean

import numpy as np

import leaper
from benchmarks.report import agree, alone, faster
from benchmarks.workshop import side_by_side, timed

_GAME_MAPS = "den520d", "Berlin_0_256", "AR0011SR", "16room_000", "random512-35-0"
_QUERIES = 300
_SIDE, _GOALS = 1024, 20


def game_maps(shop):
    """Five of Moving AI's maps with `wazir`, against pyastar2d. It needs --maps."""
    if not shop.given.maps:
        return
    ours, theirs = [], []
    for name in _GAME_MAPS:
        free, pairs, _ = _game_map(shop, name)
        calls = [_forget, partial(_paths, free, pairs, "wazir")]
        if not shop.alone:
            # pyastar2d has the array in its own type already.
            weights = np.where(free, 1, np.inf).astype(np.float32)
            calls.append(partial(_pyastar2d_paths, weights, pairs))
        _, our_run, *their_run = side_by_side(*calls)
        lengths = list(map(len, our_run.value))
        shop.answers.append(lengths)
        ours.append(our_run.seconds / len(pairs))
        work = f"`{name}` with `wazir`, a route as an array"
        if shop.alone:
            yield alone(work, ours[-1])
            continue
        agree("the paths' lengths", lengths, list(map(len, their_run[0].value)))
        theirs.append(their_run[0].seconds / len(pairs))
        yield faster(work, ours[-1], "pyastar2d", theirs[-1], 1)
    work = "The five maps with `wazir`, in the geometric mean"
    if shop.alone:
        yield alone(work, geometric_mean(ours))
    else:
        yield faster(work, geometric_mean(ours), "pyastar2d", geometric_mean(theirs), 6)


def octile_maps(shop):
    """The same maps with `octile`. It needs --maps, and --earlier for its target."""
    if not shop.given.maps:
        return
    seconds = []
    for name in _GAME_MAPS:
        free, pairs, published = _game_map(shop, name)
        _, run = side_by_side(_forget, partial(_paths, free, pairs, "octile"))
        agree("wrong costs", _mismatches(run.value, published), [])
        seconds.append(run.seconds / len(pairs))
        yield alone(f"`{name}` with `octile`, a route as an array", seconds[-1])
    yield alone("The five maps with `octile`, in the geometric mean", geometric_mean(seconds), 15)


def every_scenario(shop):
    """Every scenario file under --maps, each line at its published cost."""
    if not shop.given.maps:
        return
    for file in sorted(shop.given.maps.glob("*.scen")):
        free, pairs, published = _scenarios(file)
        _paths(free, pairs[:1], "octile")
        _forget()
        run = timed(partial(_paths, free, pairs, "octile"))
        agree(f"wrong costs in {file.name}", _mismatches(run.value, published), [])
        yield alone(f"All {len(pairs):,} scenarios of `{file.name}`", run.seconds)


def goal_distances(shop):
    """The distances to the nearest of 20 goals on 1024x1024, against tcod."""
    if not hasattr(leaper, "Grid"):  # An earlier Leaper has no way to ask for them.
        return
    random = np.random.default_rng(1)
    free = random.random((_SIDE, _SIDE)) > 0.2
    goals = random.choice(np.argwhere(free), _GOALS, replace=False)
    costs = random.integers(1, 10, free.shape)
    for kind, array in ("a fifth of it holes", free), ("costs from 1 to 9", costs):
        work = f"The distances to {_GOALS} goals on {_SIDE}x{_SIDE}, {kind}, from the array"
        calls = [_forget, partial(_distances, array, goals)]
        if not shop.alone:
            calls.append(partial(_tcod_distances, array.astype(np.uint8), goals))
        _, ours, *theirs = side_by_side(*calls, runs=7)
        shop.answers.append(float(ours.value[ours.value < np.inf].sum()))
        if shop.alone:
            yield alone(work, ours.seconds)
            continue
        # tcod's costs are from the goals: they include the square's own, and not the goal's.
        expected = np.where(theirs[0].value == np.iinfo(np.int32).max, np.inf, theirs[0].value)
        agree("the fields are equal", np.array_equal(ours.value, expected - array), True)
        yield faster(work, ours.seconds, "tcod's `dijkstra2d`", theirs[0].seconds, 3)


def _paths(free, pairs, piece):
    """Each route as an array. An earlier Leaper, which has no `Grid`, takes a batch of journeys."""
    if hasattr(leaper, "Grid"):
        return [result.path for result in leaper.Grid(free, piece).routes(pairs)]
    board = leaper.Board.from_mask(free)
    journeys = (
        leaper.Journey(board.square(*start), board.square(*goal), board=board, piece=piece)
        for start, goal in pairs
    )
    paths = (np.array(list(result.path)) for result in leaper.solve_many(journeys, workers=1))
    return [np.column_stack([len(free) - 1 - path[:, 1], path[:, 0]]) for path in paths]


def _distances(array, goals):
    return leaper.Grid(array).distances(goals=goals)


def _forget():
    """Leaper keeps what it prepared for the last board, so another comes between two runs."""
    leaper.solve(leaper.Journey("a1", "b2", board=leaper.Board(2, 2), piece="wazir"))


def _pyastar2d_paths(weights, pairs):
    import pyastar2d

    return [pyastar2d.astar_path(weights, start, goal) for start, goal in pairs]


def _tcod_distances(costs, goals):
    import tcod.path

    field = tcod.path.maxarray(costs.shape, np.int32)
    field[tuple(goals.T)] = costs[tuple(goals.T)]
    return tcod.path.dijkstra2d(field, costs, 1, None, out=field)


def _game_map(shop, name):
    """A map with at most `_QUERIES` of its scenarios, evenly spaced."""
    free, pairs, published = _scenarios(shop.given.maps / f"{name}.map.scen")
    every = -(-len(pairs) // _QUERIES)
    return free, pairs[::every], published[::every]


def _scenarios(file):
    """A scenario file's map, the ends of each line by `(row, column)`, and its cost as written."""
    lines = [line.split() for line in file.read_text().splitlines()[1:] if line.strip()]
    rows = (file.parent / lines[0][1].split("/")[-1]).read_text().split()[7:]
    free = np.array([[mark in ".GS" for mark in row] for row in rows])
    ends = [map(int, line[4:8]) for line in lines]
    return free, [((v, u), (y, x)) for u, v, x, y in ends], [line[8] for line in lines]


def _mismatches(paths, published):
    """The costs that differ from the published ones, some of which have only two decimals."""
    costs = [np.hypot(*np.diff(path, axis=0).T).sum() for path in paths]
    return [(a, b) for a, b in zip(costs, published, strict=True) if abs(a - float(b)) > 0.0051]
