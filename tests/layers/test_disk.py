"""Searches whose layers are in files, against brute forces and the same searches in memory."""

import json
import os
import shutil
import signal
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from errno import EIO, ENOSPC, ESTALE
from itertools import count
from pathlib import Path
from random import Random

import cloudpickle
import mixes_oracle
import pytest
from distributed import Client, LocalCluster

from leaper import InputError, Problem, Puzzle, census, solve

import oracle
from engine import applies, solver

TILES = Puzzle(".721/4365", "1234/567.", piece="wazir")
"""20,160 positions, of which this is the farthest."""
SWAP = Puzzle.load("seven-by-seven")
ASTAR = "bidirectional-astar"


@pytest.fixture(scope="module")
def counts():
    """The positions at each distance."""
    distances = list(oracle.puzzle_distances(TILES).values())
    return [distances.count(distance) for distance in range(max(distances) + 1)]


@pytest.fixture
def disk(tmp_path):
    return tmp_path / "layers"


@pytest.fixture
def small(disk):
    """The options under which the larger layers go to files."""
    return {"disk": disk, "memory_limit": "60K"}


@pytest.fixture
def saved(small, tmp_path):
    return small | {"checkpoint": tmp_path / "work.json"}


class Inline(Executor):
    """Runs each job at once, after calling `before` with the job's number."""

    def __init__(self, before=lambda number: None):
        self.before, self.jobs = before, 0

    def submit(self, function, /, *arguments):
        self.jobs, future = self.jobs + 1, Future()
        self.before(self.jobs)
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def compiled(problem, algorithm, checkpoint=None, executor=None, **options):
    solve_one = solver(algorithm, tier="compiled", **options)
    return solve_one(problem, checkpoint=checkpoint, executor=executor)


def key_files(folder):
    return sorted(Path(folder).glob("*/*.keys"))


def work(checkpoint):
    return json.loads(checkpoint.read_text())["work"]


def flip_a_byte(path, random):
    data = bytearray(path.read_bytes())
    data[random.randrange(len(data) // 2)] ^= 1 << random.randrange(8)
    path.write_bytes(data)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_census_that_memory_alone_stops_is_finished_on_disk(counts, small, disk, workers):
    assert not census(TILES, memory_limit=small["memory_limit"]).complete
    found = census(TILES, workers=workers, **small)
    assert (found.counts, found.complete) == (counts, True)
    assert found.farthest == census(TILES).farthest
    assert not os.listdir(disk)


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "auto"])
def test_a_search_that_memory_alone_stops_is_finished_on_disk(small, disk, algorithm):
    options = {"heuristic": "none", "memory_limit": "30K"}
    assert compiled(TILES, algorithm, **options).reason == "memory"
    assert compiled(TILES, algorithm, **small | options).cost == 36
    assert not os.listdir(disk)


def test_random_rules(disk):
    random, executor = Random(24), Inline()
    options = {"disk": disk, "memory_limit": "6K", "workers": 1, "executor": executor}
    for _ in range(15):
        mixes = (mixes_oracle.random_mix(random) for _ in range(4))
        mix = max(
            mixes, key=lambda each: len(oracle.breadth_first([(each.start, 0)], each.children))
        )
        start, rules = mix.arguments()
        puzzle, distances = Puzzle(start, **rules), list(mix.distances().values())
        for algorithm in ["bfs", "bidirectional"][: 1 + applies("bidirectional", puzzle)]:
            assert compiled(puzzle, algorithm, **options).cost == mix.solved()[0], mix
        expected = [distances.count(d) for d in range(max(distances, default=-1) + 1)]
        assert census(puzzle, **options).counts == expected, mix
    assert executor.jobs > 30


