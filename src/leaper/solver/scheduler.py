"""The loop that carries out a family's plan: it gives turns to searches, and builds tables."""

from collections.abc import Callable, Mapping
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING

from leaper.family.base import Family
from leaper.family.plan import Plan, Request, Search
from leaper.model.trace import Trace
from leaper.runtime.context import Context
from leaper.runtime.counters import Counters
from leaper.runtime.run import Run
from leaper.runtime.tiers import LOADING_SECONDS, BatchState
from leaper.solver.registry import Algorithm
from leaper.solver.starting import is_compiled, start_run
from leaper.solver.turns import LONGEST_TURN, seconds_due, turn_seconds

if TYPE_CHECKING:
    from leaper.distance.policy import Table

__all__ = ["BatchState", "Scheduler"]

_LATER_PLAIN_SHARE = 1 / 4
"""The share of the plain allowance that each quick search after the first gets."""
_CHECK_AGAIN_AFTER = 1.5
"""Build times are estimated again when the search time has grown by this factor, since they fall
once Numba has been imported."""


class Scheduler:
    """The work on one problem. All of its runs add to the bounds in `context`.

    `reported` is the run that the result describes: the one that settled the bounds, or else the
    prover. `source` names what answers where no run does. `after_turn` is called between turns,
    when no search is in mid-step.
    """

    def __init__(
        self,
        family: Family,
        request: Request,
        context: Context,
        algorithms: Mapping[str, Algorithm],
        batch: BatchState,
        trace: Trace | None = None,
    ) -> None:
        self.family, self.context, self.trace = family, context, trace
        self._request, self._algorithms, self._batch = request, algorithms, batch
        self.reported: Run | None = None
        self.source = "proof" if request.algorithm == "auto" else request.algorithm
        self.after_turn: Callable[[], None] = lambda: None
        self._runs: dict[Search, Run] = {}
        self._ended: set[Search] = set()
        self._limit: str | None = None  # The limit that ended the latest prover.

    @property
    def counters(self) -> Counters:
        """The work of the reported run."""
        return (self.reported.context if self.reported else self.context).counters

    def solve(self) -> str:
        """Do the work, and return why it ended: `settled`, `gap`, or the limit that came first."""
        with closing(self), self.context.budget.until_limit() as limit:
            if not (self.context.bounds.ending or self._answered()):
                self._follow_plan()
        return limit.reason or self.context.bounds.ending or "settled"

    def _follow_plan(self) -> None:
        """Try plain Python briefly, then give turns, and build each table that falls due."""
        bounds, plan = self.context.bounds, self._plan()
        self._hold_tables()
        if not self._due_table(at_once=False):
            self._try_plain(plan)
        while not bounds.ending:
            prover = self._prover(plan)
            # A table needs less memory than a search, so one may help when no prover has room.
            at_once = plan.table_first if prover else self._limit == "memory"
            if (prover or at_once) and (table := self._due_table(at_once)):
                self._build(table)
            elif not (search := self._next_search(plan, prover)):
                raise self.context.budget.stopped(self._limit or "memory")
            elif not self._turn(search, turn_seconds(self.context)):
                continue
            if not bounds.ending:
                plan = self._plan()  # A table was built or a run has ended, which may change it.

    def close(self) -> None:
        """End every run."""
        while self._runs:
            self._runs.popitem()[1].close()

    def _answered(self) -> bool:
        """Settle the bounds without a search, if the family can."""
        bounds = self.context.bounds
        if answer := self.family.answer(self._request, self.context):
            self.source = answer.source or self.source
            bounds.offer(answer.found._replace(optimal=True)) if answer.found else bounds.prove(inf)
        return answer is not None

    def _plan(self) -> Plan:
        """The family's plan, with a watcher if its prover cannot see that there is no solution."""
        family = self.family
        plan, watcher = family.plan(self._request), None
        if family.remaining and family.remaining.last:  # A share of another machine's IDA*.
            return plan._replace(searches=plan.searches[:1])
        if self._algorithms[plan.searches[0].algorithm].forgetful:
            watcher = family.watcher()
        if self.trace:  # A trace tells of one search.
            plan = Plan([], plan.searches[:1])
        return plan._replace(searches=[*plan.searches, watcher]) if watcher else plan

    # Whose turn it is

    def _prover(self, plan: Plan) -> Search | None:
        """The first prover that has not ended. Only a lack of memory lets the next one begin."""
        provers = (s for s in plan.searches if s.role == "prover" and s not in self._ended)
        return next(provers, None) if self._limit in (None, "memory") else None

    def _next_search(self, plan: Plan, prover: Search | None) -> Search | None:
        """A beam or a watcher that has had less than its share of the time, or else the prover."""
        bounds = self.context.bounds
        for search in plan.searches:
            if search.role == "prover" or search in self._ended:
                continue
            if prover:
                had = self._runs[search].seconds if search in self._runs else 0
                due = had < seconds_due(search, self._runs.get(prover), self.context)
            elif search.role == "watcher":
                due = self.family.size <= min(search.max_nodes, self.context.counters.limit)
            else:  # With no hope of a proof, the user still wants a solution, or a better one.
                due = bounds.best is None or bounds.gap is not None
            if due:
                return search
        return prover

    # Running searches

    def _try_plain(self, plan: Plan) -> None:
        """Try each quick search in plain Python, for about as long as starting a kernel takes."""
        bounds, request, share = self.context.bounds, self._request, 1.0
        beam_first = bounds.gap is not None
        for search in sorted(plan.quick, key=lambda each: (each.role == "prover") == beam_first):
            algorithm = self._algorithms[search.algorithm]
            if request.tier or algorithm.plain is algorithm.compiled:
                continue  # There is no choice of tier.
            if search.role != "prover" and not request.may_stop:
                continue  # With no limit, a beam serves only Ctrl-C in long work.
            if not is_compiled(self.family, search, request, self.context):
                continue  # It will run in plain Python anyway.
            (seconds, nodes), plain = self._batch.allowance(), search._replace(tier="plain")
            self._runs[plain] = run = self._start(plain)
            seconds = min(seconds, self.context.budget.deadline / 4)
            ended = self._turn(plain, share * seconds, int(share * nodes))
            self.close()
            self._batch.add_plain(run.seconds)
            if bounds.ending:
                return
            if ended and run.context.counters.expanded >= run.context.counters.limit:
                # Starting again compiled would only spend the node limit a second time.
                self._ended.update(each for each in plan.searches if each.role == search.role)
            share = _LATER_PLAIN_SHARE

    def _turn(self, search: Search, seconds: float, nodes: float = inf) -> bool:
        """Give a search one turn, and return whether it has ended."""
        budget = self.context.budget
        if search not in self._runs:
            self._runs[search] = self._start(search)
        run = self._runs[search]
        if search.role == "prover" or not self.reported:
            self.reported = run
        before, ended = run.seconds, True
        with budget.until_limit() as limit:
            ended = run.advance(seconds, nodes)
        self.family.shared.searched += run.seconds - before
        if limit.reason == "time":
            raise budget.stopped("time")
        if self.context.bounds.ending:
            self.reported = self.reported if search.role == "watcher" else run
            return True
        if ended:
            self._runs.pop(search).close()
            self._ended.add(search)
            if limit.reason and search.role == "prover":
                self._limit = limit.reason
        self.after_turn()
        return ended

    def _start(self, search: Search) -> Run:
        family, request = self.family, self._request
        run = start_run(family, search, request, self.context, self._algorithms, self.trace)
        self._batch.kernel_in_use |= run.compiled
        return run

    # Building tables

    def _due_table(self, at_once: bool) -> "Table[None] | None":
        """The table to build now: one whose build takes no longer than the searching that it saves.

        A long batch is expected to search more than it has so far. With `at_once` some table is
        wanted anyway: the strongest that takes no longer than loading a kernel, or the quickest.
        """
        shared = self.family.shared
        expected = shared.searched * self._batch.growth
        if self.trace or (expected < shared.next_check and not at_once):
            return None
        with self.context.budget.paused():
            from leaper.distance.policy import next_table
        if shared.candidates is None:
            shared.candidates = self.family.tables(self._request, self.context)
        affordable = max(expected, LOADING_SECONDS) if at_once else expected
        table, build_time = next_table(shared.candidates, affordable, self.context)
        shared.next_check = min(build_time, _CHECK_AGAIN_AFTER * expected)
        return table if at_once or build_time <= expected else None

    def _build(self, table: "Table[None]") -> None:
        """Build a table. The searches give up their memory for it, and start again afterwards."""
        from leaper.distance.policy import build

        self.close()
        budget, context = self.context.budget, self.context.beside()
        context.counters.limit = context.counters.limit if table.nodes else inf
        run = Run(context, table.name, build(table, context))
        run.compiled = bool(table.builder)
        with closing(run), budget.until_limit() as limit:
            while not run.advance(LONGEST_TURN):
                self.after_turn()
        if limit.reason == "time":
            raise budget.stopped("time")
        # A table that failed is not tried again, and one that is there makes weaker ones useless.
        candidates = self.family.shared.candidates or []
        place = candidates.index(table)
        del candidates[place if limit.reason else 0 : place + 1]
        if not limit.reason:
            self._ended, self._limit = set(), None
            self._hold_tables()
            self.reported = run if self._answered() else self.reported

    def _hold_tables(self) -> None:
        """Count the tables against a given limit. The default limit is of what is still free."""
        if (memory := self.context.budget.memory).is_given:
            memory.held = self.family.shared.memory
