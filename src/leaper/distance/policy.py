"""When to build a table. Every verb asks here.

A table is built once searching without it has taken as long as building it would. That takes at
most about twice as long as the better choice, had it been known in advance. Only a plan that is
sure to need a table, as for a hard 15-puzzle, starts with one (`Plan.table_first`).

`solve` pauses its searches, and asks a `Schedule` between their turns. Census and counting give
their search to `search_first`. `generate` must not depend on the clock, and asks `repays`.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from math import inf
from typing import Generic, NamedTuple, TypeVar

from leaper.jit.history import note_run, plain_allowance
from leaper.runtime.context import Context, Steps
from leaper.runtime.loading import COMPILING_SECONDS, LOADING_SECONDS, loading_seconds

T = TypeVar("T")
U = TypeVar("U")

_LEAST_TIMED_SECONDS = 0.2
"""A shorter build says more about its overheads than about the machine."""
_MOST_RATE = 4
"""A measured rate is kept within this factor of 1, since the machine may have been busy."""
_FIRST_CHECK = 0.1
"""The seconds of searching before any table is considered, since listing them takes imports."""
_CHECK_AGAIN_AFTER = 1.5
"""Build times are estimated again when the search time has grown by this factor, since they fall
once a kernel has been loaded."""


class Table(NamedTuple, Generic[T]):
    """A table that could be built: what that takes, and how it is done.

    `work` is the seconds that one core of a typical machine needs. `builder` names the kernel that
    does it, or is `None` if plain Python builds the table or only loads it. `nodes` are the
    expansions that count against `max_nodes`. `build` can pause, as a search does.
    """

    name: str
    builder: str | None
    work: float
    memory: int
    build: Callable[[Context], Steps[T]]
    nodes: int = 0

    def then(self, use: Callable[[T], U]) -> "Table[U]":
        """The same table, whose build ends by passing it to `use`, and gives what that returns."""

        def build(context: Context) -> Steps[U]:
            return use((yield from self.build(context)))

        return Table(self.name, self.builder, self.work, self.memory, build, self.nodes)


def build_seconds(table: Table[T], context: Context) -> float:
    """About how long it takes to have the table here, or infinity if a limit rules it out.

    A table must leave as much of the time limit for using it as it takes itself.
    """
    budget = context.budget
    if table.nodes > context.counters.limit or table.memory > budget.memory.limit:
        return inf
    seconds, start_up = table.work, 0.0
    if table.builder:
        with budget.paused():
            rate = _measured_rate(table.builder)
        seconds = budget.on_all_cores(table.work) * (rate or 1)
        start_up = loading_seconds() + (0 if rate else COMPILING_SECONDS)
    # Loading and compiling keep the user waiting, but do not count against the time limit.
    return seconds + start_up if 2 * seconds <= budget.deadline - budget.clock.seconds else inf


def next_table(
    tables: Sequence[Table[T]], searched: float, context: Context
) -> tuple[Table[T] | None, float]:
    """The table to build next, and the search time at which it is due.

    `tables` run from the weakest to the strongest. The choice is the strongest that is due after
    `searched` seconds, or else the one that is due first.
    """
    timed = [(t, seconds) for t in tables if (seconds := build_seconds(t, context)) < inf]
    if due := [(table, seconds) for table, seconds in timed if seconds <= searched]:
        return due[-1]
    return min(timed, key=lambda pair: pair[1], default=(None, inf))


class Schedule:
    """The tables that a batch may still build, and the seconds that it has `searched` so far."""

    def __init__(self) -> None:
        self.searched = 0.0
        self.list_again()

    def list_again(self) -> None:
        """Forget the tables that were listed, because there may now be others."""
        self._tables: list[Table[None]] | None = None
        self._next_check = _FIRST_CHECK

    def due(
        self,
        tables: Callable[[], list[Table[None]]],
        context: Context,
        growth: float,
        at_once: bool,
    ) -> Table[None] | None:
        """The table to build now: one whose build takes no longer than the searching that it saves.

        The searching to come is `growth` times that done so far. With `at_once` some table is
        wanted anyway: the strongest that takes no longer than loading a kernel, or the quickest.
        """
        expected = self.searched * growth
        if expected < self._next_check and not at_once:
            return None
        if self._tables is None:
            self._tables = tables()
        affordable = max(expected, LOADING_SECONDS) if at_once else expected
        table, seconds = next_table(self._tables, affordable, context)
        self._next_check = min(seconds, _CHECK_AGAIN_AFTER * expected)
        return table if at_once or seconds <= expected else None

    def strike_off(self, table: Table[None], built: bool) -> None:
        """Drop a table that has been tried. One that was built makes the weaker ones useless."""
        assert self._tables
        place = self._tables.index(table)
        del self._tables[0 if built else place : place + 1]


def search_first(
    table: Table[U],
    context: Context,
    plain: Callable[[], T],
    compiled: Callable[[], T] | None = None,
    share: float = 1,
) -> T | None:
    """What a search returns, or `None` if the table should be built and read in its place.

    The search has a `share` of the time that the build would take. If that repays loading its
    `compiled` twin, that takes over after a short try in plain Python.
    """
    seconds = share * build_seconds(table, context)
    memory = context.budget.memory.limit
    search = plain
    work = f"a search in place of {table.name}"
    if compiled and seconds > LOADING_SECONDS + (allowance := plain_allowance(work)).seconds:
        with context.attempt(allowance.nodes, allowance.seconds, memory):
            return plain()
        note_run(work)
        search = compiled
    if seconds == inf:
        return search()
    with context.attempt(seconds=seconds, size=memory):
        return search()
    return None


def repays(table: Table[U], searching: float) -> bool:
    """Whether a table beats so many seconds of searching, going by its declared work alone.

    It asks no clock, so that work with a seed takes the same course on every machine.
    """
    return table.work <= searching


def build(table: Table[T], context: Context) -> Steps[T]:
    """Build the table, and remember how fast its builder is on this machine."""
    budget, began = context.budget, context.budget.clock.seconds
    with closing(table.build(context)) as steps:
        built = yield from steps
    if table.builder:
        expected, rate = budget.on_all_cores(table.work), _measured_rate(table.builder)
        if expected >= _LEAST_TIMED_SECONDS:
            measured = (budget.clock.seconds - began) / expected
            _save_rate(table.builder, min(max(measured, 1 / _MOST_RATE), _MOST_RATE))
        elif not rate:
            _save_rate(table.builder, 1)
    return built


def _measured_rate(builder: str) -> float | None:
    """The builder's time here over a typical machine's, or `None` if it has never run.

    The rate is kept with the compiled code, so having one also shows that none need be compiled.
    """
    from leaper.jit import store

    saved = store.load(("build rate", builder))
    return float(saved) if saved else None


def _save_rate(builder: str, rate: float) -> None:
    from leaper.jit import store

    store.save(("build rate", builder), str(rate).encode())
