"""`auto` against the best choice that a user could have made by hand."""

import os
import tempfile
from unittest.mock import patch

from benchmarks import inputs
from benchmarks.report import agree, alone, within
from leaper import InputError, solve

_SLACK_SECONDS = 0.5


def auto(shop):
    """`auto` on each puzzle of the corpus against every named search, with no stored tables."""
    from benchmarks.corpus import corpus  # It reads internals, which an earlier Leaper may lack.

    for name, puzzle in corpus():
        _solved(shop, puzzle, time_limit=1)  # This compiles what it needs.
        ours = _solved(shop, puzzle, time_limit=None)
        best, choice = _best_by_hand(shop, puzzle, ours)
        against = f"`{choice[0]}` with `{choice[1]}`" if choice else "No named search is sooner"
        row = within(f"`auto` on {name} (search time)", ours.seconds, against, best, 2)
        met = ours.seconds <= 2 * best + _SLACK_SECONDS
        yield row._replace(target=f"{row.target} plus {_SLACK_SECONDS} s", met=met)


def auto_batch(shop):
    """300 SCOI2005 positions under `auto` with no stored tables."""
    lines = shop.file("few", inputs.lines(inputs.random_boards(300)))
    ours = shop.leaper("solve", "scoi2005", "--batch", lines, empty_cache=True)
    shop.answers.append(ours.output)
    yield alone("`auto` on 300 random SCOI2005 positions (whole process)", ours.seconds)


def _best_by_hand(shop, puzzle, ours):
    """The least time of any named search. One that cannot be the best is cut short."""
    best, choice = ours.seconds, None
    for algorithm, heuristic in _choices():
        try:
            result = _solved(shop, puzzle, algorithm, heuristic, time_limit=best)
        except InputError:
            continue
        if result:
            agree("cost", ours.cost, result.cost)
        if result and result.seconds < best:
            best, choice = result.seconds, (algorithm, heuristic)
    return best, choice


def _choices():
    for algorithm in ("bidirectional-astar", "astar", "idastar", "beam"):
        yield from ((algorithm, heuristic) for heuristic in ("distance", "matching", "patterns"))
    yield from ((algorithm, "none") for algorithm in ("bidirectional", "bfs", "table"))


def _solved(shop, puzzle, algorithm="auto", heuristic="auto", *, time_limit):
    """The result from an empty cache of tables."""
    with (
        tempfile.TemporaryDirectory(dir=shop.folder) as folder,
        patch.dict(os.environ, LEAPER_CACHE=folder),
    ):
        return solve(puzzle, algorithm=algorithm, heuristic=heuristic, time_limit=time_limit)
