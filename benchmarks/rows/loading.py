"""Short compiled solves as whole processes: the first after installing, and the later ones.

Their targets are against the release, so run them with `--earlier`.
"""

import tempfile
from statistics import geometric_mean

import numpy as np

from benchmarks.inputs import FARTHEST, SEED, THIRTY_MOVES
from benchmarks.report import alone
from benchmarks.workshop import LEAPER

_KORF = "14 13 15 7/11 12 9 5/6 . 2 1/4 8 10 3", ". 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"
_FIFTEEN = "--start", _KORF[0], "--goal", _KORF[1], "--piece", "wazir"
_FIRST_SOLVES = {
    "`seventh-guest`": ("seventh-guest",),
    "`six-by-six`": ("six-by-six",),
    "`bishops`": ("bishops",),
    "a 39-move SCOI2005 position": ("scoi2005", "--start", FARTHEST),
    "Korf's first 15-puzzle": _FIFTEEN,
}


def first_run(shop):
    """Five puzzles from empty caches of tables and code."""
    times = []
    for name, arguments in _FIRST_SOLVES.items():
        with tempfile.TemporaryDirectory(dir=shop.folder) as code:
            cold = {"empty_cache": True, "env": {"NUMBA_CACHE_DIR": code}}
            run = shop.run(LEAPER, "solve", *arguments, "--json", **cold)
        shop.answers.append(run.json["cost"])
        times.append(run.seconds)
        yield alone(f"First run on {name} (whole process)", run.seconds)
    yield alone("First runs, the geometric mean of those", geometric_mean(times))


def warm_run(shop):
    """Five solves of about a second or less, whose compiled code is stored."""
    terrain = shop.folder / "terrain.npy"
    np.save(terrain, np.random.default_rng(SEED).integers(1, 10, (600, 600)))
    thirty = "scoi2005", "--start", THIRTY_MOVES[0], "--algorithm", "bidirectional"
    solves = {
        "`bishops`": ("bishops",),
        "Korf's first 15-puzzle, with its patterns stored": _FIFTEEN,
        "a 600x600 terrain": ("0,0", "599,599", "--costs", terrain, "--piece", "wazir"),
        "a 30-move SCOI2005 position by `bidirectional`": thirty,
        "`six-by-six`": ("six-by-six",),
    }
    times = []
    for name, arguments in solves.items():
        hides_tables = arguments != _FIFTEEN
        run = shop.leaper("solve", *arguments, "--json", runs=5, empty_cache=hides_tables)
        shop.answers.append(run.json["cost"])
        times.append(run.seconds)
        yield alone(f"A warm run on {name} (whole process)", run.seconds)
    yield alone("Warm runs, the geometric mean of those", geometric_mean(times), gain=1.4)
