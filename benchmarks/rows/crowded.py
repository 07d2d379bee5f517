"""Crowded knight boards, against the same two-sided search in C++."""

from random import Random

from benchmarks.report import Disagreement, agree, alone, faster, under
from leaper import Puzzle, solve

SIX = "111111/111111/11111./000000/000000/000000"
SEVEN = "1111111/0111111/0011111/000.111/0000011/0000001/0000000"

_BEYOND_THE_BASELINE = (0, 7, 10, 12, 13)
"""Which of the twenty 7x7 boards it does not solve in 25 s."""


def six_by_six(shop):
    """Twenty random 6x6 boards."""
    yield _against_baseline(shop, "twenty random 6x6 boards", _shuffles(SIX), SIX, runs=2)


def seven_by_seven(shop):
    """Those of twenty random 7x7 boards that the baseline solves within 25 s."""
    starts = [start for i, start in enumerate(_shuffles(SEVEN)) if i not in _BEYOND_THE_BASELINE]
    work = f"the {len(starts)} of twenty random 7x7 boards that the baseline solves within 25 s"
    yield _against_baseline(shop, work, starts, SEVEN, runs=1)


def colour_swap(shop):
    """The 7x7 colour swap, until its bounds are 84 and 90 or closer."""
    swap = Puzzle(SEVEN.translate(str.maketrans("01", "10")), SEVEN)
    solve(Puzzle.load("six-by-six"))
    result = solve(swap, gap=90 / 84 - 1, time_limit=120)
    if result.lower_bound < 84:
        raise Disagreement(f"stopped at {result.lower_bound} to {result.best.cost}")
    work = f"`auto` brackets the 7x7 colour swap at {result.lower_bound} to {result.best.cost}"
    yield under(work, result.seconds, 120, "s")


def rule_out_82(shop):
    """Ruling out 82 moves in the 7x7 colour swap on one worker."""
    ends = "--start", SEVEN.translate(str.maketrans("01", "10")), "--goal", SEVEN
    search = "--algorithm", "bidirectional-astar", "--heuristic", "matching", "--max-cost", 82
    result = shop.leaper("solve", *ends, *search, "--workers", 1, "--json", runs=1, codes=(1,)).json
    agree("verdict", result["status"], "too-far")
    work = "Ruling out 82 moves in the 7x7 colour swap, one worker (search time)"
    yield alone(work, result["seconds"])


def _shuffles(goal):
    random, width, boards = Random(1), goal.index("/"), []
    for _ in range(20):
        random.shuffle(cells := list(goal.replace("/", "")))
        boards.append("/".join("".join(cells[i : i + width]) for i in range(0, len(cells), width)))
    return boards


def _against_baseline(shop, work, starts, goal, runs):
    solve(Puzzle.load("six-by-six"))  # Loads the kernels.
    rounds = [[solve(Puzzle(start, goal)) for start in starts] for _ in range(runs)]
    shop.answers.append(costs := [result.cost for result in rounds[0]])
    ours = min(sum(result.seconds for result in results) for results in rounds)
    work = f"`auto` on {work} (search time)"
    if shop.alone:
        return alone(work, ours)
    file = shop.file("crowded.in", "\n".join(starts))
    theirs = shop.run(shop.baseline("knights_two_sided"), goal, stdin=file, runs=runs)
    agree("costs", costs, list(map(int, theirs.output.split())))
    return faster(work, ours, "`knights_two_sided.cpp`", theirs.seconds, 1.5)
