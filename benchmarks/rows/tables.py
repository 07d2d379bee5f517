"""Complete tables and pattern databases."""

import re
import shutil
import subprocess
import sys
from math import factorial
from statistics import mean

from benchmarks import inputs
from benchmarks.report import agree, faster, under, within
from benchmarks.workshop import IMPORT_NUMPY, LEAPER, timed

_BATCH, _SAMPLE, _PATIENCE = 100_000, 200, 1
_TWENTY_FOURS = "38", "40", "25", "44"
_CENSUS_SECONDS = """
from leaper import Puzzle, census
from leaper.model.reports import census_details
print(census_details(census(Puzzle.load("scoi2005"))).seconds)
"""


def census(shop):
    """Counting every SCOI2005 position, against C++."""
    theirs, against = shop.census, "`knights_census.cpp`"
    ours = shop.leaper("census", "scoi2005", "--json", empty_cache=True)
    agree("counts", ours.json["counts"], list(map(int, theirs.output.split()[1::2])))
    work = "`census scoi2005`, no stored table (whole process)"
    yield faster(work, ours.seconds, against, theirs.seconds, 4)
    runs = (shop.run(sys.executable, "-c", _CENSUS_SECONDS, empty_cache=True) for _ in range(3))
    seconds = min(float(run.output) for run in runs)
    yield faster("The same (search time)", seconds, against, theirs.seconds, 10)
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
    solved = zip(boards, map(int, ours.output.split()), strict=True)
    by_hardness = sorted(solved, key=lambda pair: pair[1] - inputs.misplaced(pair[0]))
    step = _BATCH // _SAMPLE
    theirs = mean(_baseline_seconds(shop, *pair) for pair in by_hardness[step // 2 :: step])
    work = f"`solve scoi2005 --batch` of {_BATCH:,}, table stored (whole process, per position)"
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


def fifteen(shop):
    """A hundred 15-puzzles against IDA* in C++, which takes minutes."""
    published = dict(inputs.published(shop.given.korf).values()) if shop.given.korf else {}
    boards = list(published) or inputs.random_fifteens(100)
    goal = inputs.FIFTEEN_GOAL
    command = ["solve", "--start", goal, "--goal", goal, "--piece", "wazir", "--batch"]
    command.append(shop.file("fifteens", inputs.lines(boards)))
    stored = shop.leaper(*command, runs=2)
    empty = shop.run(LEAPER, *command, empty_cache=True)
    flat = shop.file("fifteens.in", inputs.lines(boards).replace("/", " "))
    theirs = shop.run(shop.baseline("fifteen_ida"), stdin=flat)
    for run in (stored, empty, theirs):
        agree("costs", run.output.split(), list(published.values()) or theirs.output.split())
    which = f"Korf's {len(boards)}" if published else "100 random"
    work, against = f"{which} 15-puzzles, patterns stored (whole process)", "`fifteen_ida.cpp`"
    yield faster(work, stored.seconds, against, theirs.seconds, 150)
    yield under("The same, peak memory", stored.megabytes, 2000, "MB")
    yield faster("The same from an empty cache", empty.seconds, against, theirs.seconds, 3)
    yield under("The same from an empty cache, peak memory", empty.megabytes, 2000, "MB")


def twenty_four(shop):
    """Four of Korf and Felner's 24-puzzles against Clausecker's solver, which takes minutes."""
    if not shop.given.korf24:
        return
    published, goal = inputs.published(shop.given.korf24), inputs.TWENTY_FOUR_GOAL
    boards, costs = zip(*(published[number] for number in _TWENTY_FOURS), strict=True)
    command = ("solve", "--start", goal, "--goal", goal, "--piece", "wazir", "--workers", 1)
    named = (*command, "--algorithm", "idastar", "--heuristic", "patterns")
    shop.run(LEAPER, *named)
    built = shop.run(LEAPER, *named, empty_cache=True)
    ours = shop.leaper(*named, "--batch", shop.file("twenty-fours", inputs.lines(boards)), runs=1)
    agree("costs", tuple(ours.output.split()), costs)
    work = f"24-puzzles {', '.join(_TWENTY_FOURS)}, one worker, patterns stored (whole process)"
    building = "Building those patterns, one worker (whole process)"
    if shop.given.clausecker:
        their_build, theirs = _clausecker(shop, boards)
        solutions = re.findall(r"Solution found: (.*)", theirs.output)
        agree("the peer's costs", tuple(str(moves.count(",") + 1) for moves in solutions), costs)
        yield faster(work, ours.seconds, "Clausecker's `pdbsearch`", theirs.seconds, 5)
        yield faster(building, built.seconds, "Clausecker's `pdbsearch`", their_build.seconds, 3)
    else:
        yield under(work, ours.seconds, 30, "s")
        yield under(building, built.seconds, 100, "s")
    yield under("Either of those, peak memory", max(built.megabytes, ours.megabytes), 3000, "MB")


def _clausecker(shop, boards):
    """Compile a copy of the peer, and time it building its tables and then solving the boards."""
    home, tables = (
        shutil.copytree(shop.given.clausecker, shop.folder / "peer"),
        shop.folder / "pdbs",
    )
    subprocess.run(["make", "-s", "-C", home, "cmd/pdbsearch"], check=True, stdout=sys.stderr)
    tables.mkdir()
    catalogue = home / "catalogues/best-single.cat"
    command = (home / "cmd/pdbsearch", "-t", "-j", 1, "-d", tables, catalogue)
    listed = shop.file("twenty-fours.in", re.sub("[ /]", ",", inputs.lines(boards)))
    return shop.run(*command), shop.run(*command, stdin=listed)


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
