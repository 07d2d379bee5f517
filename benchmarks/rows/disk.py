"""Searches whose layers are in files."""

from benchmarks.report import agree, alone, faster, under, within
from benchmarks.workshop import LEAPER
from leaper import Puzzle, solve

_TWELVE = "1 2 3 4/5 6 7 8/9 10 11 ."
_SWAP = "solve", "seven-by-seven", "--algorithm", "bidirectional-astar", "--json"
_TOO_FAR = (1,)


def disk_census(shop):
    """The 3x4 sliding puzzle's census in 150 MiB. The figures are Korf's (2004)."""
    board = "--start", _TWELVE, "--goal", _TWELVE, "--piece", "wazir"
    limits = "--memory-limit", "150M", "--disk", str(shop.folder / "layers")
    run = shop.run(LEAPER, "census", *board, *limits, "--json", runs=1, empty_cache=True)
    counts = run.json["counts"]
    agree("census", (sum(counts), len(counts) - 1, max(counts)), (239_500_800, 53, 21_841_159))
    work = "The 3x4 census with `--memory-limit 150M --disk`"
    yield under(work, run.seconds, 60, "s")
    yield under(f"{work}, whole process", run.megabytes, 400, "MB")


def disk_swap(shop, cost=84, memory="700M"):
    """Ruling out 84 moves in the 7x7 colour swap, on disk against in memory."""
    disk = "--memory-limit", memory, "--disk", str(shop.folder / "layers")
    shop.run(LEAPER, *_SWAP, "--max-cost", "80", *disk, runs=1, codes=_TOO_FAR)  # Compiles.
    in_memory, on_disk = (
        shop.run(LEAPER, *_SWAP, "--max-cost", str(cost), *limits, runs=1, codes=_TOO_FAR)
        for limits in (("--memory-limit", "10G"), disk)
    )
    agree("verdict", on_disk.json["status"], "too-far")
    for key in ("status", "expanded", "generated"):
        agree(key, on_disk.json[key], in_memory.json[key])
    work = f"Ruling out {cost} in the 7x7 swap with `--memory-limit {memory} --disk`"
    yield within(work, on_disk.seconds, "The same in memory", in_memory.seconds, 1.4)
    yield alone(f"Ruling out {cost} in the 7x7 swap in memory", in_memory.seconds)
    yield under(f"{work}, whole process", on_disk.megabytes, 1000, "MB")


def disk_cluster(shop, cost=84):
    """The same on two local Dask worker processes against one."""
    from distributed import Client, LocalCluster

    puzzle, results = Puzzle.load("seven-by-seven"), []
    options = {"algorithm": "bidirectional-astar", "disk": shop.folder / "layers"}
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    quiet["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    for workers in (1, 2):
        with LocalCluster(n_workers=workers, **quiet) as local, Client(local) as client:
            shared = options | {"executor": client.get_executor(), "workers": workers}
            for max_cost in (82, cost):  # The first loads the kernels.
                result = solve(puzzle, max_cost=max_cost, memory_limit="700M", **shared)
        results.append(result)
    one, two = results
    agree("status and nodes", (two.status, two.expanded), ("too-far", one.expanded))
    work = f"Ruling out {cost} in the 7x7 swap on two Dask workers (search time)"
    yield faster(work, two.seconds, "One Dask worker", one.seconds, 1.6)
