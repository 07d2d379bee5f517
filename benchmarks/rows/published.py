"""Published collections of puzzles with drawn moves or sliders, each under a time limit."""

import csv
import json

from benchmarks.report import Row, agree, alone
from leaper import Puzzle, solve
from leaper.limits import MAX_PUZZLE_SQUARES

_MICROBAN_TARGET = 150
_RICOCHET_TARGET_MOVES = 13


def microban(shop):
    """The Microban levels by pushes, with 10 seconds each. Needs --microban."""
    if not shop.given.microban:
        return
    records = list(map(json.loads, shop.given.microban.read_text().splitlines()))
    file = shop.file("microban.xsb", "\n\n".join(record["xsb"] for record in records) + "\n")
    levels = [Puzzle.load(file, level=n, metric="push") for n in range(1, len(records) + 1)]
    costs = [record["optimal_pushes"] for record in records]
    solved = _solved_within(10, levels, costs)
    work = "Microban by pushes, 10 s a level"
    yield _share(work, solved, f"at least {_MICROBAN_TARGET}", sum(solved) >= _MICROBAN_TARGET)


def ricochet(shop):
    """Boards of Ricochet Robots, with 20 seconds each. Needs --ricochet."""
    if not shop.given.ricochet:
        return
    records = list(csv.DictReader(shop.given.ricochet.read_text().splitlines(), delimiter="\t"))
    fitting = [r for r in records if len(r["start"].replace("/", "")) <= MAX_PUZZLE_SQUARES]
    boards = [
        Puzzle(r["start"], r["goal"], piece="slider", barriers=r["barriers"]) for r in fitting
    ]
    costs = [int(record["moves"]) for record in fitting]
    solved = _solved_within(20, boards, costs)
    missed = [cost for cost, is_solved in zip(costs, solved, strict=True) if not is_solved]
    missed += [int(record["moves"]) for record in records if record not in fitting]
    solved += [False] * (len(records) - len(fitting))
    target = f"all of up to {_RICOCHET_TARGET_MOVES} moves"
    met = all(cost > _RICOCHET_TARGET_MOVES for cost in missed)
    yield _share("Ricochet Robots, 20 s a board", solved, target, met)


def peg_solitaire(shop):
    """The central game on the English board."""
    ours = shop.leaper("solve", "peg-solitaire", "--json", empty_cache=True)
    agree("cost", ours.json["cost"], 31)
    yield alone("`solve peg-solitaire` (whole process)", ours.seconds)


def _solved_within(seconds, puzzles, costs):
    """For each puzzle, whether it is solved in time. It raises if a known cost disagrees."""
    solved = []
    for puzzle, cost in zip(puzzles, costs, strict=True):
        result = solve(puzzle, time_limit=seconds)
        if cost is not None:
            agree("the lower bound holds", result.lower_bound <= cost, True)
            agree("cost", result.cost, cost if result else None)
        solved.append(bool(result))
    return solved


def _share(work, solved, target, met):
    return Row(work, f"{sum(solved)} of {len(solved)} solved", "", "", "", target, met)
