"""The first run after installing, when there are no tables and no compiled code."""

import tempfile
from statistics import geometric_mean

from benchmarks.inputs import FARTHEST
from benchmarks.report import agree, faster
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
    """Five puzzles from empty caches of tables and code, against an earlier Leaper."""
    if not shop.given.earlier:
        return
    times = []
    for name, arguments in _SOLVES.items():
        rounds = [[_cold(shop, arguments, env) for env in ({}, shop.earlier)] for _ in range(2)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        agree("costs", ours.json["cost"], theirs.json["cost"])
        times.append((ours.seconds, theirs.seconds))
        work = f"First run on {name} (whole process)"
        yield faster(work, ours.seconds, "The earlier Leaper", theirs.seconds, 1)
    ours, theirs = map(geometric_mean, zip(*times, strict=True))
    yield faster("First runs, the geometric mean of those", ours, "The earlier Leaper", theirs, 1.4)


def _cold(shop, arguments, env):
    with tempfile.TemporaryDirectory(dir=shop.folder) as code:
        env = env | {"NUMBA_CACHE_DIR": code}
        return shop.run(LEAPER, "solve", *arguments, "--json", empty_cache=True, env=env)
