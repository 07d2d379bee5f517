"""The searches whose checkpoints are kept in `solver/released/`, as earlier releases wrote them.

`version-1` is from commit 1c9268c, and `version-2` from 51fd048, which wrote version 2 only for a
file with layers. This file imports only the public interface, so it runs under those releases. To
pin a new case, run it with the Python of that release, and it writes the files that are missing:

    python tests/released_cases.py VERSION

`answers.json` has each search's outcome, as that release found it without a checkpoint. Never
replace a checkpoint: it stands for one that a user has.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import networkx as nx

import leaper
from leaper import Board, Journey, Problem, Puzzle

RELEASED = Path(__file__).parent / "solver" / "released"


class Case(NamedTuple):
    """A problem, the options of its search, and after how many nodes that was stopped."""

    problem: Callable[[], object]
    options: dict
    nodes: int
    since: int = 1
    """The first version of the checkpoint whose release could state the problem."""


def doubling(n):
    return n + 1, 2 * n


def across(square):
    x, y = square
    if x < 150:
        yield x + 1, y
    if y < 150:
        yield x, y + 1


def to_the_corner(square):
    return (14 - square[0] - square[1]) // 3


def _built_in(name):
    return lambda: Puzzle.load(name)


def _eight():
    return Puzzle("867/254/3.1", "123/456/78.", piece="wazir")


def _tiles():
    return Puzzle(".721/4365", "1234/567.", piece="wazir")


def _guarini(**rules):
    return lambda: Puzzle("W.W/.../B.B", "B.B/.../W.W", **rules)


def _terrain():
    costs = [[1 + (x * x + 3 * y) % 7 for x in range(8)] for y in range(8)]
    return Journey("a1", "h8", board=Board.from_costs(costs), piece="wazir")


def _two_goals():
    return Puzzle("W.W/.../B.B", goals=["B.B/.../W.W", "B.W/.../B.W"])


def _linked():
    return Puzzle("AB./C..", "..C/.BA", links="a2-b2-c2>c1-b1-a1>a2 b1-b2")


def _blocks():
    return Puzzle("AAB./CDB./C...", "????/????/??AA", blocks=True)


def _cars():
    return Puzzle("..B.C/AAB.C/DD.EE/.F.../.F...", "?????/???AA/?????/?????/?????", piece="car")


def _pawn():
    return Puzzle("nn/r./.P", "??/??/Q?", piece="chess")


_BFS = {"algorithm": "bfs"}
_BIDIRECTIONAL = {"algorithm": "bidirectional"}
_DIJKSTRA = {"algorithm": "dijkstra"}
_IDASTAR = {"algorithm": "idastar", "heuristic": "distance"}
_TWO_ENDED = {"algorithm": "bidirectional-astar", "heuristic": "matching"}

BOUNDS = {
    "holes": Case(lambda: Journey("a1", "h8", board=Board(8, 8, ["b3"]), piece="horse"), _BFS, 30),
    "infinite": Case(lambda: Journey((0, 0), (9, -7), board=Board.infinite()), _BFS, 60),
    "rider": Case(lambda: Journey("a1", "h7", piece="nightrider"), _BFS, 10),
    "octile": Case(lambda: Journey("a1", "h5", piece="octile"), _DIJKSTRA, 20, since=2),
    "terrain": Case(_terrain, _DIJKSTRA, 30, since=2),
    "own-heuristic": Case(
        lambda: Journey("a1", "h8"), {"algorithm": "astar", "heuristic": to_the_corner}, 5
    ),
    "knights": Case(_guarini(), _BFS, 100),
    "turns": Case(_guarini(turns="W,B"), _BFS, 60),
    "plays": Case(_guarini(metric="plays"), _BFS, 100),
    "no-attack": Case(_built_in("bishops"), _BFS, 100),
    "own-pieces": Case(_guarini(pieces={"W": "wazir", "B": "rook"}), _BFS, 100),
    "open-goal": Case(_built_in("lodging-house"), _BFS, 30),
    "goals": Case(_two_goals, _BFS, 40, since=2),
    "links": Case(_linked, _BFS, 30, since=2),
    "blocks": Case(_blocks, _BFS, 15, since=2),
    "cars": Case(_cars, _BFS, 8, since=2),
    "pawns": Case(_pawn, _BFS, 8, since=2),
    "dict": Case(
        lambda: Problem.from_graph({n: {n + 1: 2, n + 2: 5} for n in range(40)}, 0, 40),
        _DIJKSTRA,
        12,
        since=2,
    ),
    "networkx": Case(lambda: Problem.from_graph(nx.path_graph(40), 0, 39), _DIJKSTRA, 12, since=2),
    "function": Case(lambda: Problem(1, goal=1000, neighbors=doubling), _BFS, 100, since=2),
}
"""Searches that keep only their bounds."""

SUBTREES = {
    "idastar": Case(_eight, _IDASTAR, 6000),
    "idastar-turns": Case(_guarini(turns="W,B"), _IDASTAR, 600),
}
"""Searches that keep IDA*'s unfinished subtrees."""

