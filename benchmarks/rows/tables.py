"""Complete tables."""

import subprocess
from math import factorial
from statistics import mean

from benchmarks import inputs
from benchmarks.report import agree, alone, faster, under, within
from benchmarks.workshop import IMPORT_NUMPY, LEAPER, timed

_BATCH, _SAMPLE, _PATIENCE = 100_000, 200, 1


def census(shop):
    """Counting every SCOI2005 position, against C++."""
    ours = shop.leaper("census", "scoi2005", "--json", empty_cache=True)
    shop.answers.append(ours.json["counts"])
    work = "`census scoi2005`, no stored table (whole process)"
    if shop.alone:
        yield alone(work, ours.seconds)
        return
    theirs = shop.census
    agree("counts", ours.json["counts"], list(map(int, theirs.output.split()[1::2])))
    yield faster(work, ours.seconds, "`knights_census.cpp`", theirs.seconds, 4)
    yield under("The same, peak memory", ours.megabytes, 500, "MB")


def batch(shop):
    """Random SCOI2005 positions from the stored table, against IDA* in C++.

    A few hard positions would decide the baseline's mean, and differently in every sample. So it
    gets at most a second for each, on a sample that is spread evenly from easy to hard.
    """
    boards = inputs.random_boards(_BATCH)
    _store_table(shop)
    command = ("solve", "scoi2005", "--batch", shop.file("boards", inputs.lines(boards)))
    ours = shop.leaper(*command)
    shop.answers.append(ours.output)
    work = f"`solve scoi2005 --batch` of {_BATCH:,}, table stored (whole process, per position)"
    if shop.alone:
        yield alone(work, ours.seconds / _BATCH)
        return
    solved = zip(boards, map(int, ours.output.split()), strict=True)
    by_hardness = sorted(solved, key=lambda pair: pair[1] - inputs.misplaced(pair[0]))
    step = _BATCH // _SAMPLE
    theirs = mean(_baseline_seconds(shop, *pair) for pair in by_hardness[step // 2 :: step])
    against = f"`knights_ida.cpp 99` on {_SAMPLE} of them, for at most {_PATIENCE} s each"
    yield faster(work, ours.seconds / _BATCH, against, theirs, 15_000, cut=True)
    as_json = shop.run(LEAPER, *command, "--json")
    agree("lines", as_json.output.count("\n"), _BATCH)
    yield within("The same with `--json`", as_json.seconds, "Without it", ours.seconds, 40)


def look_up(shop):
    """One position from the stored table, against importing NumPy."""
    _store_table(shop)
    ours = shop.leaper("solve", "scoi2005", "--start", inputs.FARTHEST, runs=7)
    agree("the cost is shown", "39 moves" in ours.output, True)
    work = "A 39-move position with its moves, table stored (whole process)"
    yield within(work, ours.seconds, IMPORT_NUMPY, shop.import_numpy(), 2)


def four_by_three(shop):
    """The memory that counting every position of the 4x3 sliding puzzle takes."""
    goal = "1 2 3 4/5 6 7 8/9 10 11 ."
    command = ("census", "--start", goal, "--goal", goal, "--piece", "wazir", "--json")
    ours = shop.run(LEAPER, *command, empty_cache=True)
    agree("positions", ours.json["total"], factorial(12) // 2)
    work = f"`census` of the 4x3 sliding puzzle ({ours.seconds:.0f} s), peak memory"
    yield under(work, ours.megabytes, 1000, "MB")


def _baseline_seconds(shop, board, cost):
    command, text = [shop.baseline("knights_ida"), "99"], inputs.judge_input([board])
    try:
        seconds, done = timed(
            lambda: subprocess.run(
                command, input=text, text=True, capture_output=True, timeout=_PATIENCE
            )
        )
    except subprocess.TimeoutExpired:
        return _PATIENCE
    agree("cost", int(done.stdout), cost)
    return seconds


def _store_table(shop):
    shop.run(LEAPER, "solve", "scoi2005", "--algorithm", "table")
