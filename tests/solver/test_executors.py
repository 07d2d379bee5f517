"""Batches on threads, processes and a Dask cluster on loopback."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, islice, permutations
from math import inf

import cloudpickle
import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

from leaper import Board, InputError, Journey, Problem, Puzzle, solve, solve_many
from leaper.journey.lines import JourneyLines
from leaper.model.display import details_of
from leaper.runtime.budget import Budget
from leaper.runtime.limits import Limits
from leaper.runtime.subtrees import Subtrees
from leaper.solver.batch import answer_lines
from leaper.solver.cluster.chunks import WINDOW
from leaper.solver.session import Session


@contextmanager
def dask_client(**settings):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            **settings,
        ) as workers,
        Client(workers) as client,
    ):
        yield client


@contextmanager
def cluster():
    with dask_client() as client:
        yield client.get_executor()


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    start = {
        "threads": lambda: ThreadPoolExecutor(3),
        "processes": lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
        "dask": cluster,
    }
    with start[request.param]() as running:
        yield running


def walks(lengths):
    """Journeys whose costs are `lengths`."""
    return (Journey((0, 0), (n, 0), board=Board(50, 1), piece="wazir") for n in lengths)


def test_every_executor_gives_the_answers_of_one_process(executor, stored_tables):
    lengths = [n * 7 % 50 for n in range(700)]
    unpicklable = threading.Lock()
    results = solve_many(walks(lengths), executor=executor, progress=lambda _: unpicklable)
    assert [(r.cost, len(r.moves)) for r in results] == [(n, n) for n in lengths]

    lines = ["a1 h8", "", "a1", "a1 b2"]
    answers = list(answer_lines(JourneyLines(Board(8, 8)), lines, executor=executor))
    assert [answers[0], answers[2]] == [(1, 6), (4, 4)]
    assert isinstance(answers[1][1], InputError)

    puzzle = Puzzle("123/45.", "123/45.", piece="wazir")
    boards = [f"{a}{b}{c}/{d}{e}{f}" for a, b, c, d, e, f in permutations("12345.")]
    here = answer_lines(puzzle, boards, algorithm="bfs")
    there = answer_lines(puzzle, boards, executor=executor, algorithm="table")
    assert [getattr(a, "status", a) for _, a in there] == [getattr(a, "status", a) for _, a in here]
    assert len(stored_tables()) == 1


def test_no_result_is_lost_when_a_worker_is_killed(tmp_path):
    marker = str(tmp_path / "killed")

    def fatal_once(n):
        if not os.path.exists(marker):
            os.mkdir(marker)
            os.kill(os.getpid(), signal.SIGKILL)
        return [n + 1]

    lengths = [n % 50 for n in range(600)]
    problems = [*walks(lengths), Problem(0, goal=77, neighbors=fatal_once), *walks(lengths)]
    with cluster() as executor:
        costs = [result.cost for result in solve_many(problems, executor=executor)]
    assert os.path.exists(marker)
    assert costs == [*lengths, 77, *lengths]


def test_each_thread_keeps_one_session_for_the_whole_batch(monkeypatch):
    made, begin = [], Session.__init__
    monkeypatch.setattr(Session, "__init__", lambda *a, **k: made.append(1) or begin(*a, **k))
    with ThreadPoolExecutor(2) as executor:
        assert sum(r.cost for r in solve_many(walks([1] * 2000), executor=executor)) == 2000
    assert len(made) <= 3  # One more checks the options.


def test_results_before_an_exception_are_delivered():
    broken = Problem(0, goal=1, neighbors=lambda n: [1 // n])
    with ThreadPoolExecutor(2) as executor:
        results = solve_many([*walks([3] * 1000), broken, *walks([4] * 50)], executor=executor)
        assert [result.cost for result in islice(results, 1000)] == [3] * 1000
        with pytest.raises(ZeroDivisionError):
            next(results)


def test_an_endless_stream_fills_only_the_window_and_closing_cancels_it():
    futures, numbers = [], count()

    class Stalled:
        """Finishes its first family once the window is full, and never another."""

        def submit(self, function, chunk):
            futures.append(Future())
            if len(futures) == WINDOW:
                futures[0].set_result(function(chunk))
            return futures[-1]

    results = solve_many(walks(2 for _ in numbers), executor=Stalled())
    assert next(results).cost == 2
    results.close()
    assert next(numbers) == len(futures) == WINDOW
    assert all(future.cancelled() for future in futures[1:])


def test_one_search_is_shared_out_without_loss_or_repetition(executor):
    options = {"algorithm": "idastar", "heuristic": "distance", "workers": 1}
    eight = Puzzle.load("eight")
    # A search this small takes its nodes one at a time in both tiers, so a pause repeats none.
    alone, shared = (solve(eight, max_cost=27, executor=e, **options) for e in (None, executor))
    assert (shared.status, shared.lower_bound) == ("too-far", 29)
    assert (shared.expanded, shared.generated) == (alone.expanded, alone.generated)
    alone, shared = (solve(eight, max_cost=29, executor=e, **options) for e in (None, executor))
    assert (shared.status, shared.lower_bound) == ("too-far", 31)
    assert shared.expanded >= alone.expanded
    assert shared.generated >= alone.generated
    assert solve(eight, executor=executor, **options).cost == 31


@pytest.mark.parametrize("quota", [1000, 3000, 5000])
def test_a_job_that_stops_within_a_block_repeats_some_nodes_for_the_same_bound(quota):
    eight = Puzzle.load("eight")
    session = Session("idastar", "distance", tier="compiled", workers=1)
    whole = Subtrees(29, inf, [[session.solve(eight).path[0]]], effort=20_000)
    alone, _ = session.search_subtrees(eight, whole, 10**6, inf)
    left, expanded = whole, 0
    while left.paths:
        result, left = session.search_subtrees(eight, left, quota, inf)
        expanded += result.expanded
    assert left.least_cut == 31
    assert alone.expanded < expanded < 2 * alone.expanded


def test_a_shared_search_heeds_limits_and_goes_on_from_its_checkpoint(tmp_path):
    options = {"algorithm": "idastar", "heuristic": "distance", "max_cost": 29}
    eight, parts = Puzzle.load("eight"), []
    with ThreadPoolExecutor(2) as executor:
        while not parts or parts[-1].status == "stopped":
            more = {"checkpoint": tmp_path / "work", "max_nodes": 2000}
            parts.append(solve(eight, executor=executor, **options, **more))
        hard = Problem(0, goal=-1, neighbors=lambda n: (2 * n + 1, 2 * n + 2))
        timed = solve(hard, algorithm="idastar", executor=executor, time_limit=0.2)
    assert {part.expanded for part in parts[:-1]} == {2000}
    assert sum(part.expanded for part in parts) == solve(eight, workers=1, **options).expanded
    assert (timed.status, timed.reason) == ("stopped", "time")


def test_a_search_on_a_dask_client_keeps_to_its_workers_memory_and_survives_a_lost_one(tmp_path):
    marker, here = str(tmp_path / "killed"), os.getpid()

    def fatal_once(n):
        if n == 300 and os.getpid() != here and not os.path.exists(marker):
            os.mkdir(marker)
            os.kill(os.getpid(), signal.SIGKILL)
        return n + 1, 2 * n

    with dask_client(memory_limit=560 * 10**6) as client:
        # A search on a worker plans for that worker's memory, and not for the machine's.
        planned = client.submit(lambda: Budget(Limits()).memory.limit).result()
        problem = Problem(1, goal=1000, neighbors=fatal_once)
        # 1000 is 1111101000 in binary: nine doublings and five additions.
        assert solve(problem, algorithm="idastar", executor=client).cost == 14
    assert os.path.exists(marker)
    assert 100 * 10**6 < planned < 280 * 10**6


@pytest.mark.parametrize(("algorithm", "remedy"), [("astar", "idastar and auto"), ("bfs", "disk")])
def test_only_idastar_is_shared_out_in_memory(algorithm, remedy):
    with ThreadPoolExecutor(1) as executor, pytest.raises(InputError, match=remedy):
        solve(Puzzle.load("eight"), algorithm=algorithm, executor=executor)


def test_a_batch_on_dask_sends_a_large_board_once_and_never_gets_it_back():
    board = Board(300, 300, holes=[(x, y) for x in range(300) for y in range(1, 300, 2)])
    journeys = [Journey((0, 0), (n, 0), board=board, piece="wazir") for n in range(40)]
    with dask_client(processes=False, protocol="tcp") as client:
        scheduler, sizes = client.cluster.scheduler, []

        class Measuring(SchedulerPlugin):
            def update_graph(self, scheduler, *, keys, **_):
                sizes.extend(len(cloudpickle.dumps(scheduler.tasks[key].run_spec)) for key in keys)

        scheduler.add_plugin(Measuring())
        results = list(solve_many(journeys, executor=client, algorithm="bfs"))
    assert [result.cost for result in results] == list(range(40))
    assert len(sizes) > 2
    assert sum(sizes) < 2 * max(sizes)
    assert all(details_of(result).problem.board is board for result in results)
