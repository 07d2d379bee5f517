"""`leaper solve` on one problem."""

from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest

import oracle

KEYS = {
    "assumes",
    "best",
    "path",
    "proof",
    "weight",
    *("status", "cost", "lower_bound", "moves", "reason", "algorithm", "heuristic"),
    *("compiled", "expanded", "generated", "peak_stored", "seconds"),
}
LAYERED = """
from leaper import Problem
# Ten ways from each layer to the next.
def up(state):
    return [(state[0] + 1, i) for i in range(10 if state[0] + 1 < LAYERS else 1)]
LAYERS = 4401
problem = Problem((0, 0), goal=(LAYERS, 0), neighbors=up)
"""


@pytest.mark.parametrize(
    ("words", "status", "code", "said"),
    [
        ("a1 h8", "solved", 0, "Solved in 6 moves."),
        ("a1 b2 --board 3x3", "unsolvable", 1, "Unsolvable"),
        ("a1 h8 --max-cost 5", "too-far", 1, "costs at least 6"),
        ("guarini --algorithm bfs --max-nodes 5", "stopped", 3, "Stopped at the node limit."),
        ("eight --algorithm bfs --memory-limit 1K", "stopped", 3, "Stopped at the memory limit."),
        ("eight --algorithm bfs --time-limit 0", "stopped", 3, "Stopped at the time limit."),
    ],
)
def test_each_status_has_its_exit_code(leaper, words, status, code, said):
    for_people, for_programs = leaper(f"solve {words}"), leaper(f"solve {words} --json")
    assert (for_people.code, for_programs.code) == (code, code)
    assert for_people.err == for_programs.err == ""
    assert said in for_people.out
    assert set(for_programs.object) == KEYS
    assert for_programs.object["status"] == status


def test_json_lists_the_moves(leaper):
    move = {"piece": "knight", "from": [1, 0], "to": [2, 2]}
    assert leaper("solve b1 c3 --json").object["moves"] == [move]
    assert leaper("solve f6 f6 --json").object["moves"] == []


def test_a_huge_cost_and_its_cap_stay_exact(leaper):
    far = 10**17 + 1
    words = f"solve 0,0 {far},0 --board infinite --piece wazir --json --max-cost"
    found = leaper(words, str(far)).object
    assert (found["cost"], found["moves"]) == (far, None)
    assert leaper(words, str(far - 1)).object["status"] == "too-far"


def test_count_and_all_agree(leaper):
    known = oracle.square_distances((7, 7), 8, 8)

    def ways(x, y):
        nearer = [(x + dx, y + dy) for dx, dy in oracle.steps("knight")]
        return sum(ways(*s) for s in nearer if known.get(s) == known[x, y] - 1) or 1

    total = ways(0, 0)
    assert leaper("solve a1 h8 --count --json").object["solutions"] == str(total)
    listed = leaper("solve a1 h8 --all --count --json").objects
    assert len({str(each["moves"]) for each in listed}) == len(listed) == total
    assert {(each["cost"], each["solutions"]) for each in listed} == {(6, str(total))}


def test_all_lists_a_solution_a_line(leaper):
    lines = leaper("solve a1 d4 --all --count").out.splitlines()
    assert "Optimal solutions: 2" in lines
    assert sorted(lines[-2:]) == ["a1-b3 b3-d4", "a1-c2 c2-d4"]


def test_no_solution_counts_as_none_and_a_stop_as_unknown(leaper):
    none = leaper("solve a1 b2 --board 3x3 --count --all --json")
    assert (none.code, none.object["solutions"]) == (1, "0")
    unknown = leaper("solve guarini --max-nodes 3 --count --json")
    assert (unknown.code, unknown.object["solutions"]) == (3, None)


def test_a_limit_that_stops_only_the_count_keeps_the_solution(leaper):
    ran = leaper("solve a1 h8 --max-nodes 3 --count --json")
    assert (ran.code, ran.object["cost"], ran.object["solutions"]) == (3, 6, None)
    assert "counting stopped at the node limit" in ran.err


def test_a_limit_that_stops_the_list_keeps_the_first_solution(leaper):
    ran = leaper("solve a1 h8 --max-nodes 3 --all --json")
    assert (ran.code, ran.object["cost"]) == (3, 6)
    assert "listing stopped at the node limit" in ran.err


def test_a_count_may_have_more_digits_than_python_prints(leaper, write):
    write("layered.py", LAYERED)
    assert (
        Decimal(leaper("solve layered.py:problem --count --json").object["solutions"]) == 10**4400
    )


def test_a_trace_shows_bounds_expansions_and_cuts(leaper):
    ran = leaper("solve a1 b2 --algorithm idastar --heuristic manhattan --trace")
    rows = [line.split() for line in ran.out.splitlines()]
    assert [row[1] for row in rows if row[:1] == ["bound"]] == ["2", "4"]
    assert ["expand", "0", "1", "1", "a1", "b3", "c2"] in rows
    assert any(row[:1] == ["cut"] for row in rows)


def test_pictures_are_written(leaper):
    assert leaper("solve guarini --svg g.svg --html g.html --json").object["cost"] == 16
    assert ElementTree.parse("g.svg").getroot().tag.endswith("svg")
    assert "</html>" in Path("g.html").read_text("utf-8")


@pytest.mark.parametrize("verb", ["solve --svg", "solve --html", "census --html", "compare --html"])
@pytest.mark.parametrize("path", ["missing/out", ".", ""])
def test_an_output_file_is_checked_before_any_work(leaper, write, verb, path):
    write("mine.py", "raise RuntimeError('work began')")
    ran = leaper(verb, path, "mine.py:problem")
    assert ran.code == 2
    assert verb.split()[1] in ran.err


def test_bad_input_leaves_an_existing_output_file_alone(leaper, write):
    write("old.svg", "mine")
    assert leaper("solve a1 z9 --svg old.svg").code == 2
    assert Path("old.svg").read_text() == "mine"
