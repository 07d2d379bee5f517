"""Answers where the proof is out of reach, and one search on a cluster."""

from random import Random
from statistics import mean

from benchmarks import inputs
from benchmarks.report import agree, faster, under, within
from benchmarks.rows.crowded import SEVEN
from benchmarks.workshop import LEAPER
from leaper import Puzzle, solve

# Korf and Felner (2002), positions 25, 32, 38, 40 and 44, with their optimal costs.
_TWENTY_FOURS = {
    "3 17 9 8 24 1 11 12 14 0 5 4 22 13 16 21 15 6 7 10 20 23 2 18 19": 81,
    "1 12 18 13 17 15 3 7 20 0 19 24 6 5 21 11 2 8 9 16 22 10 4 23 14": 97,
    "10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16": 96,
    "2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23": 82,
    "8 12 18 3 2 11 10 22 24 17 1 13 23 4 20 16 6 15 9 21 19 5 14 0 7": 93,
}
_SOLVED_OR_STOPPED = (0, 3)


def near_optimal(shop):
    """Five 24-puzzles with 30 seconds each, from an empty cache."""
    excesses = []
    for start, optimum in _TWENTY_FOURS.items():
        puzzle = "--start", start, "--goal", _in_order(5), "--piece", "wazir"
        command = LEAPER, "solve", *puzzle, "--time-limit", 30, "--json"
        keys = shop.run(*command, empty_cache=True, codes=_SOLVED_OR_STOPPED).json
        cost = keys["cost"] or keys["best"]["cost"]
        agree("the bounds hold", keys["lower_bound"] <= optimum <= cost, True)
        excesses.append(100 * (cost - optimum) / optimum)
    work = "Five 24-puzzles, `--time-limit 30`, empty cache: mean excess over the optimum"
    yield under(work, mean(excesses), 10, "%")


def gap(shop):
    """The 7x7 colour swap to within 25%, against a beam alone."""
    swap = Puzzle(SEVEN.translate(str.maketrans("01", "10")), SEVEN)
    runs = [solve(swap, gap=0.25) for _ in range(4)]
    beams = [solve(swap, algorithm="beam", max_nodes=100_000) for _ in range(3)]
    agree("reasons", {result.reason for result in runs}, {"gap"})
    ours, theirs = (min(result.seconds for result in each) for each in (runs, beams))
    work = f"The 7x7 colour swap with `--gap 25%`, ending at {runs[-1].best.cost} (search time)"
    yield within(work, ours, "Narrow beams, 100,000 nodes", theirs, 1)


def any_solution(shop):
    """A first solution on boards far past any proof."""
    random, knights = Random(inputs.SEED), "1" * 72 + "." + "0" * 71
    crowded = Puzzle(random.sample(knights, 144), knights, shape=(12, 12))
    puzzles = {"10x10 sliding puzzle": _sliding(10, random), "crowded 12x12 knight board": crowded}
    for what, puzzle in puzzles.items():
        result = solve(puzzle, gap=100, time_limit=60)
        found = f"{result.best.cost:,} moves" if result.best else "none"
        work = f"A first solution of a random {what}: {found}, bound {result.lower_bound:,}"
        yield under(work, result.seconds, 60, "s")


def cluster(shop):
    """One IDA* search on two local Dask workers against one."""
    from distributed import Client, LocalCluster

    start = next(iter(_TWENTY_FOURS))
    puzzle, results = Puzzle(start, _in_order(5), piece="wazir"), []
    for workers in (1, 2):
        quiet = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with LocalCluster(n_workers=workers, **quiet) as local, Client(local) as client:
            for max_cost in (69, 73):  # The first loads the kernels.
                search = {"algorithm": "idastar", "heuristic": "distance", "max_cost": max_cost}
                result = solve(puzzle, executor=client.get_executor(), **search)
        results.append(result)
    agree("statuses", {result.status for result in results}, {"too-far"})
    one, two = results
    work = f"`idastar` on two Dask workers, {two.expanded:,} nodes of a 24-puzzle (search time)"
    yield faster(work, two.seconds, "One Dask worker", one.seconds, 1.6)


def _in_order(side):
    return "/".join(" ".join(map(str, range(n, n + side))) for n in range(0, side**2, side))


def _sliding(side, random):
    while True:
        puzzle = Puzzle(random.sample(range(side**2), side**2), _in_order(side), piece="wazir")
        if solve(puzzle, algorithm="bfs", max_nodes=0).status != "unsolvable":
            return puzzle
