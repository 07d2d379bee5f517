"""The compiled searches on SCOI2005."""

import json
import os
from functools import partial
from unittest.mock import patch

from benchmarks import inputs
from benchmarks.inputs import FARTHEST, SCOI2005, THIRTY_MOVES, judge_input, lines, positions
from benchmarks.report import agree, alone, faster, under
from benchmarks.workshop import AVX2, in_tier, instruction_set, quickest
from leaper import Puzzle, solve

_TARGETS = {"AVX-512": 6, "AVX2": 1.8}


def idastar(shop):
    """IDA* on one core, as users run it and on the very tree that the same search in C++ has."""
    yield _four_positions(shop, instruction_set())
    if shop.alone:
        return
    file = shop.file("thirty.in", judge_input(list(THIRTY_MOVES)))
    theirs = shop.run(shop.baseline("knights_ida"), 28, stdin=file, runs=2)
    agree("the baseline's answers", theirs.output.split(), ["-1"] * len(THIRTY_MOVES))
    runs = [min(_same_tree(board, 28) for _ in range(2)) for board in THIRTY_MOVES]
    ours, generated = map(sum, zip(*runs, strict=True))
    agree("nodes generated", generated, int(theirs.errors))
    work = "`idastar`, `misplaced`, one worker, the same tree on four positions"
    work, target = f"{work}, {instruction_set()} (search time)", _TARGETS.get(instruction_set(), 1)
    yield faster(work, ours, "`knights_ida.cpp`, built for this processor", theirs.seconds, target)


def idastar_avx2(shop):
    """The same positions with the kernels compiled for AVX2."""
    if instruction_set() in _TARGETS:
        yield _four_positions(shop, "compiled for AVX2", AVX2)


def _four_positions(shop, instructions, env=None):
    command = "solve", "scoi2005", "--algorithm", "idastar", "--heuristic", "misplaced", "--json"
    command += "--max-cost", 28, "--workers", 1, "--batch", shop.file("thirty", lines(THIRTY_MOVES))
    results = list(map(json.loads, shop.leaper(*command, runs=2, env=env).output.splitlines()))
    agree("lower bounds", [result["lower_bound"] for result in results], [30] * 4)
    work = f"`idastar`, `misplaced`, one worker, four positions, {instructions} (search time)"
    return alone(work, sum(result["seconds"] for result in results))


def bidirectional(shop):
    """The farthest position by bidirectional search, against a C++ census."""
    command = ("solve", "scoi2005", "--start", FARTHEST, "--algorithm", "bidirectional", "--json")
    ours = shop.leaper(*command, runs=2, empty_cache=True)
    agree("cost", ours.json["cost"], len(shop.census.output.splitlines()) - 1)
    work = "`bidirectional` on a 39-move position (whole process)"
    yield faster(work, ours.seconds, "`knights_census.cpp`", shop.census.seconds, 1)
    yield under("The same, peak memory", ours.megabytes, 1000, "MB")


def tiers(shop):
    """Compiled BFS and A* against the plain tier."""
    for algorithm, heuristic, cost in (("bfs", "none", 16), ("astar", "misplaced", 25)):
        compiled = in_tier("compiled", algorithm, heuristic)
        puzzle = next(p for p in positions(cost, 20) if compiled.solve(p).peak_stored >= 10**6)
        ours = quickest(compiled.solve, puzzle, runs=3)
        plain = quickest(in_tier("plain", algorithm, heuristic).solve, puzzle, runs=1)
        agree("costs", (ours.cost, plain.cost), (cost, cost))
        work = f"Compiled `{algorithm}` on {ours.peak_stored:,} states (search time)"
        yield faster(work, ours.seconds, "The plain tier", plain.seconds, 10)


def workers(shop):
    """One IDA* search on two workers against one."""
    cases = (
        ("exhausting bound 32", inputs.THIRTY_FOUR_MOVES, 32, None),
        ("solving a 33-move position", inputs.THIRTY_THREE_MOVES, None, 33),
    )
    for what, board, max_cost, cost in cases:
        one, two = (_idastar(board, workers=n, max_cost=max_cost) for n in (1, 2))
        agree("costs", (one.cost, two.cost), (cost, cost))
        work = f"`idastar` on two workers, {what} (search time)"
        yield faster(work, two.seconds, "One worker", one.seconds, 1.7)
        yield alone("The same on one worker", one.seconds)


def _idastar(board, **limits):
    search = partial(solve, algorithm="idastar", heuristic="misplaced", **limits)
    return quickest(search, Puzzle(board, SCOI2005.goal), runs=2)


def _same_tree(board, max_cost):
    """The seconds and the nodes generated without duplicate pruning, which the baseline lacks."""
    session = in_tier("compiled", "idastar", "misplaced", workers=1, max_cost=max_cost)
    with patch.dict(os.environ, LEAPER_WITHOUT="duplicate-pruning"):
        result = session.solve(Puzzle(board, SCOI2005.goal))
    agree("verdict", result.status, "too-far")
    return result.seconds, result.generated