def hops(state):
    """One-way moves on a torus, in states of two words. The origin has hundreds."""
    x, y = state
    if x == 0 and y == 0:
        for i in range(300):
            yield (i % 150, i // 150 + 1)
    yield ((x + 1) % 150, y)
    yield ((3 * x + y) % 150, -((abs(y) * 7 + x) % 31))


def far(state):
    return state[0] == 77 and state[1] == -3


class Pickling(Inline):
    """Runs a copy of each job, as another process would."""

    def submit(self, *job):
        return super().submit(*cloudpickle.loads(cloudpickle.dumps(job)))


def test_your_own_problem_on_threads_and_elsewhere(small, saved):
    plain, fast = (Problem((0, 0), is_goal=far, neighbors=hops, jit=jit) for jit in (False, True))
    expected, elsewhere = census(plain).counts, Pickling()
    for executor in (None, elsewhere):
        assert census(fast, executor=executor, **small).counts == expected
    assert elsewhere.jobs
    assert compiled(fast, "bfs", max_nodes=400, **saved).reason == "nodes"
    assert key_files(saved["disk"])
    assert compiled(fast, "bfs", executor=elsewhere, **saved).cost == solve(plain).cost


def test_passes_count_the_same_in_memory_and_on_disk_and_after_a_stop(saved, tmp_path):
    in_memory = compiled(SWAP, ASTAR, tmp_path / "memory.json", max_cost=80)
    (expected,) = work(tmp_path / "memory.json")["passes"]
    assert (in_memory.status, expected["cost"]) == ("too-far", 80)
    sides = expected["stored"]["counts"], expected["streamed"]["counts"]
    assert in_memory.expanded == sum(sum(counts[:-1]) for counts in sides)

    options = saved | {"memory_limit": "150K", "max_cost": 80}
    first = compiled(SWAP, ASTAR, max_nodes=40_000, workers=1, **options)
    assert (first.reason, first.expanded) == ("nodes", 40_000)
    assert "layers" in json.loads(saved["checkpoint"].read_text())["work"]
    rest = compiled(SWAP, ASTAR, workers=2, executor=Pickling(), **options)
    assert rest.expanded <= in_memory.expanded - 40_000 + max(sides[1])
    assert work(saved["checkpoint"])["passes"] == [expected]
    assert not os.listdir(saved["disk"])


def test_a_solution_is_found_across_many_stops_and_then_the_layers_go(saved):
    options, puzzle = saved | {"memory_limit": "100K"}, Puzzle.load("six-by-six")
    results = (compiled(puzzle, ASTAR, max_nodes=5000, **options) for _ in range(20))
    stops, result = next((i, each) for i, each in enumerate(results) if each.cost)
    assert (result.cost, stops > 1) == (39, True)
    assert not os.listdir(saved["disk"])
    assert "layers" not in json.loads(saved["checkpoint"].read_text())["work"]


def test_a_kill_at_any_moment_loses_at_most_a_layer(counts, saved):
    census(TILES, max_cost=2, **saved)  # The children need not load the kernels.
    random, depths = Random(1), []
    for _ in range(5):
        if not (child := os.fork()):
            renames, last = count(), random.randrange(8, 28)

            def replace(*paths, renames=renames, last=last, real=os.replace):
                if next(renames) == last:
                    os.kill(os.getpid(), signal.SIGKILL)
                real(*paths)

            os.replace = replace
            try:
                census(TILES, workers=random.randint(1, 2), **saved)
            finally:
                os._exit(0)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        depths.append(len(work(saved["checkpoint"])["layers"]["notes"]["layers"]))
    assert depths == sorted(depths)
    assert depths[-1] > 20
    rest = sum(counts[depths[-1] - 1 :])
    assert census(TILES, max_nodes=rest + 1, **saved).counts == counts
    assert census(TILES, max_nodes=0, **saved).complete
    assert not os.listdir(saved["disk"])


@pytest.mark.parametrize("job", [5, 14])
@pytest.mark.parametrize("harm", [flip_a_byte, lambda path, _: path.unlink()])
def test_a_file_that_is_damaged_during_a_run_is_made_again(counts, small, job, harm):
    def damage(number):
        for path in key_files(small["disk"]) if number == job else ():
            harm(path, Random(job))

    with pytest.warns(UserWarning, match="missing or damaged"):
        assert census(TILES, executor=Inline(damage), workers=1, **small).counts == counts


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional"])
@pytest.mark.parametrize("harm", [flip_a_byte, lambda path, _: shutil.rmtree(path.parent)])
def test_saved_layers_that_are_damaged_are_made_again(saved, algorithm, harm):
    assert compiled(TILES, algorithm, max_nodes=1000, **saved).reason == "nodes"
    harm(max(key_files(saved["disk"]), key=os.path.getsize), Random(3))
    with pytest.warns(UserWarning, match="missing or damaged"):
        assert compiled(TILES, algorithm, **saved).cost == 36


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("errno", [ESTALE, EIO])
def test_a_failure_to_read_is_no_damage(saved, monkeypatch, errno):
    assert compiled(TILES, "bfs", max_nodes=8000, **saved).reason == "nodes"
    before, failures = key_files(saved["disk"]), count()

    def flaky(path, mode):
        if mode == "rb" and next(failures, None) is not None:
            raise OSError(errno, os.strerror(errno))
        return open(path, mode)

    monkeypatch.setattr("leaper.layers.files.open", flaky, raising=False)
    monkeypatch.setattr("leaper.layers.files.RETRY_SECONDS", (0, 0))
    with pytest.raises(InputError, match=f"cannot read .*{os.strerror(errno)}"):
        compiled(TILES, "bfs", **saved)
    assert key_files(saved["disk"]) == before
    failures = iter(range(2))
    result = compiled(TILES, "bfs", **saved)
    assert (result.cost, result.expanded < 14_000) == (36, True)


def test_another_heuristic_does_not_delete_saved_layers(saved):
    options = saved | {"max_nodes": 50}
    assert compiled(TILES, ASTAR, heuristic="distance", **options).reason == "nodes"
    before = key_files(saved["disk"])
    with pytest.raises(InputError, match=r"another heuristic.*delete .*leaper-saved-"):
        compiled(TILES, ASTAR, heuristic="misplaced", **options)
    assert key_files(saved["disk"]) == before != []
    shutil.rmtree(before[0].parent)
    assert compiled(TILES, ASTAR, heuristic="misplaced", **saved).cost == 36


@pytest.mark.filterwarnings("ignore:.*missing or damaged")
def test_a_disk_that_keeps_losing_files_is_reported(small):
    losing = Inline(lambda _: [path.unlink() for path in key_files(small["disk"])])
    with pytest.raises(InputError, match="missing or damaged, and not for the first time"):
        census(TILES, executor=losing, **small)


def test_the_disk_limit_and_a_full_disk_stop_a_run_that_then_goes_on(counts, saved, monkeypatch):
    result = compiled(TILES, "bfs", **saved | {"checkpoint": None, "disk_limit": "4K"})
    assert (result.status, result.reason) == ("stopped", "disk")
    assert not os.listdir(saved["disk"])

    limited = census(TILES, disk_limit="4K", **saved)
    assert 0 < sum(map(os.path.getsize, key_files(saved["disk"]))) <= 4 * 1024

    def replace(source, target, real=os.replace):
        if str(target).endswith(".keys") and len(key_files(saved["disk"])) > 7:
            raise OSError(ENOSPC, "No space left on device")
        real(source, target)

    with monkeypatch.context() as full:
        full.setattr(os, "replace", replace)
        stopped = census(TILES, **saved)
    for part in (limited, stopped):
        assert (part.counts, part.complete) == (counts[: len(part.counts)], False)
    assert census(TILES, **saved).counts == counts


def test_by_default_a_tenth_of_the_volume_stays_free(small, monkeypatch):
    usage = shutil.disk_usage(".")._replace(total=10**9, free=10**8 - 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert compiled(TILES, "bfs", **small).reason == "disk"
    assert compiled(TILES, "bfs", disk_limit="1M", **small).cost == 36


def test_runs_share_a_folder_and_delete_only_their_own_files(counts, small, disk, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "here")
    abandoned = disk / f"leaper-temporary-here-{'0' * 16}"
    theirs = [disk / "notes.txt", disk / "other" / f"{'1' * 16}.keys", abandoned / "notes.txt"]
    # Where locks hold on one host only, another host's live folder looks just as unlocked.
    theirs += [disk / f"leaper-temporary-here-too-{'0' * 16}" / f"{'3' * 16}.keys"]
    for path in [*theirs, abandoned / f"{'2' * 16}.keys"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("kept")
    others = []
    meanwhile = Inline(lambda job: job == 20 and others.append(census(TILES, **small).counts))
    assert [census(TILES, executor=meanwhile, **small).counts] == others == [counts]
    assert {path for path in disk.rglob("*") if path.is_file()} == set(theirs)


def test_a_checkpoint_s_layers_serve_one_run_and_one_algorithm(saved):
    def again(job):
        if job == 1:
            with pytest.raises(
                InputError, match=r"another run with this checkpoint.*delete .*lock$"
            ):
                compiled(TILES, "bfs", **saved)

    executor = Inline(again)
    assert compiled(TILES, "bfs", max_nodes=8000, executor=executor, **saved).reason == "nodes"
    assert executor.jobs
    files = key_files(saved["disk"])
    with pytest.raises(InputError, match="unfinished layers of bfs"):
        compiled(TILES, "bidirectional", **saved)
    with pytest.raises(InputError, match="checkpoint of solve, expected one of census"):
        census(TILES, **saved)
    compiled(TILES, "bfs", saved["checkpoint"], max_nodes=5)  # With no folder, they stay.
    assert key_files(saved["disk"]) == files
    assert compiled(TILES, "bfs", **saved).expanded < 14_000


def test_a_worker_that_cannot_see_the_folder_says_so(small, disk, tmp_path):
    class Elsewhere(Inline):
        def submit(self, *job):
            hidden = disk.rename(tmp_path / "hidden")
            future = super().submit(*job)
            hidden.rename(disk)
            return future

    with pytest.raises(InputError, match=r"a worker on .* cannot see .*layers"):
        census(TILES, executor=Elsewhere(), **small)


def test_a_lost_dask_worker_changes_no_count(counts, small):
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    quiet["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **quiet) as cluster, Client(cluster) as client:
        dask, victim, jobs = client.get_executor(), min(client.run(os.getpid).values()), count()

        class Killing(Executor):
            def submit(self, *job):
                future = dask.submit(*job)
                if next(jobs) == 9:
                    os.kill(victim, signal.SIGKILL)
                return future

        found = census(TILES, executor=Killing(), **small)
    assert (found.counts, next(jobs) > 10) == (counts, True)


def test_progress_tells_the_layer_the_states_and_the_disk(counts, small):
    seen, ticks = [], count(step=0.002)
    compiled(TILES, "bfs", progress=seen.append, now=ticks.__next__, **small)
    layered = [each for each in seen if each.disk]
    assert len({each.layer for each in layered}) > 1
    assert all(each.states > each.layer and len(each) == 3 for each in layered)


def test_what_cannot_go_to_disk_is_refused(small, disk, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="disk: cannot write in"):
        solve(TILES, disk=tmp_path / "file" / "layers")
    with pytest.raises(InputError, match="needs disk"):
        census(TILES, checkpoint=tmp_path / "work.json")
    with ThreadPoolExecutor(1) as threads, pytest.raises(InputError, match="needs disk"):
        solve(TILES, algorithm="bfs", executor=threads)
    with pytest.raises(InputError, match="astar cannot use disk"):
        solve(TILES, algorithm="astar", **small)
