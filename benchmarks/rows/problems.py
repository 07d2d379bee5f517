"""A user's own `Problem`, in plain Python and compiled."""

import signal
from functools import partial

from benchmarks import domains, rivals
from benchmarks.inputs import positions
from benchmarks.report import agree, faster
from benchmarks.rows.searches import quickest
from benchmarks.workshop import side_by_side, timed
from leaper import solve
from leaper.solver.session import Session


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
        yield faster(work, ours.seconds, "A hand-written loop", theirs.seconds, 0.8)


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
    """`jit=True` against the same functions in the plain tier."""
    for algorithm, cost in (("bfs", 14), ("astar", 22)):
        compiled = Session(algorithm, tier="compiled")
        candidates = map(domains.packed_knights, positions(cost, 20))
        problem = next(p for p in candidates if compiled.solve(p).peak_stored >= 300_000)
        ours = quickest(compiled, problem, runs=3)
        plain = quickest(Session(algorithm, tier="plain"), problem, runs=2)
        agree("costs", (ours.cost, plain.cost), (cost, cost))
        work = f"`{algorithm}` with `jit=True` on {ours.peak_stored:,} states (search time)"
        yield faster(work, ours.seconds, "The plain tier", plain.seconds, 10)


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
