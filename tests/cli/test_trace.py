"""`leaper solve --trace`, as text and as JSON."""

import json
from pathlib import Path

import pytest

from leaper import Journey, Puzzle, trace

ENDLESS = "import leaper\nup = leaper.Problem(0, goal=-1, neighbors=lambda n: [n + 1])"


@pytest.mark.parametrize(
    ("words", "problem"), [("a1 h8", Journey("a1", "h8")), ("guarini", Puzzle.load("guarini"))]
)
@pytest.mark.parametrize("algorithm", ["bidirectional", "astar", "beam"])
def test_json_has_the_librarys_events_and_then_the_result(leaper, words, problem, algorithm):
    *events, result = leaper(f"solve {words} --algorithm {algorithm} --trace --json").objects
    assert events == [json.loads(json.dumps(each._asdict())) for each in trace(problem, algorithm)]
    assert list(events[0]) == ["kind", "side", "state", "g", "h", "frontier", "parent"]
    assert result["status"] == "solved"


def test_json_events_come_while_the_search_runs(spawn, write):
    write("endless.py", ENDLESS)
    first = json.loads(spawn("solve endless.py:up --trace --json").stdout.readline())
    assert (first["state"], first["frontier"]) == (0, [1])


def test_a_frontier_of_long_names_is_shortened(leaper):
    lines = leaper("solve scoi2005 --algorithm bfs --trace --max-nodes 3").out.splitlines()
    rows = [line.split() for line in lines if line.startswith("  expand")]
    assert [(len(row[5:-1]), row[-1]) for row in rows] == [(3, "...")] * 3
    assert rows[1][4] == rows[0][5]


def test_names_with_spaces_stay_apart_and_impossible_estimates_print(leaper, write):
    write(
        "pairs.py",
        "import leaper\n"
        "p = leaper.Problem((0, 0), goal=(1, 0), neighbors=lambda s: [(1, 0), (0, 1), (2, 2)],"
        " heuristic=lambda s: float('inf') if s == (2, 2) else 0)",
    )
    assert "(0, 0)  (1, 0); (0, 1)\n" in leaper("solve pairs.py:p --algorithm idastar --trace").out
    events = leaper("solve pairs.py:p --algorithm idastar --trace --json").objects[:-1]
    assert [each["h"] for each in events if each["kind"] == "cut"][-1] is None


def test_with_a_trace_the_picture_and_the_page_show_the_search_tree(leaper):
    ran = leaper("solve a1 d4 --algorithm greedy --trace --json --svg tree.svg --html tree.html")
    assert (ran.objects[1]["parent"], ran.objects[-1]["cost"]) == ([0, 0], 2)
    assert "g=1 h=1" in Path("tree.svg").read_text("utf-8")
    assert "f = h" in Path("tree.html").read_text("utf-8")


def test_the_table_has_the_f_by_which_the_search_ranks(leaper):
    words = "solve a1 h8 --heuristic manhattan --trace --algorithm"
    assert "expand  0  5  10  a1" in leaper(f"{words} astar --weight 2").out
    assert "expand  1  4  4  b3" in leaper(f"{words} greedy").out
