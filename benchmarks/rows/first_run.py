"""The first run after installing, when there are no tables and no compiled code."""

import tempfile
from statistics import geometric_mean

from benchmarks.inputs import FARTHEST
from benchmarks.report import alone
from benchmarks.workshop import LEAPER

_KORF = "14 13 15 7/11 12 9 5/6 . 2 1/4 8 10 3", ". 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"
_SOLVES = {
    "`seventh-guest`": ("seventh-guest",),
    "`six-by-six`": ("six-by-six",),
    "`bishops`": ("bishops",),
    "a 39-move SCOI2005 position": ("scoi2005", "--start", FARTHEST),
    "Korf's first 15-puzzle": ("--start", _KORF[0], "--goal", _KORF[1], "--piece", "wazir"),
}


def first_run(shop):
    """Five puzzles from empty caches of tables and code."""
    times = []
    for name, arguments in _SOLVES.items():
        with tempfile.TemporaryDirectory(dir=shop.folder) as code:
            cold = {"empty_cache": True, "env": {"NUMBA_CACHE_DIR": code}}
            run = shop.run(LEAPER, "solve", *arguments, "--json", **cold)
        shop.answers.append(run.json["cost"])
        times.append(run.seconds)
        yield alone(f"First run on {name} (whole process)", run.seconds)
    yield alone("First runs, the geometric mean of those", geometric_mean(times))
