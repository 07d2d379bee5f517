"""Naming a problem, which every verb does in the same way."""

import tracemalloc

import pytest

from leaper import Board, Journey, Puzzle

import oracle

DOUBLING = """
from leaper import Problem
problem = Problem(1, goal=100, neighbors=lambda n: (n + 1, n * 2))
number = 7
"""
NAMED_MOVES = """
from decimal import Decimal
from enum import Enum
from leaper import Problem
way = Enum("Way", "UP")
moves = {(0, 0): [(way.UP, (0, 1), Decimal("0.5"))], (0, 1): [(("go", 2), (2, 1), 1)]}
problem = Problem((0, 0), goal=(2, 1), moves=moves.get)
"""


@pytest.mark.parametrize(
    ("words", "journey"),
    [
        ("A1 H8", Journey("a1", "h8")),
        ("0,0 1,1", Journey("a1", "b2")),
        ("a1 a4 --board 4X4", Journey("a1", "a4", board=Board(4, 4))),
        ("--piece zebra a1 h8", Journey("a1", "h8", piece="2,3")),
        ("a1 --piece 1,2+1,3 h8", Journey("a1", "h8", piece="1,2+1,3")),
    ],
)
def test_two_squares_are_a_journey(leaper, words, journey):
    assert leaper(f"solve {words} --json").object["cost"] == oracle.journey_cost(journey)


@pytest.mark.parametrize("words", ["-3,4 -1,-2", "-- -3,4 -1,-2"])
def test_negative_squares_need_no_dashes(leaper, words):
    moves = leaper(f"solve --json --board infinite {words}").object["moves"]
    assert (moves[0]["from"], moves[-1]["to"]) == ([-3, 4], [-1, -2])


def test_a_map_may_be_saved_on_windows(leaper, write):
    write("map.txt", "\ufeff\r\n. . . .\r\n. # . .\r\n. . . .\r\n. . . . \r\n")
    journey = Journey("a1", "d4", board=Board(4, 4, ["b3"]))
    assert leaper("solve a1 d4 --map map.txt --json").object["cost"] == oracle.journey_cost(journey)


@pytest.mark.parametrize(
    ("words", "puzzle"),
    [
        ("--start W../.../... --goal .../.../..W", Puzzle("W../.../...", ".../.../..W")),
        ("GUARINI --start .BW/B../.W.", Puzzle(".BW/B../.W.", "B.B/.../W.W")),
        ("guarini --goal W.B...W.B", Puzzle("W.W/.../B.B", "W.B/.../W.B")),
        ("guarini --start W........ --goal ........W", Puzzle("W../.../...", ".../.../..W")),
        ("guarini --piece wazir", Puzzle("W.W/.../B.B", "B.B/.../W.W", piece="wazir")),
        ("guarini --turns B,W,W", Puzzle("W.W/.../B.B", "B.B/.../W.W", turns="B,W,W")),
    ],
)
def test_flags_override_a_puzzle_or_define_one(leaper, words, puzzle):
    cost = oracle.puzzle_distances(puzzle).get(puzzle.start)
    assert leaper(f"solve {words} --json").object["cost"] == cost


def test_a_goal_is_enough_where_the_start_plays_no_part(leaper):
    total = len(oracle.puzzle_distances(Puzzle("W../.../...", "W../.../...")))
    assert leaper("census --goal W../.../... --json").object["total"] == total
    assert leaper("census guarini --goal W........ --json").object["total"] == total


def test_a_listed_puzzle_is_a_file_to_copy(leaper, write):
    write("mine.toml", leaper("list guarini").out)
    assert leaper("solve mine.toml --json").object["cost"] == 16  # Guarini's own answer.


