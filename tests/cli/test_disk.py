"""`--disk` on `solve` and `census`."""

import os

from leaper import Progress
from leaper.cli.progress import describe

TILES = "--start .721/4365 --goal 1234/567. --piece wazir --memory-limit 60K --disk layers"


def test_a_census_stops_at_the_disk_limit_and_goes_on_from_its_checkpoint(leaper):
    stopped = leaper(f"census {TILES} --checkpoint work.json --disk-limit 4K")
    assert (stopped.code, "disk" in stopped.out) == (3, True)
    finished = leaper(f"census {TILES} --checkpoint work.json --json")
    assert (finished.code, finished.object["total"]) == (0, 20_160)  # Half of 8!.
    assert not os.listdir("layers")


def test_solve_gives_the_reason_disk(leaper):
    ran = leaper(f"solve {TILES} --algorithm bfs --checkpoint work.json --disk-limit 0 --json")
    assert (ran.code, ran.object["status"], ran.object["reason"]) == (3, "stopped", "disk")


def test_a_limit_needs_a_folder(leaper):
    ran = leaper("solve eight --disk-limit 1G")
    assert (ran.code, "disk_limit needs disk" in ran.err) == (2, True)


def test_the_progress_line_has_the_layer_the_states_the_disk_and_the_rate():
    progress = Progress(6_000_000, 86, 2.0)
    assert describe(progress, "cost at least") == ["6,000,000 nodes expanded", "cost at least 86"]
    progress.layer, progress.states, progress.disk = 31, 5 * 10**9, 3 * 2**30
    line = ", ".join(describe(progress, "cost at least"))
    assert line.startswith("layer 31, 5,000,000,000 states, 3.0 GiB on disk, 3,000,000 nodes/s")
