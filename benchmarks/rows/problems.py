"""A user's own `Problem`, in plain Python and compiled."""

import signal
import sys
import tempfile
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np

from benchmarks import domains, rivals, tasks
from benchmarks.inputs import positions
from benchmarks.report import Row, agree, alone, faster, within
from benchmarks.workshop import HERE, quickest, side_by_side, timed
from leaper import Problem, solve


def loops(shop):
    """Plain BFS and A* against hand-written loops."""
    cases = (
        ("bfs", rivals.loop_bfs, "the hardest 8-puzzle", domains.eight()),
        ("bfs", rivals.loop_bfs, "a 13-move SCOI2005 position", _knights(13)),
        ("astar", rivals.loop_astar, "the hardest 8-puzzle", domains.eight()),
        ("astar", rivals.loop_astar, "a 20-move SCOI2005 position", _knights(20)),
    )
    for algorithm, loop, what, problem in cases:
        calls = partial(solve, problem, algorithm=algorithm), partial(loop, problem)
        ours, theirs = side_by_side(*calls, runs=4)
        agree("cost", ours.value.cost, theirs.value)
        work = f"Plain `{algorithm}` on {what} as a `Problem`"
        yield faster(work, ours.seconds, "A hand-written loop", theirs.seconds, 0.9)


def peers(shop):
    """Plain BFS and A* against the `astar` and `simpleai` packages."""
    cases = {"a 15-move SCOI2005 position": _knights(15), "the hardest 8-puzzle": domains.eight()}
    for what, problem in cases.items():
        for algorithm in ("bfs", "astar"):
            (ours,) = side_by_side(partial(solve, problem, algorithm=algorithm), runs=2)
            patience = 1.25 * ours.seconds + 1
            for name, peer in (("astar", rivals.pypi_astar), ("simpleai", rivals.pypi_simpleai)):
                theirs = _unless_slow(partial(peer, problem, algorithm), patience)
                if theirs:
                    agree("cost", ours.value.cost, theirs.value)
                seconds = theirs.seconds if theirs else patience
                work = f"Plain `{algorithm}` on {what} as a `Problem`"
                yield faster(work, ours.seconds, f"`{name}` from PyPI", seconds, 1, cut=not theirs)


def jit(shop):
    """`jit=True` against the same functions in plain Python."""
    for algorithm, cost in (("bfs", 14), ("astar", 22)):
        search = partial(solve, algorithm=algorithm)
        candidates = map(domains.packed_knights, positions(cost, 20))
        problem = next(p for p in candidates if search(p).peak_stored >= 300_000)
        ours = quickest(search, problem, runs=3)
        plain = quickest(search, replace(problem, jit=False), runs=2)
        agree("costs", (ours.cost, plain.cost), (cost, cost))
        work = f"`{algorithm}` with `jit=True` on {ours.peak_stored:,} states (search time)"
        yield faster(work, ours.seconds, "Plain Python", plain.seconds, 10)


def everyday(shop):
    """Three everyday searches, plain and compiled, against the loops that people write."""
    cases = (
        ("a 400x400 weighted grid with headings", tasks.headings(), "heapq", rivals.heapq_loop),
        ("a maze with keys and doors", tasks.keys(), "deque", rivals.deque_loop),
        ("a round trip of 15 towns", tasks.tour(), "heapq", rivals.heapq_loop),
    )
    for what, problem, module, loop in cases:
        calls = partial(solve, problem), partial(solve, tasks.compiled(problem))
        if shop.alone:
            plain, jitted = side_by_side(*calls)
            shop.answers.append((plain.value.cost, jitted.value.cost))
            yield alone(f"Plain, on {what}", plain.seconds)
            yield alone(f"`jit=True`, on {what}", jitted.seconds)
            continue
        plain, jitted, theirs = side_by_side(*calls, partial(loop, problem))
        agree("costs", (plain.value.cost, jitted.value.cost), (theirs.value, theirs.value))
        against = f"A hand-written `{module}` loop", theirs.seconds
        yield faster(f"Plain, on {what}", plain.seconds, *against, 0.9)
        yield faster(f"`jit=True`, on {what}", jitted.seconds, *against, 15)


