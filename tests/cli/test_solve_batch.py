"""`leaper solve --batch`."""

import sys
from random import Random

import pytest

from leaper import Journey, Puzzle

import oracle


def test_journeys_are_answered_in_order(leaper, write):
    pairs = [(a + "1", b + "7") for a in "abcdefgh" for b in "abcdefgh"]
    write("in.txt", "\ufeff" + "\r\n\r\n".join(f" {a.upper()}\t{b} " for a, b in pairs))
    ran = leaper("solve --batch in.txt")
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.split() == [str(oracle.journey_cost(Journey(*pair))) for pair in pairs]


@pytest.mark.parametrize("named", ["guarini", "--goal B.B/.../W.W", "guarini --algorithm table"])
def test_each_line_is_a_puzzles_start(leaper, write, named):
    known, random = oracle.puzzle_distances(Puzzle.load("guarini")), Random(1)
    starts = [tuple(random.sample("WWBB.....", 9)) for _ in range(400)]
    write("in.txt", "\n".join(map("".join, starts)))
    ran = leaper(f"solve {named} --batch in.txt")
    assert ran.code == 0
    assert ran.out.split() == [str(known.get(start, "unsolvable")) for start in starts]


def test_a_bad_line_is_reported_and_the_batch_goes_on(leaper, write):
    write("in.txt", "a1 b3\n\na1 z9\na1 h8\n")
    ran = leaper("solve --batch in.txt --algorithm bfs --max-nodes 5")
    assert (ran.code, ran.out) == (2, "1\nerror\nstopped\n")
    assert ran.err == "leaper: in.txt, line 3: goal: square z9 is off the 8x8 board\n"


@pytest.mark.parametrize(
    ("limit", "code", "out"),
    [("--max-nodes 5", 3, "stopped\n1\n"), ("--max-cost 5", 0, "too-far\n1\n")],
)
def test_only_a_stop_changes_the_exit_code(leaper, write, limit, code, out):
    write("in.txt", "a1 h8\na1 b3")
    assert leaper(f"solve --batch in.txt --algorithm bfs {limit}")[:2] == (code, out)


def test_with_json_every_line_is_an_object_with_the_same_keys(leaper, write):
    write("in.txt", "b1 c3\nnonsense\n")
    good, bad = leaper("solve --batch in.txt --json").objects
    assert (good["cost"], len(good["moves"]), bad["status"]) == (1, 1, "error")
    assert list(good) == list(bad)


def test_an_answer_comes_before_the_next_line_does(spawn):
    process = spawn("solve --batch -")
    for question, answers in (("a1 h8\n", ["6"]), ("a1 b3\nb1 b1\nx\n", ["1", "0", "error"])):
        process.stdin.write(question)
        process.stdin.flush()
        assert [process.stdout.readline().strip() for _ in answers] == answers
    assert "stdin, line 4" in process.communicate(timeout=60)[1]


def test_a_scheduler_needs_the_cluster_extra(leaper, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    write("in.txt", "a1 h8")
    ran = leaper("solve --batch in.txt --scheduler unused")
    assert ran.code == 2
    assert "cluster extra" in ran.err


def test_a_cluster_answers_with_a_heuristic_that_only_the_client_has(spawn, write):
    distributed = pytest.importorskip("distributed")
    write("mine.py", "ZERO = 0\ndef h(square): return ZERO")
    write("in.txt", "a1 h8\nx\nb1 c3\n")
    settings = {"n_workers": 1, "processes": False, "protocol": "tcp", "host": "127.0.0.1"}
    with distributed.LocalCluster(dashboard_address="127.0.0.1:0", **settings) as cluster:
        words = f"--algorithm astar --heuristic mine.py:h --scheduler {cluster.scheduler_address}"
        process = spawn(f"solve --batch in.txt {words}")
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (2, "6\nerror\n1\n"), err


def test_a_scheduler_that_cannot_be_reached_is_bad_input(leaper, write, monkeypatch):
    def refuse(address):
        raise OSError("timed out")

    monkeypatch.setattr(pytest.importorskip("distributed"), "Client", refuse)
    write("in.txt", "a1 h8")
    ran = leaper("solve --batch in.txt --scheduler unused")
    assert (ran.code, ran.err) == (2, "leaper: --scheduler: cannot use 'unused': timed out\n")


@pytest.mark.parametrize(
    "flags", ["--algorithm dfs", "--algorithm greedy", "--weight 3 --heuristic manhattan"]
)
def test_a_solution_that_is_not_proved_gives_its_cost_as_an_upper_bound(leaper, write, flags):
    write("in.txt", "a1 b2\na1 a1\n")
    found, _ = leaper(f"solve --batch in.txt --json {flags}").objects
    assert found["reason"] == "found"
    ran = leaper(f"solve --batch in.txt {flags}")
    assert (ran.code, ran.out, ran.err) == (3, f"<={found['best']['cost']}\n0\n", "")
