"""Moves that come from rewrites: Rush Hour, and plays."""

from benchmarks.inputs import lines
from benchmarks.report import agree, alone, faster

_BOARDS = 1000


def rush_hour(shop):
    """A batch of Rush Hour boards, each with its own cars and walls, against C++. Needs --rush."""
    if not shop.given.rush:
        return
    records = [line.split() for line in shop.given.rush.read_text().splitlines() if line.strip()]
    records = records[:: max(1, len(records) // _BOARDS)][:_BOARDS]
    costs = [int(cost) for cost, *_ in records]
    file = shop.file("rush-hour.txt", lines(board for _, board, *_ in records))
    ours = shop.leaper("solve", "rush-hour", "--batch", file, "--workers", 1, empty_cache=True)
    agree("costs", list(map(int, ours.output.split())), costs)
    work = f"{len(records):,} Rush Hour boards, one core (whole process)"
    if shop.alone:
        yield alone(work, ours.seconds)
        return
    theirs = shop.run(shop.baseline("cars_bfs"), stdin=file, runs=3)
    agree("the baseline's costs", list(map(int, theirs.output.split())), costs)
    yield faster(work, ours.seconds, "`cars_bfs.cpp`", theirs.seconds, 1)


def motor_garage(shop):
    """Dudeney's motor garage, whose moves are plays."""
    for algorithm in ("auto", "bidirectional"):
        command = "solve", "motor-garage", "--algorithm", algorithm, "--json"
        ours = shop.leaper(*command, empty_cache=True)
        agree("cost", ours.json["cost"], 43)
        work = f"`solve motor-garage` by `{algorithm}`, empty cache (whole process)"
        yield alone(work, ours.seconds)