LAYERS = {
    "bfs": Case(_eight, _BFS, 4000, since=2),
    "bidirectional": Case(_built_in("seventh-guest"), _BIDIRECTIONAL, 4000, since=2),
    "jit": Case(
        lambda: Problem((0, 0), goal=(150, 150), neighbors=across, jit=True), _BFS, 5000, since=2
    ),
    "two-labels": Case(_built_in("six-by-six"), _TWO_ENDED, 5000, since=2),
    "mirrored": Case(_built_in("seven-by-seven"), _TWO_ENDED | {"max_cost": 80}, 4000, since=2),
    "many-labels": Case(
        lambda: Puzzle("ABCD/..../..../abcd", "abcd/..../..../ABCD"),
        {"algorithm": "bidirectional-astar", "heuristic": "distance"},
        4000,
        since=2,
    ),
}
"""Searches that keep their layers on disk."""

CENSUSES = {
    "census": Case(_tiles, {}, 1000, since=2),
    "census-turns": Case(_built_in("bishops"), {}, 100, since=2),
    "census-plays": Case(_guarini(metric="plays"), {}, 100, since=2),
    "census-blocks": Case(_blocks, {}, 40, since=2),
    "census-pawns": Case(_pawn, {}, 10, since=2),
    "census-cars": Case(_cars, {}, 20, since=2),
    "census-links": Case(_linked, {}, 30, since=2),
}
"""Censuses that keep their layers on disk."""

CASES = BOUNDS | SUBTREES | LAYERS | CENSUSES
ANSWERS = json.loads((RELEASED / "answers.json").read_text())


def outcome(name, **options):
    """A case's census or result, under its own options and these."""
    case = CASES[name]
    verb = leaper.census if name in CENSUSES else leaper.solve
    return verb(case.problem(), workers=1, **case.options, **options)


def answer(found):
    """What `answers.json` has of an outcome."""
    if isinstance(found, leaper.Census):
        return found.counts
    return found.cost if found else f"{found.status}, at least {found.lower_bound}"


def load_kernels(folder):
    """Once kernels are loaded, even a small search is compiled, and so keeps its layers."""
    leaper.census(_tiles(), max_nodes=1, disk=folder, checkpoint=Path(folder, "loading.json"))


def _write(version):
    folder = RELEASED / f"version-{version}"
    for name, case in CASES.items():
        if case.since > version:
            continue
        if name not in ANSWERS:
            ANSWERS[name] = answer(outcome(name))
        if (file := folder / f"{name}.json").exists():
            continue
        if name in LAYERS:
            with TemporaryDirectory() as scratch:
                load_kernels(scratch)
        disk = {"disk": folder / name} if name in LAYERS | CENSUSES else {}
        outcome(name, checkpoint=file, max_nodes=case.nodes, **disk)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(ANSWERS[name])}" for name in ANSWERS)
    (RELEASED / "answers.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    _write(int(sys.argv[1]))
