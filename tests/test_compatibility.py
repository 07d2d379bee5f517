"""What version 0.1 offered keeps working: its puzzle files, calls, flags and JSON keys."""

import dataclasses
import inspect
import json
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import leaper
from leaper import Board, Journey, Problem, Puzzle, solve
from leaper.cli import main

SIGNATURES = {
    "Board": "width height holes",
    "Journey": "start goal * board piece",
    "Problem": "start * goal is_goal neighbors edges heuristic reversible predecessors jit",
    "Puzzle": "start goal * piece turns name",
    "audit": "problem heuristic",
    "census": "problem",
    "compare": "problem * heuristic",
    "count_solutions": "problem * algorithm heuristic",
    "distances": "* journey",
    "generate": "puzzle * cost count seed",
    "solutions": "problem * algorithm heuristic",
    "solve": "problem * algorithm heuristic",
    "solve_many": "problems * executor",
}
ATTRIBUTES = {
    "Audit": "admissible consistent checked max_excess overestimate inconsistency",
    "Board": "width height infinite parse from_mask holes index",
    "Census": "counts total complete farthest",
    "Comparison": "results",
    "Journey": "start goal board piece",
    "Problem": "start goal is_goal neighbors edges heuristic reversible predecessors jit",
    "Progress": "expanded lower_bound seconds",
    "Puzzle": "start goal board piece turns name load cells",
    "Result": (
        "status cost lower_bound path moves reason algorithm heuristic compiled expanded"
        " generated peak_stored seconds"
    ),
    "Status": "SOLVED UNSOLVABLE TOO_FAR STOPPED",
}
PUZZLE = "--board --piece --start --goal --turns"
PROBLEM = f"{PUZZLE} --map"
LIMITS = "--max-nodes --time-limit --memory-limit --workers"
FLAGS = {
    "solve": (
        f"{PROBLEM} --algorithm --heuristic --max-cost {LIMITS} --count --all --trace --json"
        " --svg --html --batch --scheduler"
    ),
    "census": f"{PROBLEM} --max-cost {LIMITS} --json --out --html",
    "generate": f"{PUZZLE} --cost --count --seed {LIMITS}",
    "compare": f"{PROBLEM} --heuristic --max-cost {LIMITS} --json --html",
    "audit": f"{PROBLEM} --heuristic --max-cost {LIMITS} --json",
    "judge": "--algorithm",
    "stress": "--cases --time-limit --seed",
    "testset": "--seed",
    "list": "",
    "cache": "",
}
RESULT_KEYS = (
    "status cost lower_bound moves reason algorithm heuristic compiled expanded generated"
    " peak_stored seconds"
)
JSON_KEYS = {
    "solve guarini": RESULT_KEYS,
    "solve guarini --count": f"{RESULT_KEYS} solutions",
    "compare a1 b3": RESULT_KEYS,
    "census guarini": "counts total complete farthest",
    "audit guarini": "admissible consistent checked max_excess overestimate inconsistency",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_keep_their_names_and_places(name):
    positional, _, keywords = (part.split() for part in SIGNATURES[name].partition("*"))
    now = inspect.signature(getattr(leaper, name)).parameters
    assert list(now)[: len(positional)] == positional
    assert all(now[each].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD for each in positional)
    assert set(keywords) <= set(now) or any(p.kind is p.VAR_KEYWORD for p in now.values())


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_classes_keep_their_attributes(name):
    cls = getattr(leaper, name)
    fields = (
        [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    )
    assert set(ATTRIBUTES[name].split()) <= {*dir(cls), *fields}


@pytest.mark.parametrize("verb", FLAGS)
def test_verbs_keep_their_flags(verb):
    command = main.get_command(click.Context(main), verb)
    assert set(FLAGS[verb].split()) <= {flag for each in command.params for flag in each.opts}


@pytest.mark.parametrize("words", JSON_KEYS)
def test_json_keeps_its_keys(words):
    first = CliRunner().invoke(main, [*words.split(), "--json"]).stdout.splitlines()[0]
    assert set(JSON_KEYS[words].split()) <= set(json.loads(first))


def test_calls_give_what_they_gave():
    limits = {"max_cost": 20, "max_nodes": 10**5, "time_limit": 60, "memory_limit": 2**30}
    result = solve(Journey("a1", (1, 2), board=Board(3, 3, ["b2"]), piece=(1, 2)), **limits)
    assert (result.status, result.cost, result.path) == ("solved", 1, [(0, 0), (1, 2)])
    assert result.moves == [{"piece": "1,2", "from": (0, 0), "to": (1, 2)}]
    puzzle = Puzzle("A../.../...", ".../..A/...", turns=["A"], name="One")
    result = solve(puzzle, algorithm="astar", heuristic=lambda state: 0, workers=1, progress=print)
    assert result.path == [tuple("A........"), tuple(".....A...")]
    assert result.moves == [{"piece": "A", "from": (0, 2), "to": (2, 1)}]
    assert repr(puzzle) == "Puzzle('A../.../...', '.../..A/...', piece='knight', turns=('A',))"
    assert solve(Problem(1, goal=10, neighbors=lambda n: (n + 1, 2 * n))).path == [1, 2, 4, 5, 10]
    assert leaper.distances(Journey("a1"))[0, 7] == leaper.distances(Journey("h8"))[7, 0]
    assert issubclass(leaper.InputError, ValueError)
    assert leaper.Stopped("time").reason == "time"


@pytest.mark.parametrize(
    ("name", "cost"),
    [("guarini", 16), ("six-knights", 16), ("eleventh-hour", 40), ("scoi2005", 7)],
)
def test_built_in_puzzles_cost_what_they_cost(name, cost):
    assert solve(Puzzle.load(name)).cost == cost


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("start", "goal", "more", "cost"),
    [
        ("?.W/.../B.B", "B.B/.../?.W", "", None),  # A `?` is a label, so the order is wrong.
        ("?.?/.../B.B", "B.B/.../?.?", "", 16),
        ("WWWW.BBBB", "BBBB.WWWW", 'piece = "wazir+dabbaba"', 24),
        ("W.W/.../B.B", "B.B/.../W.W", 'turns = "W,B"\nNAME = "Turns"', 16),
        ("0.0/.../1.1", "1*1/___/0*0", "", 16),
        ("-.-/.../x.x", "x.x/.../-.-", "", 16),
        ("4 1 3 0 2 6 7 5 8", "1,2,3/4,5,6/7,8,_", 'piece = "0,1"', 5),
        ("K..", "..K", 'piece = "king"', 2),
        ("R../...", ".../..R", "", 1),
    ],
)
def test_puzzle_files_mean_what_they_meant(tmp_path, start, goal, more, cost):
    (path := tmp_path / "mine.toml").write_text(f'start = "{start}"\ngoal = "{goal}"\n{more}')
    assert solve(Puzzle.load(path)).cost == cost


def test_a_full_board_that_is_meant_is_unsolvable():
    result = solve(Puzzle("AB/CD", "BA/CD", piece="wazir", empty="."))
    assert (result.status, result.proof) == ("unsolvable", "no-move")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("eight", 31),
        ("eleventh-hour", 40),
        ("fifteen", 15),
        ("guarini", 16),
        ("scoi2005", 7),
        ("six-knights", 16),
    ],
)
def test_the_puzzle_files_of_the_first_release_open(name, cost):
    """The files are those of commit 2cb32f6."""
    file = Path(__file__).parent / "solver" / "released" / "puzzle-files" / f"{name}.toml"
    assert solve(Puzzle.load(file)).cost == cost
