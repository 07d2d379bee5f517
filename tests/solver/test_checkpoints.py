"""A checkpoint keeps what was proved, for its own problem alone."""

import json
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, solve

from engine import TIERS, solver

EIGHT = Puzzle.load("eight")  # 31 moves.
STEP = 3


@pytest.fixture
def file(tmp_path):
    return tmp_path / "work.json"


def in_instalments(problem, file, *choice, **options):
    results = []
    while not results or results[-1].status == "stopped":
        results.append(solver(*choice, **options)(problem, checkpoint=file))
        assert len(results) < 200
    return results


def counting(state):
    (n,) = state - {"x"}
    return [(frozenset({n + 2, "x"}), Fraction(2, 3)), (frozenset({n + STEP, "x"}), Fraction(7, 8))]


def to_31():
    return Problem(frozenset({0, "x"}), goal=frozenset({31, "x"}), edges=counting)


@pytest.mark.parametrize("tier", TIERS)
def test_idastar_in_instalments_does_the_work_of_one_run(file, tier):
    whole = solver("idastar", "distance", tier=tier, workers=1, max_cost=29)(EIGHT)
    options = {"tier": tier, "workers": 1, "max_cost": 29, "max_nodes": 1000}
    parts = in_instalments(EIGHT, file, "idastar", "distance", **options)
    assert (parts[-1].status, parts[-1].lower_bound) == ("too-far", 31)
    assert sum(part.expanded for part in parts) == whole.expanded > 5000
    assert solve(EIGHT, checkpoint=file).cost == 31


@pytest.mark.parametrize("algorithm", ["auto", "bidirectional-astar", "beam"])
def test_bounds_and_the_best_solution_are_kept(file, algorithm):
    options = {"algorithm": algorithm, "heuristic": "distance", "checkpoint": file}
    first, again = (solve(EIGHT, max_nodes=nodes, **options) for nodes in (1500, 0))
    assert 21 <= first.lower_bound == again.lower_bound <= 31
    assert first.best == again.best
    assert algorithm == "bidirectional-astar" or first.best.cost >= 31
    assert solve(EIGHT, **options).cost == 31


def test_a_users_states_and_fractions_are_kept(file):
    to_22 = Problem(frozenset({0, "x"}), goal=frozenset({22, "x"}), edges=counting)
    parts = in_instalments(to_22, file, "idastar", max_nodes=1000)
    assert len(parts) > 2
    assert parts[-1].cost == 6 * Fraction(7, 8) + 2 * Fraction(2, 3)  # 6 * 3 + 2 * 2.


@pytest.mark.parametrize(
    ("problem", "status", "cost"),
    [
        (Puzzle.load("guarini"), "solved", 16),
        (Puzzle("W.W/.../B.B", "W.B/.../B.W"), "unsolvable", None),
        (Journey((0, 0), (10**12, 0), board=Board.infinite()), "solved", 5 * 10**11),
    ],
)
def test_a_finished_checkpoint_answers_without_search(file, problem, status, cost):
    solve(problem, checkpoint=file)
    again = solve(problem, checkpoint=file)
    assert (again.status, again.cost, again.expanded) == (status, cost, 0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (EIGHT, Puzzle("123/456/7.8", EIGHT.goal, piece="wazir")),
        (EIGHT, Puzzle(EIGHT.start, EIGHT.goal, piece="king")),
        (Puzzle.load("guarini"), Puzzle("W.W/.../B.B", "B.B/.../W.W", metric="plays")),
        (Journey("a1", "h8"), Journey("a1", "h8", board=Board(8, 8, ["b3"]))),
        (
            Problem(0, goal=9, neighbors=lambda n: [n + 1]),
            Problem(0, goal=9, neighbors=lambda n: [n + 3]),
        ),
        (
            Problem.from_graph({1: {2: 5}, 2: {}}, 1, 2),
            Problem.from_graph({1: {2: 4}, 2: {}}, 1, 2),
        ),
    ],
)
def test_another_problems_file_is_refused_and_kept(file, first, second):
    solve(first, algorithm="dijkstra", checkpoint=file, max_nodes=5)
    kept = file.read_bytes()
    with pytest.raises(InputError, match="another problem's"):
        solve(second, checkpoint=file)
    assert file.read_bytes() == kept


