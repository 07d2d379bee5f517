"""Every limit ends every algorithm, and `auto`, from an empty cache of tables."""

import subprocess
import sys

import pytest

from leaper import Board, Journey, Problem, Puzzle, solve

from engine import ALGORITHMS

FIFTEEN = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ."
HARD = Puzzle(". 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", FIFTEEN, piece="wazir")  # 80 moves.
FOUR_LABELS = Puzzle(".DDD/DDDC/CCBB/BBAA", "AABB/BBCC/CDDD/DDD.", piece="wazir")
WALLED = Board(400, 400, holes=[(200, y) for y in range(399)])
PROBLEMS = {
    "tiles": HARD,
    "labels": FOUR_LABELS,
    "journey": Journey((0, 0), (399, 0), board=WALLED, piece="king"),
    "own": Problem(
        (0, 0),
        goal=(10**6, 10**6),
        neighbors=lambda s: [(s[0] + x, s[1] + y) for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))],
        reversible=True,
    ),
}
LIMITS = {
    "nodes": {"max_nodes": 100},
    "time": {"time_limit": 1},
    "memory": {"memory_limit": "2K", "max_nodes": 3000},
}


def cases():
    for name in PROBLEMS:
        for algorithm in ALGORITHMS:
            if name != "own" or algorithm not in ("table", "bidirectional-astar"):
                yield name, algorithm


@pytest.mark.parametrize("reason", LIMITS)
@pytest.mark.parametrize(("name", "algorithm"), list(cases()))
def test_a_limit_stops_the_work(name, algorithm, reason, fake_clock, stored_tables):
    fake_clock(0.02 if reason == "time" else 0)
    result = solve(PROBLEMS[name], algorithm=algorithm, workers=1, **LIMITS[reason])
    expected = {reason}
    if (name, algorithm) == ("tiles", "table"):
        expected = {"memory"}  # It fits in no memory, whatever the other limits are.
    elif reason == "memory" and algorithm in ("auto", "idastar"):
        expected = {"memory", "nodes"}  # IDA* needs next to none.
    assert (result.status, result.reason in expected) == ("stopped", True)
    assert result.seconds < 1.5
    assert result.expanded <= LIMITS[reason].get("max_nodes", 10**5)
    assert stored_tables() == [] or reason != "nodes"


@pytest.mark.parametrize(("name", "algorithm"), list(cases()))
def test_max_cost_gives_a_bound_above_it(name, algorithm):
    if algorithm == "table" and name != "journey":
        pytest.skip("a puzzle's table is built whole")
    result = solve(PROBLEMS[name], algorithm=algorithm, max_cost=3)
    assert (result.status, result.lower_bound > 3) == ("too-far", True)


@pytest.mark.usefixtures("nothing_compiled")
def test_a_node_limit_ends_auto_before_it_loads_or_builds_anything(stored_tables):
    code = f"""
import sys
from leaper import Puzzle, solve
print(solve({FOUR_LABELS!r}, max_nodes=100, time_limit=30, workers=1).reason)
print(solve({HARD!r}, max_nodes=1000).reason, "numba" in sys.modules)
"""
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True) == "nodes\nnodes False\n"
    )
    assert stored_tables() == []
