"""How the scheduler shares out time, on a clock that only the searches move."""

from collections import Counter
from itertools import count
from math import inf

import pytest

from leaper import Problem
from leaper.distance.policy import Table
from leaper.family.base import Answer
from leaper.family.plan import Algorithm, Plan, Request, Search, finder, leading_finder
from leaper.problem.family import ProblemFamily
from leaper.runtime.bounds import Found
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.solver.scheduler import Scheduler
from leaper.solver.tiers import BatchState

STEP = 0.001
PROVER, BEAM = Search("prover"), finder("none")


class Scripted(ProblemFamily):
    """A family whose searches and builds follow a script, in steps of a millisecond."""

    def __init__(self, *searches, gap=None, **limits):
        super().__init__(Problem(0, goal=1, neighbors=lambda n: ()))
        self.searches, self.algorithms, self.candidates, self.built = searches, {}, [], []
        self.steps, self.starts, self.batch = Counter(), Counter(), BatchState()
        clock = Clock(lambda: STEP * self.steps.total())
        self.context = Context.under(Limits(**limits), clock, gap)
        self.bounds = self.context.bounds

    def plan(self, request):
        return Plan([], self.searches)

    def tables(self, request, context):
        return self.candidates

    def answer(self, request, context):
        return Answer("table", Found(99, ["path"])) if "complete" in self.built else None

    def script(self, name, report=lambda step: None):
        def tier(family, heuristic, context):
            self.starts[name] += 1
            for step in count(1):
                self.steps[name] += 1
                context.counters.expanded += 1
                yield report(step)
                yield None

        self.algorithms[name] = Algorithm(name, tier, tier)

    def offer(self, name, seconds):
        def build(context):
            for _ in range(round(seconds / STEP)):
                self.steps[name] += 1
                yield None
            self.built.append(name)

        self.candidates.append(Table(name, None, seconds, 0, build))

    def solve(self):
        self.scheduler = Scheduler(self, Request(), self.context, self.algorithms, self.batch)
        return self.scheduler.solve()

    def share(self, name):
        return self.steps[name] / self.steps.total()


def finding(cost, at=50):
    return lambda step: Found(cost, ["path"]) if step == at else None


def filling(step):
    if step == 20:
        raise MemoryError
    return step


@pytest.mark.parametrize(
    ("limits", "least", "most"), [({"time_limit": 20}, 0.2, 0.3), ({}, 0.04, 0.08)]
)
def test_there_is_a_solution_early_and_the_proof_has_most_of_the_time(limits, least, most):
    reports = []
    work = Scripted(PROVER, BEAM, progress=reports.append, **limits)
    work.script("prover", lambda n: n // 200)
    work.script("beam", finding(90))
    work.solve()
    assert (work.bounds.best.cost, work.starts) == (90, {"prover": 1, "beam": 1})
    assert min(report.seconds for report in reports if report.upper_bound == 90) < 1.3
    assert least < work.share("beam") < most


@pytest.mark.parametrize(
    ("gap", "reason", "lower_bound"), [(None, "settled", 90), (0.5, "gap", 60)]
)
def test_the_work_ends_when_the_bounds_meet_or_come_within_the_gap(gap, reason, lower_bound):
    work = Scripted(PROVER, BEAM, gap=gap)
    work.script("prover", lambda n: n // 10)
    work.script("beam", finding(90))
    assert (work.solve(), work.bounds.lower) == (reason, lower_bound)


def test_a_leading_finder_that_finds_the_optimum_spares_the_provers_longest_pass():
    work = Scripted(PROVER, leading_finder("none", delay=0))
    work.script("prover", lambda n: len(str(n)))  # Each bound takes ten times all before it.
    work.script("beam", finding(4, at=1500))
    assert (work.solve(), work.scheduler.reported.algorithm) == ("settled", "beam")
    assert work.steps["prover"] < 1200


def test_a_prover_that_runs_out_of_memory_leaves_the_bounds_and_a_solution():
    work = Scripted(PROVER, BEAM)
    work.script("prover", filling)
    work.script("beam", finding(90))
    assert (work.solve(), work.bounds.lower, work.bounds.upper) == ("memory", 19, 90)


def test_the_next_prover_takes_over_at_the_memory_limit_but_not_at_the_node_limit():
    for limits, reason, starts in [({}, "settled", 1), ({"max_nodes": 10}, "nodes", 0)]:
        work = Scripted(PROVER, Search("frugal"), **limits)
        work.script("prover", filling)
        work.script("frugal", lambda n: inf)
        work.offer("patterns", 5)
        work.candidates[:] = work.candidates if limits else []
        assert (work.solve(), work.starts["frugal"], work.built) == (reason, starts, [])


def test_a_table_is_built_once_searching_has_taken_as_long_as_building_will():
    work = Scripted(PROVER)
    work.script("prover")
    work.offer("weak", 0.5)
    work.offer("complete", 3)
    assert (work.solve(), work.built) == ("settled", ["weak", "complete"])
    assert 3000 <= work.steps["prover"] <= 3200
    assert (work.starts["prover"], work.scheduler.reported.algorithm) == (2, "complete")


def test_a_long_batch_builds_sooner():
    work = Scripted(PROVER)
    work.script("prover")
    work.offer("complete", 3)
    work.batch.ahead = 5
    work.solve()
    assert 600 <= work.steps["prover"] <= 700


def test_no_table_is_begun_that_would_leave_no_time_to_use_it():
    work = Scripted(PROVER, time_limit=8)
    work.script("prover")
    work.offer("complete", 3)
    assert (work.solve(), work.steps["complete"]) == ("time", 0)


def test_searches_share_one_memory_limit():
    first = Context.under(Limits(memory_limit=100)).budget
    second = first.beside()
    first.memory.require(70)
    with pytest.raises(MemoryError):
        second.memory.require(40)
    first.memory.release()
    second.memory.require(100)