def test_a_changed_global_makes_another_problem(file, monkeypatch):
    solve(to_31(), checkpoint=file, max_nodes=5)
    monkeypatch.setitem(globals(), "STEP", 5)
    with pytest.raises(InputError, match="what they read have changed"):
        solve(to_31(), checkpoint=file)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "my notes", "not a Leaper checkpoint"),
        (lambda text: text[:-30], "not a Leaper checkpoint"),
        (lambda text: text.replace('"version": 3', '"version": 9'), "version 9"),
        (lambda text: text.replace('"lower_bound": 2', '"lower_bound": 3'), "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_kept(file, spoil, message):
    solve(EIGHT, algorithm="idastar", heuristic="distance", checkpoint=file, max_nodes=100)
    file.write_text(text := spoil(file.read_text()))
    with pytest.raises(InputError, match=message):
        solve(EIGHT, checkpoint=file)
    assert file.read_text() == text


def test_a_file_that_an_editor_saved_again_still_opens(file):
    bound = solve(EIGHT, algorithm="bfs", checkpoint=file, max_nodes=300).lower_bound
    text = json.dumps(json.loads(file.read_text()), indent=2, sort_keys=True)
    file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert solve(EIGHT, algorithm="bfs", checkpoint=file, max_nodes=0).lower_bound == bound > 5


def test_version_1_opens(file):
    file.write_text(Path(__file__).with_name("checkpoint-1.json").read_text())
    result = solve(EIGHT, algorithm="idastar", heuristic="distance", checkpoint=file, max_nodes=0)
    assert (result.lower_bound, result.best.cost) == (29, 39)
    assert solve(EIGHT, algorithm="idastar", checkpoint=file).cost == 31


def test_states_with_no_lasting_name_are_refused_at_once(file):
    with pytest.raises(InputError, match="__repr__"):
        solve(Problem(object(), goal=1, neighbors=lambda state: [1]), checkpoint=file)


@pytest.mark.filterwarnings("error")
def test_an_interrupt_inside_an_expansion_loses_no_subtree(file, monkeypatch):
    def estimate(state):
        if next(sys.calls_left, None) == 0:  # Kept where the checkpoint sees no change.
            raise KeyboardInterrupt
        return 0

    problem = Problem(1, goal=1000, neighbors=lambda n: (n + 1, 2 * n), heuristic=estimate)
    for calls in (2700, 4500, 6000):
        monkeypatch.setattr(sys, "calls_left", iter(range(calls, -1, -1)), raising=False)
        with pytest.raises(KeyboardInterrupt):
            solve(problem, algorithm="idastar", checkpoint=file)
    # 1000 is 1111101000 in binary: nine doublings and five additions.
    assert solve(problem, algorithm="idastar", checkpoint=file).cost == 14


def test_a_killed_process_leaves_its_work_for_another(file):
    code = """
import sys, leaper
words = {"a", "bb", "ccc"}
problem = leaper.Problem("", goal="z", neighbors=lambda s: [s + w for w in words])
limit = int(sys.argv[2]) if sys.argv[2:] else None
result = leaper.solve(problem, algorithm="idastar", checkpoint=sys.argv[1], max_nodes=limit)
print(result.lower_bound)
"""
    with subprocess.Popen([sys.executable, "-c", code, file]) as process:
        while not file.exists() or json.loads(file.read_text())["work"]["lower_bound"] < 9:
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert int(subprocess.check_output([sys.executable, "-c", code, file, "0"])) >= 9
