"""A puzzle of permutations."""

from functools import partial

from benchmarks import domains
from benchmarks.report import agree, faster
from benchmarks.workshop import side_by_side
from leaper import Puzzle, census

_POSITIONS = 3_674_160


def pocket_cube(shop):
    """Counting the pocket cube's positions, against the same cube as a compiled `Problem`."""
    cube = Puzzle.load("pocket-cube")
    calls = partial(census, cube), partial(census, domains.packed_cube(cube))
    for call in calls:  # Compiling and loading are no part of the search time.
        call(max_cost=7)
    ours, theirs = side_by_side(*calls, runs=2)
    agree("counts", ours.value.counts, theirs.value.counts)
    agree("positions", ours.value.total, _POSITIONS)
    against = "The cube as a `Problem` of packed integers with `jit=True`"
    yield faster("`census pocket-cube` (search time)", ours.seconds, against, theirs.seconds, 3)
