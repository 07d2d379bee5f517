"""The Rotation Game."""

import random

from benchmarks.inputs import SEED, lines
from benchmarks.report import agree, alone, faster

_BOARDS = 1000


def rotation(shop):
    """A thousand random boards of UVa 1343 against C++."""
    rng = random.Random(SEED)
    boards = [" ".join(rng.sample("123" * 8, 24)) for _ in range(_BOARDS)]
    file = shop.file("rotation.in", lines([*boards, 0]))
    ours = shop.leaper("judge", "uva1343", stdin=file)
    work = f"`judge uva1343` on {_BOARDS:,} random boards, table stored (whole process)"
    if shop.alone:
        yield alone(work, ours.seconds)
        return
    theirs = shop.run(shop.baseline("rotation_ida"), stdin=file)
    agree("output", ours.output, theirs.output)
    yield faster(work, ours.seconds, "`rotation_ida.cpp`", theirs.seconds, 8)