def from_graph(shop):
    """`Problem.from_graph` against networkx, on graphs of a million edges."""
    random = np.random.default_rng(1)
    grid = np.arange(708 * 708).reshape(708, 708)
    across, down = (np.stack([g[:-1].ravel(), g[1:].ravel()], axis=1) for g in (grid.T, grid))
    shapes = {
        "a grid": (np.concatenate([across, down]), [(0, grid.size - 1)]),
        "a random graph": (random.integers(0, 10**5, (10**6, 2)), [(n, n + 1) for n in range(50)]),
    }
    for what, (ends, pairs) in shapes.items():
        graph = nx.Graph()
        graph.add_weighted_edges_from(np.c_[ends, random.integers(1, 100, len(ends))].tolist())
        work = f"`from_graph` on {what} of a million edges"
        if shop.alone:
            (ours,) = side_by_side(partial(_by_leaper, graph, pairs), runs=2)
            shop.answers.append(ours.value)
            yield alone(work, ours.seconds)
            continue
        calls = (partial(find, graph, pairs) for find in (_by_leaper, _by_networkx))
        ours, theirs = side_by_side(*calls, runs=2)
        agree("costs", ours.value, theirs.value)
        yield faster(work, ours.seconds, "`networkx.shortest_path`", theirs.seconds, 1)


def second_run(shop):
    """A compiled script's second run, and how it grows with the number of states."""
    numba = shop.run(sys.executable, "-c", "import numba", runs=5).seconds
    sizes = {side: _crossing(shop, side, jit=True) for side in (2, 500, 1581)}
    work = "The second run of a small script with `jit=True` (whole process)"
    yield within(work, sizes[2].seconds, '`python -c "import numba"`', numba, 2)
    yield from _growth("`jit=True`", *sizes.values())
    yield from _growth("Plain", *(_crossing(shop, side, jit=False) for side in (2, 130, 411)))


def jit_pays(shop):
    """A whole script with and without `jit=True`, on its first run and on later ones."""
    for side in 150, 400:
        plain = _crossing(shop, side, jit=False).seconds
        with tempfile.TemporaryDirectory(dir=shop.folder) as code:
            first = _crossing(shop, side, jit=True, runs=1, env={"NUMBA_CACHE_DIR": code}).seconds
            later = _crossing(shop, side, jit=True, env={"NUMBA_CACHE_DIR": code}).seconds
        work = f"A script that crosses a {side}x{side} grid with headings"
        yield alone(f"{work}, in plain Python (whole process)", plain)
        yield alone("The same with `jit=True`, on its first run", first)
        yield alone("The same with `jit=True`, on a later run", later)


def _crossing(shop, side, jit, runs=2, env=None):
    """The quickest run of a script that crosses a grid with headings, and prints its time."""
    problem = f"tasks.headings({side})"
    problem = f"tasks.compiled({problem})" if jit else problem
    code = f"import leaper; from benchmarks import tasks; print(leaper.solve({problem}).seconds)"
    path = f"import sys; sys.path.append({str(HERE.parent)!r})"
    return shop.run(sys.executable, "-c", f"{path}; {code}", runs=5 if side == 2 else runs, env=env)


def _growth(tier, tiny, small, large):
    work, against = f"{tier}, at ten times the states", "A tenth of the states"
    yield within(f"{work} (search time)", float(large.output), against, float(small.output), 15)
    ours, theirs = (run.megabytes - tiny.megabytes for run in (large, small))
    figures = f"{ours:,.0f} MB", against, f"{theirs:,.0f} MB", f"{ours / theirs:.1f}x the memory"
    yield Row(f"{work} (memory)", *figures, "within 15x", ours <= 15 * theirs)


def _by_leaper(graph, pairs):
    """The graph is checked once, as the manual advises for many queries."""
    problem = Problem.from_graph(graph, *pairs[0])
    return [solve(replace(problem, start=start, goal=goal)).cost for start, goal in pairs]


def _by_networkx(graph, pairs):
    paths = (nx.shortest_path(graph, *pair, weight="weight") for pair in pairs)
    return [nx.path_weight(graph, path, "weight") for path in paths]


def _knights(cost):
    return domains.knights(positions(cost)[0])


def _unless_slow(call, seconds):
    """The quicker of two runs, or `None` if one outlasts `seconds`; some would take hours."""

    def give_up(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    runs = []
    try:
        for _ in range(2):
            signal.setitimer(signal.ITIMER_REAL, seconds)
            runs.append(timed(call))
    except TimeoutError:
        pass
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return min(runs, default=None)
