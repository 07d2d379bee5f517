"""`census`, `generate`, `compare`, `audit`, `list` and `cache`."""

from collections import Counter
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

from leaper import Puzzle
from leaper.cli import VERBS

import oracle

GUARINI = oracle.puzzle_distances(Puzzle.load("guarini"))
DETOUR = """
from leaper import Problem
graph = {"s": [("a", 1), ("t", 5)], "a": [("t", 1)], "t": []}
problem = Problem("s", goal="t", edges=graph.get)
def high(state): return 9 if state == "a" else 0
def endless(state): return float("inf") if state == "a" else 0
def uneven(state): return 2 if state == "s" else 0
"""


def histogram(distances):
    return [count for _, count in sorted(Counter(distances.values()).items())]


def test_a_puzzles_census_counts_from_the_goal(leaper):
    found = leaper("census guarini --json").object
    farthest = found.pop("farthest")
    assert found.pop("reachable_only") is False
    assert found == {"counts": histogram(GUARINI), "total": len(GUARINI), "complete": True}
    assert {GUARINI[tuple(board.replace("/", ""))] for board in farthest} == {max(GUARINI.values())}


def test_a_journeys_census_saves_its_field_and_page(leaper):
    known = oracle.square_distances((0, 0), 4, 3)
    ran = leaper("census a1 --board 4x3 --json --out field --html page.html")
    assert ran.object["counts"] == histogram(known)
    assert np.load("field").tolist() == [[known[x, y] for x in range(4)] for y in (2, 1, 0)]
    assert "</html>" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("limit", "code", "said"),
    [("--max-cost 2", 0, "Cut at --max-cost"), ("--max-nodes 20", 3, "Stopped at the node limit")],
)
def test_a_census_exits_3_only_when_a_limit_stops_it(leaper, limit, code, said):
    ran = leaper(f"census guarini {limit}")
    assert ran.code == code
    assert said in ran.out
    assert leaper(f"census guarini {limit} --json").object["complete"] is False


def test_states_of_any_type_are_json(leaper, write):
    write(
        "odd.py",
        """
from leaper import Problem
far = (frozenset({2, 1}), float("inf"), b"x", None)
problem = Problem(0, goal=far, neighbors=lambda state: [far])
""",
    )
    assert leaper("census odd.py:problem --json").object["farthest"] == [
        [[1, 2], None, "b'x'", None]
    ]


def test_generated_starts_are_distinct_repeatable_and_at_the_cost(leaper):
    words = "generate guarini --cost 8 --count 5 --seed 3"
    starts = leaper(words).out.split()
    assert [GUARINI[tuple(start.replace("/", ""))] for start in set(starts)] == [8] * 5
    assert leaper(words).out.split() == starts


def test_generate_exits_3_at_a_limit(leaper):
    ran = leaper("generate eight --cost 20 --max-nodes 5")
    assert ran == (3, "", "leaper: stopped at the node limit\n")


def test_compare_gives_a_result_a_line(leaper):
    ran = leaper("compare a1 h8 --json --html page.html")
    searches = {"bfs", "bidirectional", "astar", "bidirectional-astar", "idastar", "beam"}
    assert {row["algorithm"] for row in ran.objects} == searches | {"dfs", "greedy"}
    assert {row["cost"] for row in ran.objects if row["reason"] != "found"} == {6}
    assert "</html>" in Path("page.html").read_text("utf-8")
    assert "audit" not in leaper("compare a1 h8").out


def test_compare_flags_a_disagreement_and_points_to_audit(leaper, write):
    write("detour.py", DETOUR)
    words = "compare detour.py:problem --heuristic detour.py:high"
    ran = leaper(words)
    flagged = [line.split()[:3] for line in ran.out.splitlines() if line.endswith("!")]
    wrong = [["astar", "high", "5"], ["astar", "w=2", "high"], ["idastar", "high", "5"]]
    assert (ran.code, flagged) == (0, wrong)
    assert "audit" in ran.out
    assert "audit" in leaper(words, "--json").err