def test_your_own_problem_can_use_dataclasses_and_its_neighbours(leaper, write):
    write("cli_steps.py", "STEPS = (2, 3)")
    write(
        "queue.py",
        """
from __future__ import annotations
import pickle
from dataclasses import dataclass
from cli_steps import STEPS
from leaper import Problem

@dataclass(frozen=True)
class At:
    n: int

start = pickle.loads(pickle.dumps(At(0)))
problem = Problem(start, goal=At(7), neighbors=lambda at: [At(at.n + s) for s in STEPS])
def h(at):
    assert isinstance(at, At)  # The file runs only once.
    return 0
if __name__ == "__main__":
    raise SystemExit(1)
""",
    )
    ran = leaper("solve queue.py:problem --algorithm astar --heuristic queue.py:h")
    assert ran.code == 0
    assert "3. At(n=7)" in ran.out


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("def (", "SyntaxError"),
        ("import sys; sys.exit(1)", "SystemExit"),
        ("raise EOFError", "EOFError"),
        ("import leaper\np = leaper.Problem(0, goal=1, neighbors=lambda n: [][n])", "IndexError"),
        (
            "import leaper\np = leaper.Problem(0, goal=1, neighbors=lambda n: int('x'))",
            "ValueError",
        ),
    ],
)
def test_an_exception_in_your_code_exits_4_with_its_traceback(leaper, write, source, shown):
    write("mine.py", source)
    ran = leaper("solve mine.py:p")
    assert (ran.code, ran.out) == (4, "")
    assert shown in ran.err
    assert 'mine.py", line' in ran.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve", "name a PROBLEM"),
        ("solve a1", "no goal"),
        ("solve a1 b2 c3", "expected two squares"),
        ("solve a1 i9", "i9 is off the 8x8 board"),
        ("solve a1 h8 --fast", "--fast"),
        ("solve -3,4 0,0 --board infinite -x", "-x"),
        ("solve a1 h8 --board 8", "expected a size such as 8x8"),
        ("solve a1 h8 --board 0x8", "--board: width is 0"),
        ("solve a1 h8 --piece=", "unknown piece"),
        ("solve a1 h8 --turns W,B", "--turns does not apply to a journey"),
        ("solve a1 h8 --start W", "--start does not apply to a journey"),
        ("solve a1 b3 --map map.txt --board 8x8", "--board does not apply"),
        ("solve a1 b3 --map map.txt", "map.txt, line 2: row has 2 cells, expected 3"),
        ("solve a1 b3 --map utf16.txt", "utf16.txt: not UTF-8"),
        ("solve a1 b3 --map missing.txt", "missing.txt: No such file"),
        ("solve guarini --board 4x3", "the board is 3x3, expected 4x3"),
        ("solve guarini --start W.W/.../B..", "the pieces differ"),
        ("solve --start W../.../...", "--goal is missing"),
        ("solve --goal W../.../...", "--start is missing"),
        ("solve guarani", "unknown puzzle 'guarani'"),
        ("solve mine.py", "expected FILE.py:NAME"),
        ("solve absent.py:problem", "absent.py: No such file"),
        ("solve mine.py:absent", "nothing is named 'absent'"),
        ("solve mine.py:number", "expected a leaper.Problem"),
        ("solve mine.py:problem --piece king", "--piece does not apply"),
        ("solve a1 h8 --heuristic mine.py:number", "expected a function"),
        ("solve a1 h8 --algorithm bfs --heuristic manhattan", "uses no heuristic"),
        ("solve a1 h8 --max-cost nan", "--max-cost"),
        ("solve a1 h8 --max-nodes 1.5", "expected a whole number"),
        ("solve a1 h8 --time-limit -1", "at least 0"),
        ("solve a1 h8 --memory-limit lots", "such as 2G"),
        ("solve a1 h8 --workers 0", "--workers"),
        ("solve --batch map.txt --count", "--count does not apply to --batch"),
        ("solve guarini --batch map.txt --start W.W/.../B.B", "--start does not apply"),
        ("solve a1 h8 --batch map.txt", "--batch takes a puzzle"),
        ("solve --batch - --map -", "cannot both read stdin"),
        ("solve --batch missing.txt", "missing.txt: No such file"),
        ("census guarini --out d.npy", "--out does not apply"),
        ("census 0,0 --board infinite", "max"),
        ("generate a1 h8 --cost 2", "takes a puzzle"),
        ("generate guarini", "--cost"),
        ("list guarani", "unknown puzzle"),
        ("jump", "No such command"),
    ],
)
def test_bad_input_exits_2_with_its_cause(leaper, write, words, cause):
    write("map.txt", "...\n..\n...\n")
    write("utf16.txt", "...\n".encode("utf-16"))
    write("mine.py", DOUBLING)
    ran = leaper(words)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert "Traceback" not in ran.err


def test_a_map_past_the_limit_is_refused_unread(leaper, tmp_path):
    with open(tmp_path / "huge.txt", "wb") as file:
        file.truncate(10**9)
    tracemalloc.start()
    try:
        ran = leaper("solve a1 b3 --map huge.txt")
        _, most_bytes_held = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes_held < 10**8
    assert ran.code == 2
    assert "past the limit of 10^8" in ran.err


@pytest.mark.parametrize("words", ["solve {}.toml", "solve a1 h8 --svg {}/a.svg", "list a {}"])
def test_control_characters_in_a_message_stay_text(leaper, words):
    ran = leaper(words.format("\x1b]0;title\x07"))
    assert ran.code == 2
    assert r"\x1b]0;title\x07" in ran.err
    assert "\x07" not in ran.err


def test_json_has_the_states_the_names_and_a_number_for_a_decimal(leaper, write):
    write("named.py", NAMED_MOVES)
    keys = leaper("solve named.py:problem --json").object
    assert (keys["cost"], keys["moves"]) == (1.5, ["Way.UP", ["go", 2]])
    assert keys["path"] == [[0, 0], [0, 1], [2, 1]]
