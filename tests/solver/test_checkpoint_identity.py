"""A checkpoint's bounds never serve a changed problem, nor a search with another heuristic."""

import importlib
import json
import random
import shutil
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

import networkx as nx
import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, solve

# Each source defines `step()`, the longest step, from VALUE in another way.
WAYS = {
    "global": "STEP = VALUE\ndef step(): return STEP",
    "class attribute": "class Rules: STEP = VALUE\ndef step(): return Rules.STEP",
    "inherited method": "class A:\n def f(self): return VALUE\nclass B(A): pass\nstep = B().f",
    "base class": "class A:\n def f(s): return VALUE\nclass B(A): pass\nstep = lambda: B().f()",
    "static method": "class A:\n @staticmethod\n def f(): return VALUE\nstep = lambda: A.f()",
    "class method": "class A:\n @classmethod\n def f(c): return VALUE\nstep = lambda: A.f()",
    "property": "class A:\n @property\n def p(self): return VALUE\na = A()\nstep = lambda: a.p",
    "metaclass": "class M(type): S = VALUE\nclass A(metaclass=M): pass\nstep = lambda: A.S",
    "slots": "class A: __slots__ = 's',\na = A()\na.s = VALUE\nstep = lambda: a.s",
    "dataclass": "@dataclasses.dataclass\nclass A: s: int = VALUE\nstep = lambda: A().s",
    "named tuple": "class A(typing.NamedTuple): s: int = VALUE\nstep = lambda: A().s",
    "enum": "class E(enum.Enum): S = VALUE\nstep = lambda: E.S.value",
    "function attribute": "def step(): return step.size\nstep.size = VALUE",
    "keyword default": "def step(*, size=VALUE): return size",
    "cached": "@functools.cache\ndef size(): return VALUE\nstep = lambda: size.__wrapped__()",
    "partial": "step = functools.partial(max, 0, VALUE)",
    "decorator's argument": (
        "def plus(k): return lambda f: functools.wraps(f)(lambda: f() + k)\n"
        "@plus(VALUE)\ndef step(): return 0"
    ),
    "submodule": "import pkg.cfg\npkg.cfg.STEP = VALUE\nstep = lambda: pkg.cfg.STEP",
    "inner import": "import pkg.cfg as c\nc.STEP = VALUE\ndef step():\n from pkg import cfg\n return cfg.STEP",  # noqa: E501
    "module by getattr": "import pkg.cfg as c\nc.STEP = VALUE\nstep = lambda: getattr(c, 'STEP')",
    "module passed on": "import pkg.cfg as c\nc.STEP = VALUE\nf = lambda m: m.STEP\nstep = lambda: f(c)",  # noqa: E501
    "standard name": "import colorsys as c\nc.STEP = VALUE\nstep = lambda: c.STEP",
    "globals()": "STEP = VALUE\nstep = lambda: globals()['STEP']",
    "environ": "os.environ['LONGEST'] = 'VALUE'\nstep = lambda: int(os.environ['LONGEST'])",
    "getenv": "from os import getenv\nos.environ['LONGEST'] = 'VALUE'\nstep = lambda: int(getenv('LONGEST'))",  # noqa: E501
}
FROM_A_FILE = "Path('step').write_text('VALUE')\nstep = lambda: int(Path('step').read_text())"
PREAMBLE = "import dataclasses, enum, functools, os, typing\nfrom pathlib import Path\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    """A checkpoint's path, in a folder that has the user's own modules."""
    (tmp_path / "pkg").mkdir()
    for name in "pkg/__init__.py", "pkg/cfg.py", "colorsys.py":
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("LONGEST", "")
    importlib.import_module("colorsys")
    for name in "pkg", "pkg.cfg", "colorsys":
        monkeypatch.setitem(sys.modules, name, None)
        del sys.modules[name]
    return tmp_path / "work.json"


def counting(source, value, free, goal):
    """From 0 by steps of 1 as far as `free`, and then by steps of up to `value`."""
    scope = {"__name__": "script"}
    exec(PREAMBLE + source.replace("VALUE", str(value)), scope)
    step = scope["step"]

    def neighbors(n):
        return range(n + 1, min(n + (1 if n < free else step()), goal) + 1)

    return Problem(0, goal=goal, neighbors=neighbors)


@pytest.mark.parametrize("way", [*WAYS, "file"])
def test_a_changed_problem_is_refused_and_an_unchanged_one_is_resumed(file, way):
    seeded = random.Random(way)
    # Past 2,000 states only the digest of the code can tell, and only behaviour tells of a file.
    for free in (0, 40) if way == "file" else (seeded.randrange(5), 2100):
        file.unlink(missing_ok=True)
        before, after = seeded.sample(range(4), 2)
        make = partial(counting, WAYS.get(way, FROM_A_FILE), free=free, goal=free + 12)
        with warnings.catch_warnings(action="error"):
            first = solve(make(before), checkpoint=file)
            again = solve(make(before), checkpoint=file)
        assert first.cost == (free + ceil(12 / before) if before else None)
        assert (again.status, again.cost, again.expanded) == (first.status, first.cost, 0)
        with pytest.raises(InputError, match="what they read have changed"):
            solve(make(after), checkpoint=file)


def test_an_object_that_cannot_be_compared_counts_as_changed(file):
    source = "sizes = (VALUE for _ in iter(int, 1))\nstep = lambda: next(sizes)"
    with pytest.warns(UserWarning, match="type generator"):
        assert solve(counting(source, 1, 2100, 2112), checkpoint=file).cost == 2112
    with pytest.warns(UserWarning, match="type generator"):
        assert solve(counting(source, 3, 2100, 2112), checkpoint=file).cost == 2104


ARCS = {0: [(2, 9), (1, 1)], 1: [(2, 1)], 2: []}
TOO_HIGH = {0: 0, 1: 50, 2: 0}


@pytest.mark.parametrize("heuristic", [TOO_HIGH.get, partial(dict.get, TOO_HIGH)])
@pytest.mark.parametrize("then", [{"algorithm": "dijkstra"}, {"heuristic": {0: 0, 1: 1, 2: 0}.get}])
def test_a_bound_that_rests_on_a_heuristic_serves_no_other(file, heuristic, then):
    problem = Problem(0, goal=2, edges=ARCS.get)
    assert solve(problem, heuristic=heuristic, checkpoint=file, confirm=False).cost == 9
    assert solve(problem, heuristic=heuristic, checkpoint=file, confirm=False).expanded == 0
    with pytest.warns(UserWarning, match="rests on a heuristic"):
        assert solve(problem, checkpoint=file, **then).cost == 2


def test_nor_does_it_serve_a_search_that_ignores_the_problems_own(file):
    problem = Problem(0, goal=2, edges=ARCS.get, heuristic=lambda n: TOO_HIGH[n])
    assert solve(problem, checkpoint=file, confirm=False).cost == 9
    with pytest.warns(UserWarning, match="rests on a heuristic"):
        assert solve(problem, algorithm="dijkstra", checkpoint=file).cost == 2


def test_the_same_holds_on_a_journey(file):
    journey = Journey("a1", "c1", piece="wazir")
    avoiding_b1 = partial(lambda extra, square: extra * (square == (1, 0)), 50)
    assert solve(journey, heuristic=avoiding_b1, checkpoint=file, confirm=False).cost == 4
    with pytest.warns(UserWarning, match="rests on a heuristic"):
        assert solve(journey, checkpoint=file).cost == 2


def test_a_field_that_is_added_to_a_problem_counts_without_being_listed(file):
    @dataclass(frozen=True, init=False)
    class Tolled(Journey):
        toll: int = 0

    plain, tolled = Tolled("a1", "h8"), Tolled("a1", "h8")
    vars(tolled)["toll"] = 2
    solve(Journey("a1", "h8"), checkpoint=file)
    assert solve(plain, checkpoint=file).cost == 6
    with pytest.raises(InputError, match="another problem's"):
        solve(tolled, checkpoint=file)


def test_other_costs_make_another_journey(file):
    solve(Journey("a1", "b1", board=Board(2, 1), piece="wazir"), checkpoint=file)
    with pytest.raises(InputError, match="another problem's"):
        solve(Journey("a1", "b1", board=Board.from_costs([[1, 2]]), piece="wazir"), checkpoint=file)


def doubling(n):
    return n + 1, 2 * n


RELEASED = Path(__file__).with_name("released")
PROBLEMS = {
    "puzzle": lambda: Puzzle.load(RELEASED / "puzzle.toml"),
    "journey": lambda: Journey("a1", "h8", board=Board(8, 8, ["b3"]), piece="horse"),
    "dict": lambda: Problem.from_graph({n: {n + 1: 2, n + 2: 5} for n in range(40)}, 0, 40),
    "networkx": lambda: Problem.from_graph(nx.path_graph(40), 0, 39),
    "function": lambda: Problem(1, goal=1000, neighbors=doubling),
}


@pytest.mark.parametrize(
    ("name", "cost"),
    [("puzzle", 16), ("journey", 6), ("dict", 80), ("networkx", 39), ("function", 14)],
)
def test_a_checkpoint_from_an_earlier_leaper_keeps_its_bound(file, name, cost):
    """The files are those of `solve(problem, algorithm="astar", max_nodes=12)` at 1c9268c."""
    if name == "function" and sys.version_info[:2] != (3, 11):
        pytest.skip("another Python has other code")
    shutil.copy(RELEASED / f"{name}.json", file)
    bound = json.loads(file.read_text())["work"]["lower_bound"]
    resumed = solve(PROBLEMS[name](), algorithm="dijkstra", checkpoint=file, max_nodes=0)
    assert resumed.lower_bound == bound > 1
    assert solve(PROBLEMS[name](), checkpoint=file).cost == cost


def test_threads_may_share_one_file(file):
    def cost(_):
        return solve(Problem(1, goal=100, neighbors=doubling), checkpoint=file).cost

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(cost, range(12))) == [8] * 12
    assert not list(file.parent.glob("*.part"))


def test_a_folder_that_is_removed_costs_a_warning_and_not_the_result(file):
    folder = file.with_name("results")
    folder.mkdir()

    def neighbors(n):
        if n == 2100 and folder.exists():
            folder.joinpath("work.json").unlink()
            folder.rmdir()
        return [n + 1]

    with pytest.warns(UserWarning, match="cannot write"):
        result = solve(Problem(0, goal=2200, neighbors=neighbors), checkpoint=folder / "work.json")
    assert result.cost == 2200


@pytest.mark.parametrize("path", ["pkg/cfg.py/work.json", "no/work.json", "pkg", "x" * 300, "a\0b"])
def test_a_path_that_cannot_be_a_checkpoint_is_an_input_error(file, path):
    with pytest.raises(InputError, match=r"cannot write|expected a file"):
        solve(Journey("a1", "h8"), checkpoint=path)