def test_solve_confirms_a_verdict_or_says_what_it_assumes(leaper, write):
    write("detour.py", DETOUR)
    words = "solve detour.py:problem --heuristic detour.py:high"
    ran = leaper(words, "--json")
    assert (ran.object["cost"], ran.object["assumes"]) == (2, [])
    assert "it gives 9 for 'a'" in ran.err
    ran = leaper(words, "--json", "--no-confirm")
    assert (ran.object["cost"], ran.object["assumes"], ran.err) == (5, ["heuristic"], "")
    assert "assuming that your heuristic never" in leaper(words, "--no-confirm").out
    assert "Solved at cost 2" in leaper(words, "--trace").out


def test_a_batch_says_how_many_answers_are_unconfirmed(leaper, write):
    write("zero.py", "def h(square):\n    return 0\n")
    write("lines.txt", "a1 h8\na1 b3\n")
    words = "solve --batch lines.txt --heuristic zero.py:h"
    ran = leaper(words, "--no-confirm")
    assert ran.out.split() == ["6", "1"]
    assert "2 of the 2 answers hold only assuming that your heuristic" in ran.err


def test_audit_exits_1_with_the_counterexample(leaper, write):
    write("detour.py", DETOUR)
    ran = leaper("audit detour.py:problem --heuristic detour.py:high --json")
    assert ran.code == 1
    assert ran.object == {
        "admissible": False,
        "consistent": False,
        "checked": 3,
        "max_excess": 8,
        "overestimate": {"state": "a", "estimate": 9, "distance": 1},
        "inconsistency": {"state": "a", "next": "t", "estimate": 9, "next_estimate": 0, "cost": 1},
        "assumes": [],
        "mean_ratio": 4.5,
        "negative": None,
        "nonzero_goal": None,
    }


def test_audit_and_compare_take_several_heuristics(leaper, write):
    write(
        "detour.py", DETOUR + "\ntable = {'s': 2, 'a': 1, 't': 0}\nboth = {'A': high, 'B': table}"
    )
    flags = "detour.py:problem --heuristic detour.py:table --heuristic detour.py:high"
    ran = leaper(f"audit {flags} --json")
    found = [(each["heuristic"], each["admissible"], each["mean_ratio"]) for each in ran.objects]
    assert (ran.code, found) == (1, [("detour.py:table", True, 1), ("detour.py:high", False, 4.5)])
    summary = leaper("audit detour.py:problem --heuristic detour.py:both").out.splitlines()[-2:]
    assert [line.split() for line in summary] == [
        ["A", "no", "no", "4.50"],
        ["B", "yes", "yes", "1.00"],
    ]
    rows = leaper(f"compare {flags} --json").objects
    assert [row["heuristic"] for row in rows if row["algorithm"] == "greedy"] == ["table", "high"]


def test_an_infinite_estimate_is_null_in_json_and_inf_in_text(leaper, write):
    write("detour.py", DETOUR)
    words = "audit detour.py:problem --heuristic detour.py:endless"
    assert leaper(words, "--json").object["overestimate"]["estimate"] is None
    assert "it estimates inf at distance 1" in leaper(words).out


def test_audit_exits_0_unless_it_overestimates(leaper, write):
    write("detour.py", DETOUR)
    uneven = leaper("audit detour.py:problem --heuristic detour.py:uneven --json")
    assert (uneven.code, uneven.object["admissible"], uneven.object["consistent"]) == (
        0,
        True,
        False,
    )
    partial = leaper("audit eight --heuristic misplaced --max-nodes 50")
    assert partial.code == 0
    assert "undecided" in partial.out


def test_list_names_what_is_built_in(leaper):
    words = leaper("list").out.replace(",", " ").split()
    assert {"seventh-guest", "zebra", "idastar", "open-board", "patterns", "uva439"} <= set(words)


def test_cache_lists_and_clears_only_its_tables(leaper, cache_folder):
    assert leaper("solve eight --algorithm table").code == 0
    (cache_folder / "notes.txt").write_text("mine")
    listed = leaper("cache list").out
    assert listed.startswith("1 table ")
    assert str(cache_folder) in listed
    assert leaper("cache clear").out.startswith("Removed 1 table ")
    assert leaper("cache list").out.startswith("0 tables ")
    assert (cache_folder / "notes.txt").exists()


def test_the_version_is_the_packages(leaper):
    assert leaper("--version") == (0, f"leaper {version('leaper')}\n", "")


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_has_help(leaper, verb):
    assert f"  {verb} " in leaper("--help").out
    assert leaper(f"{verb} --help").out.startswith(f"Usage: leaper {verb}")
