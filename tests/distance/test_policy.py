"""When a table is built, on a clock that only the build moves."""

from math import inf
from uuid import uuid4

import pytest

from leaper.distance.policy import Table, build, build_seconds, next_table, search_first
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.loading import COMPILING_SECONDS, loading_seconds


class Machine:
    """A clock, and tables whose builds move it."""

    def __init__(self):
        self.now = 0

    def context(self, **limits):
        return Context.under(Limits(workers=1, **limits), Clock(lambda: self.now))

    def table(self, work, takes=0, builder=None, memory=0, nodes=0):
        def steps(context):
            self.now += takes
            yield None
            return "built"

        return Table(f"{work} s", builder, work, memory, steps, nodes)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return Machine()


def test_the_strongest_table_that_is_due_is_chosen_or_else_the_first_to_fall_due(machine):
    tables = [machine.table(work) for work in (1, 4, 2, 50)]
    chosen = [next_table(tables, searched, machine.context())[1] for searched in (0, 1.5, 10, 99)]
    assert chosen == [1, 1, 2, 50]
    assert next_table([], 5, machine.context()) == (None, inf)


@pytest.mark.parametrize("limit", [{"time_limit": 7}, {"memory_limit": 99}, {"max_nodes": 9}])
def test_a_limit_rules_a_table_out(machine, limit):
    table = machine.table(4, memory=100, nodes=10)
    assert build_seconds(table, machine.context(time_limit=8, memory_limit=100, max_nodes=10)) == 4
    assert build_seconds(table, machine.context(**limit)) == inf


def test_compiling_counts_until_the_builder_has_run_and_then_its_measured_rate_does(machine):
    builder, context = uuid4().hex, machine.context()
    large = machine.table(10, builder=builder)
    assert build_seconds(large, context) == 10 + COMPILING_SECONDS + loading_seconds()
    assert context.finish(build(machine.table(1, takes=3, builder=builder), context)) == "built"
    assert build_seconds(large, context) == 30 + loading_seconds()


def test_a_search_has_as_long_as_the_build_would_take(machine):
    def search(seconds):
        context = machine.context()

        def work():
            machine.now += seconds
            context.check()
            return "found"

        return search_first(machine.table(5), context, work)

    assert (search(4), search(6)) == ("found", None)
