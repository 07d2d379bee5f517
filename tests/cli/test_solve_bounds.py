"""`solve` where the proof is out of reach, takes several runs, or is shared out."""

import json
import sys
import threading
import time
from random import Random
from types import ModuleType

import pytest
from distributed import LocalCluster

from leaper import Puzzle

from engine import solved_problems

HARD = [
    "fifteen",
    "--start",
    ". 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1",
    "--heuristic",
    "distance",
]  # 80 moves.
ON_WORKERS = "--algorithm idastar --heuristic distance --scheduler"
DEADLY = """
import os, signal
def estimate(square):
    if square == (7, 0):
        os.kill(os.getpid(), signal.SIGKILL)
    return 0
"""


@pytest.fixture
def cluster():
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    made = LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=quiet | {"allowed_failures": 0},
    )
    yield made
    made.close()


@pytest.mark.parametrize("gap", ["150%", "150 %"])
def test_a_gap_gives_the_best_solution_and_exits_3(leaper, gap):
    found, text = (leaper("solve", *HARD, "--gap", gap, *more) for more in (["--json"], []))
    keys = found.object
    assert (found.code, keys["status"], keys["reason"]) == (3, "stopped", "gap")
    assert (keys["cost"], keys["moves"]) == (None, None)
    assert keys["lower_bound"] <= 80 <= keys["best"]["cost"] == len(keys["best"]["moves"])
    assert "none shorter than" in text.out


@pytest.mark.parametrize("gap", ["5", "-1%", "some", "5%%", "nan"])
def test_a_gap_that_is_unclear_is_refused(leaper, gap):
    ran = leaper("solve a1 h8 --gap", gap)
    assert (ran.code, "such as 5%" in ran.err) == (2, True)


def test_the_same_command_goes_on_from_its_checkpoint(leaper):
    command = "solve eight --algorithm idastar --heuristic distance --checkpoint work --json"
    runs = [leaper(f"{command} --max-nodes 4000")]
    while runs[-1].code == 3 and len(runs) < 30:
        runs.append(leaper(f"{command} --max-nodes 4000"))
    assert (len(runs) > 2, runs[-1].object["cost"]) == (True, 31)
    other = leaper("solve guarini --checkpoint work")
    assert (other.code, "work: this is another problem's" in other.err) == (2, True)


def test_counting_and_listing_solve_once(leaper):
    with solved_problems() as solved:
        objects = leaper("solve a1 h8 --count --all --json").objects
    assert (len(objects), objects[0]["solutions"], len(solved)) == (108, "108", 1)


@pytest.mark.parametrize("turns", [None, "W,B"])
def test_a_long_json_batch_from_a_table_says_what_single_lines_do(leaper, write, turns):
    random, six = Random(1), Puzzle.load("six-knights")
    boards = ["".join(random.sample(six.goal, 12)) for _ in range(30)] + ["WWW......BBB", "W"]
    lines = "".join("/".join(b[i : i + 3] for i in range(0, 12, 3)) + "\n" for b in boards)
    write("few", lines)
    write("many", lines * 20)
    command = "solve six-knights --algorithm table --max-cost 9 --json" + " --turns W,B" * bool(
        turns
    )
    leaper(command)
    few, many = (leaper(f"{command} --batch {name}").objects for name in ("few", "many"))
    assert {each["status"] for each in few} >= {"solved", "too-far", "error"}
    for board, single, bulk in zip(boards, few, many[-len(few) :], strict=True):
        assert bulk | {"seconds": 0, "moves": 0} == single | {"seconds": 0, "moves": 0}
        if bulk["cost"]:
            moves = json.dumps(bulk["moves"])
            start = ["--start", board, *(["--turns", turns] if turns else [])]
            assert leaper("check six-knights --moves", moves, *start).code == 0


def test_a_cluster_with_no_workers_ends_with_a_message(leaper, cluster, monkeypatch):
    monkeypatch.setattr("leaper.cli.cluster.WORKERLESS_SECONDS", 0.1)
    ran = leaper(f"solve eight {ON_WORKERS} {cluster.scheduler_address}")
    assert (ran.code, "has had no workers" in ran.err, "at least 21" in ran.out) == (2, True, True)


def test_a_lost_scheduler_ends_with_a_message(leaper, write, cluster):
    def close_once_it_has_work():
        while not cluster.scheduler.tasks:
            time.sleep(0.01)
        cluster.close()

    write("lines", "a1 h8\n")
    threading.Thread(target=close_once_it_has_work, daemon=True).start()
    ran = leaper(f"solve --batch lines --scheduler {cluster.scheduler_address}")
    assert (ran.code, "was lost" in ran.err, "Traceback" in ran.err) == (2, True, False)


def test_a_task_that_kills_its_workers_ends_with_a_message(leaper, write, cluster):
    cluster.scale(1)
    write("deadly.py", DEADLY)
    write("lines", "a1 b3\nh1 a8\n")
    options = f"--heuristic deadly.py:estimate --scheduler {cluster.scheduler_address}"
    ran = leaper(f"solve --batch lines {options}")
    assert (ran.code, ran.out, "killed every worker" in ran.err) == (2, "1\n", True)
    assert "Traceback" not in ran.err


def test_a_paused_worker_counts_as_none(leaper, write, monkeypatch):
    monkeypatch.setattr("leaper.cli.cluster.WORKERLESS_SECONDS", 0.1)
    write("lines", "a1 h8\n")
    settings = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "n_workers": 1}
    # A limit that the process has passed already. Without a nanny, nothing restarts the worker.
    with LocalCluster(memory_limit="1MB", dashboard_address="127.0.0.1:0", **settings) as paused:
        while paused.scheduler.running:
            time.sleep(0.01)
        ran = leaper(f"solve --batch lines --scheduler {paused.scheduler_address}")
    assert (ran.code, ran.out, "paused at its memory limit" in ran.err) == (2, "", True)


def test_a_module_that_the_cluster_lacks_is_named(leaper, write, cluster, monkeypatch):
    cluster.scale(1)
    monkeypatch.setitem(sys.modules, "only_here", ModuleType("only_here"))
    write("mine.py", "import only_here\ndef h(square): return 0 * len(only_here.__name__)")
    write("lines", "a1 h8\n")
    options = f"--heuristic mine.py:h --scheduler {cluster.scheduler_address}"
    ran = leaper(f"solve --batch lines {options}")
    assert (ran.code, "Traceback" in ran.err) == (2, False)
    assert "cannot load your code: No module named 'only_here'" in ran.err
