"""Crowded knight boards, against the same two-sided search in C++."""

from random import Random

from benchmarks.report import Disagreement, agree, faster, under
from benchmarks.workshop import LEAPER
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
    """Ruling out 82 moves in the 7x7 colour swap on one worker, against an earlier Leaper."""
    if not shop.given.earlier:
        return
    ends = "--start", SEVEN.translate(str.maketrans("01", "10")), "--goal", SEVEN
    search = "--algorithm", "bidirectional-astar", "--heuristic", "matching", "--max-cost", 82
    command = LEAPER, "solve", *ends, *search, "--workers", 1, "--json"
    rounds = [
        [shop.run(*command, env=env, codes=(1,)).json for env in (None, shop.earlier)]
        for _ in range(4)
    ]
    agree("verdicts", [result["status"] for result in rounds[0]], ["too-far"] * 2)
    ours, theirs = (min(each["seconds"] for each in runs) for runs in zip(*rounds, strict=True))
    work = "Ruling out 82 moves in the 7x7 colour swap, one worker (search time)"
    yield faster(work, ours, "The earlier Leaper", theirs, 2)


def _shuffles(goal):
    random, width, boards = Random(1), goal.index("/"), []
    for _ in range(20):
        random.shuffle(cells := list(goal.replace("/", "")))
        boards.append("/".join("".join(cells[i : i + width]) for i in range(0, len(cells), width)))
    return boards


def _against_baseline(shop, work, starts, goal, runs):
    file = shop.file("crowded.in", "\n".join(starts))
    theirs = shop.run(shop.baseline("knights_two_sided"), goal, stdin=file, runs=runs)
    solve(Puzzle.load("six-by-six"))  # Loads the kernels.
    rounds = [[solve(Puzzle(start, goal)) for start in starts] for _ in range(runs)]
    agree("costs", [result.cost for result in rounds[0]], list(map(int, theirs.output.split())))
    ours = min(sum(result.seconds for result in results) for results in rounds)
    work = f"`auto` on {work} (search time)"
    return faster(work, ours, "`knights_two_sided.cpp`", theirs.seconds, 1.5)
