"""`leaper generate` and `leaper check` as a designer runs them."""

import re
import shlex
from pathlib import Path

import pytest

JUGS = """
from leaper import Problem

def pour(state):
    a, b = state
    moved = min(a, 5 - b)
    return [("fill", (3, b)), ("empty big", (a, 0)), ("pour", (a - moved, b + moved))]

named = Problem((0, 0), is_goal=lambda state: state[1] == 4, moves=pour)
doubling = Problem(1, goal=10, neighbors=lambda n: (n + 1, n * 2))
"""


@pytest.mark.parametrize(
    "problem",
    [
        "--start W../.../..B --goal ..B/.../W.. --turns W,B",
        "four-frogs",
        "lodging-house",
        "eight --start 413/.26/758",
        "guarini --start B.B/.../W.W",
        "a1 h8",
        "-3,4 10,0 --board infinite",
        "jugs.py:named",
        "jugs.py:doubling",
    ],
)
def test_check_reads_whatever_solve_prints(leaper, write, problem):
    write("jugs.py", JUGS)
    report = leaper(f"solve {problem} --count --trace").out
    line = leaper(f"solve {problem} --all").out.splitlines()[-1]
    for text in report, line, leaper(f"solve {problem} --json").out:
        write("moves.txt", "\ufeff" + text.replace("\n", "\r\n"))
        for moves in text, "moves.txt":
            ran = leaper(f"check {problem} --moves", moves)
            assert (ran.code, ran.out.splitlines()[-1]) == (0, "That is optimal."), ran


def test_the_report_shows_the_position_the_illegal_move_the_waste_and_a_hint(leaper):
    ran = leaper("check --start A.B --goal ?AB --piece wazir --moves", "c1-b1 a1-b1")
    assert ran.code == 1
    assert ran.out.splitlines()[2:] == [
        *("  After 1 move:", "  1  A B .", "     a b c", ""),
        "Move 2 is illegal: b1 is not empty.",
        "The optimum is 1 move.",
        "Move 1 is the first that was wasted; a1-b1 was optimal there.",
        "Hint: b1-c1. The shortest way on from here takes 2 moves.",
    ]


def test_json_has_the_fields_of_a_check(leaper):
    ran = leaper("check a1 c1 --json --moves a1-b3")
    assert ran.code == 1
    assert ran.object == {
        "legal": True,
        "solved": False,
        "cost": 1,
        "optimal_cost": 2,
        "first_illegal": None,
        "first_wasted": None,
        "assumes": [],
        "hint": {"piece": "knight", "from": [1, 2], "to": [2, 0]},
    }


def test_at_a_limit_the_legality_is_still_reported(leaper):
    ran = leaper("check guarini --max-nodes 2 --moves a1-b3")
    assert (ran.code, ran.out.splitlines()[-1]) == (3, "Legal, but not solved.")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check guarini --moves a1-b3,c1", "--moves, line 1: found 'c1' at column 7"),
        ("check guarini --moves bad.txt", "bad.txt, line 2: found 'a3 to b1'"),
        ("check guarini --moves missing.txt", "missing.txt: No such file"),
        ("check guarini", "--moves"),
        ("generate guarini --cost 3-x", "expected a number, or a range such as 20-30"),
        ("generate guarini --cost 9-3", "expected the least first"),
        ("generate guarini --cost 17-99", "no position is 17 to 99 moves from the goal"),
    ],
)
def test_bad_input_exits_2(leaper, write, words, message):
    write("bad.txt", "a1-b3\na3 to b1\n")
    ran = leaper(words)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("flags", ["", "--unique --distinct"])
def test_generated_json_agrees_with_the_lines_and_with_solve(leaper, flags):
    command = f"generate lodging-house --cost 9-17 --count 5 --seed 1 {flags}"
    levels = leaper(f"{command} --json").objects
    assert [level["start"] for level in levels] == leaper(command).out.split()
    for level in levels:
        solved = leaper("solve lodging-house --count --json --start", level["start"]).object
        assert level == {key: solved.get(key, level[key]) for key in ("start", "cost", "solutions")}


def test_the_manual_shows_real_output(leaper, write):
    page = (Path(__file__).parents[2] / "docs/designing-puzzles.md").read_text("utf-8")
    write("courtyard.toml", re.search(r"(?s)```toml\n(.*?)```", page)[1])
    examples = re.findall(r"(?s)```console\n\$ leaper (.*?)\n(.*?)```", page)
    assert len(examples) == page.count("$ leaper") > 0
    for command, shown in examples:
        ran = leaper("", *shlex.split(command))
        parts = map(re.escape, re.split(r"(?m)^\.\.\.\n", shown))
        assert re.fullmatch("(?:.*\n)+".join(parts), ran.out + ran.err), ran
    assert leaper(re.search(r"`leaper (play .*?)`", page)[1]).code == 0
