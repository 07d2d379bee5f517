"""The compiled searches on SCOI2005."""

import json

from benchmarks.inputs import FARTHEST, board_of, judge_input, lines, positions
from benchmarks.report import agree, faster, under
from benchmarks.workshop import AVX2, instruction_set
from leaper.families import family_of
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.run import Run
from leaper.solver.session import Session
from leaper.solver.tiers import in_kernel

_TARGETS = {"AVX-512": 6, "AVX2": 1.8}


def idastar(shop):
    """IDA* on one core against the same search in C++."""
    puzzles = positions(30, 4)
    file = shop.file("thirty.in", judge_input(list(map(board_of, puzzles))))
    theirs = shop.run(shop.baseline("knights_ida"), 28, stdin=file, runs=2)
    agree("the baseline's answers", theirs.output.split(), ["-1"] * len(puzzles))
    runs = [min(_same_tree(puzzle, 28) for _ in range(2)) for puzzle in puzzles]
    ours, generated = map(sum, zip(*runs, strict=True))
    agree("nodes generated", generated, int(theirs.errors))
    work = "`idastar`, `misplaced`, one worker, the same tree on four positions"
    work, target = f"{work}, {instruction_set()} (search time)", _TARGETS.get(instruction_set(), 1)
    yield faster(work, ours, "`knights_ida.cpp`, built for this processor", theirs.seconds, target)


def idastar_avx2(shop):
    """The same positions with the kernels compiled for AVX2, against an earlier Leaper."""
    if not shop.given.earlier or instruction_set() not in _TARGETS:
        return
    boards = shop.file("thirty", lines(map(board_of, positions(30, 4))))
    command = "solve", "scoi2005", "--algorithm", "idastar", "--heuristic", "misplaced", "--json"
    command += "--max-cost", 28, "--workers", 1, "--batch", boards
    seconds = []
    for env in AVX2, AVX2 | shop.earlier:
        results = list(map(json.loads, shop.leaper(*command, runs=2, env=env).output.splitlines()))
        agree("lower bounds", [result["lower_bound"] for result in results], [30] * 4)
        seconds.append(sum(result["seconds"] for result in results))
    work = "`idastar`, `misplaced`, one worker, four positions, compiled for AVX2 (search time)"
    yield faster(work, seconds[0], "The earlier Leaper, likewise", seconds[1], 1)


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
        compiled = Session(algorithm, heuristic, tier="compiled")
        puzzle = next(p for p in positions(cost, 20) if compiled.solve(p).peak_stored >= 10**6)
        ours = quickest(compiled, puzzle, runs=3)
        plain = quickest(Session(algorithm, heuristic, tier="plain"), puzzle, runs=1)
        agree("costs", (ours.cost, plain.cost), (cost, cost))
        work = f"Compiled `{algorithm}` on {ours.peak_stored:,} states (search time)"
        yield faster(work, ours.seconds, "The plain tier", plain.seconds, 10)


def workers(shop):
    """One IDA* search on two workers against one."""
    cases = (
        ("exhausting bound 32", positions(34)[0], 32, None),
        ("solving a 33-move position", positions(33)[0], None, 33),
    )
    for what, puzzle, max_cost, cost in cases:
        one, two = (_idastar(puzzle, workers=n, max_cost=max_cost) for n in (1, 2))
        agree("costs", (one.cost, two.cost), (cost, cost))
        work = f"`idastar` on two workers, {what} (search time)"
        yield faster(work, two.seconds, "One worker", one.seconds, 1.7)


def quickest(session, problem, runs):
    """The result with the least search time."""
    return min((session.solve(problem) for _ in range(runs)), key=lambda result: result.seconds)


def _idastar(puzzle, **limits):
    return quickest(Session("idastar", "misplaced", tier="compiled", **limits), puzzle, runs=2)


def _same_tree(puzzle, max_cost):
    """The seconds and the nodes generated without duplicate pruning, which the baseline lacks."""
    family, context = family_of(puzzle), Context.under(Limits(workers=1, max_cost=max_cost))
    kernel, how = "idastar.search:idastar", {"informed": True, "prune": False}
    search = Run(context, "idastar", in_kernel(kernel, family, "misplaced", context, **how))
    search.advance()
    agree("the bound is passed", context.bounds.lower > max_cost, True)
    search.close()
    return search.seconds, context.counters.generated
