"""The puzzle rules: the compiled tier against the plain one."""

from benchmarks.report import agree, faster
from benchmarks.workshop import in_tier, quickest
from leaper import Puzzle

_NODES = 50_000
_SWAP = "BBBB/..../..../..../WWWW", "WWWW/..../..../..../BBBB"
_PUZZLES = {
    "chess pieces and an open goal": lambda: Puzzle.load("black-knight"),
    "plays": lambda: Puzzle.load("motor-garage"),
    "horses": lambda: Puzzle(*_SWAP, piece="horse"),
    "no attack and turns": lambda: Puzzle.load("bishops"),
}


def rules(shop):
    """Compiled BFS against the plain tier under each rule."""
    for what, make in _PUZZLES.items():
        ours, plain = (
            quickest(in_tier(tier, "bfs", max_nodes=_NODES).solve, make(), runs)
            for tier, runs in (("compiled", 3), ("plain", 1))
        )
        agree("statuses", ours.status, plain.status)
        # A solution may end the tiers at different places in its layer.
        work = f"Compiled `bfs` with {what}, {ours.expanded:,} nodes (search time)"
        theirs = plain.seconds * ours.expanded / plain.expanded
        yield faster(work, ours.seconds, "The plain tier", theirs, 10)
