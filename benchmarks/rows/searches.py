"""The compiled searches on SCOI2005."""

from functools import partial

from benchmarks import inputs
from benchmarks.inputs import FARTHEST, SCOI2005, judge_input, positions
from benchmarks.report import agree, alone, faster, under
from benchmarks.workshop import AVX2, LEAPER, in_tier, instruction_set, quickest
from leaper import Puzzle, solve

_ONE_SECOND = (
    ".0010/10100/10010/11101/10101",
    "01000/00101/01.10/01110/11011",
    "00101/11001/01000/011.0/11101",
    "0111./00001/10100/10000/11111",
)
"""Positions 30 moves from the goal, on which the C++ takes about a second to rule out 28."""


def idastar(shop):
    """IDA* through the command on one core, on searches that take the same in C++ a second."""
    yield _against_baseline(shop, "four short searches", _ONE_SECOND, 28, runs=3)


def idastar_avx2(shop):
    """The same with the kernels compiled for AVX2, on a processor that has more."""
    if instruction_set() == "AVX-512":
        yield _against_baseline(shop, "four short searches", _ONE_SECOND, 28, runs=3, env=AVX2)


def idastar_long(shop):
    """The same on a search that takes the C++ about half a minute."""
    yield _against_baseline(shop, "one long search", [inputs.THIRTY_THREE_MOVES], 31, runs=1)


def _against_baseline(shop, what, boards, max_cost, runs, env=None):
    """Each position has a process of its own, so each time includes a try in plain Python."""
    command = "solve", "scoi2005", "--algorithm", "idastar", "--heuristic", "misplaced", "--json"
    run = partial(shop.run, LEAPER, *command, "--workers", 1, env=env, codes=(1,))
    run("--start", _ONE_SECOND[0], "--max-cost", 28)  # It compiles what the others need.
    ours = theirs = 0
    for board in boards:
        result = run("--start", board, "--max-cost", max_cost, runs=runs).json
        agree("lower bound", result["lower_bound"], max_cost + 2)
        ours += result["seconds"]
        if not shop.alone:
            file = shop.file("position.in", judge_input([board]))
            baseline = shop.run(shop.baseline("knights_ida"), max_cost, stdin=file, runs=runs)
            agree("the baseline's answer", baseline.output.split(), ["-1"])
            theirs += baseline.seconds
    instructions = "AVX2" if env else instruction_set()
    work = f"`idastar`, `misplaced`, one worker, {what}, {instructions} (search time)"
    if shop.alone:
        return alone(work, ours)
    target = 1.8 if instructions in ("AVX2", "AVX-512") else 1
    return faster(work, ours, "`knights_ida.cpp`, built for this processor", theirs, target)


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
