"""The loop that carries out a family's plan: it gives turns to searches, and builds tables."""

from collections.abc import Callable, Mapping
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING

from leaper.families.base import SMALL_SPACE, Family
from leaper.families.checks.heuristic import with_heuristic_checked
from leaper.families.plan import Plan, Request, Search
from leaper.model.trace import Trace
from leaper.runtime import tiers
from leaper.runtime.bounds import Bounds
from leaper.runtime.context import Context, Steps
from leaper.runtime.run import Run
from leaper.solver.registry import Algorithm

if TYPE_CHECKING:
    from leaper.tables.policy import Table

# None of these constants can change a verdict.

_SHORTEST_TURN, _LONGEST_TURN = 0.002, 0.1
"""Turns grow with the time spent: short work ends promptly, and long work keeps its caches warm."""
_BEAM_SHARE, _LIMITED_BEAM_SHARE = 1 / 16, 1 / 3
"""A beam's time as a share of the prover's: with no time limit, and once it has a solution."""
_PARTNER_LEAD, _PARTNER_MEMORY = 2, 1 / 4
"""After each bound a partner has twice the prover's time so far, since the next bound will take
several times that. It may hold a quarter of the memory."""
_WATCHER_SHARE, _WATCHER_NODES = 0.01, 500_000
"""What a watcher gets in a space that it is unlikely to exhaust."""
_LATER_PLAIN_SHARE = 1 / 4
"""Of the plain allowance, for each quick search after the first."""
_MOST_FORESIGHT = 10
"""A batch is taken to go on as it began for at most this many times as long again."""


class BatchState:
    """What the scheduler knows of the batch that a problem belongs to.

    `ahead` is the number of problems still to come for each that has been started.
    `plain_seconds` is the time that short tries in plain Python have taken, or infinite once a
    kernel has run.
    """

    ahead = 0.0
    plain_seconds = 0.0

    def allowance(self) -> tiers.Allowance:
        """What plain Python gets for the next search."""
        if self.plain_seconds > tiers.LOADING_SECONDS:
            return tiers.KERNEL_IN_USE
        soon = not tiers.loading_seconds() or self.ahead > _MOST_FORESIGHT
        return tiers.AFTER_LOADING if soon else tiers.BEFORE_LOADING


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
        self._limit = "memory"  # What ended the latest prover. Any other limit ends them all.

    def solve(self) -> str:
        """Do the work, and return why it ended: `settled`, `gap`, or the limit that came first."""
        with closing(self), self.context.budget.until_limit() as limit:
            if not (self.context.bounds.ending or self._answered()):
                self._follow_plan()
        return limit.reason or self.context.bounds.ending or "settled"

    def _follow_plan(self) -> None:
        bounds = self.context.bounds
        if (memory := self.context.budget.memory).is_given:  # The default is of what is still free.
            memory.held = self.family.shared.memory
        plan = self._plan()
        if not self._table_due(at_once=False):
            self._try_plain(plan)
        while not bounds.ending:
            prover = self._prover(plan)
            at_once = plan.table_first if prover else self._limit == "memory"
            if (prover or at_once) and (table := self._table_due(at_once)):
                self._build(table)
            elif not (search := self._next_search(plan, prover)):
                raise self.context.budget.stopped(self._limit)
            elif not self._turn(search, self._turn_length()):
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
        return next(provers, None) if self._limit == "memory" else None

    def _next_search(self, plan: Plan, prover: Search | None) -> Search | None:
        """A beam or a watcher that has had less than its share of the time, or else the prover."""
        bounds = self.context.bounds
        for search in plan.searches:
            if search.role == "prover" or search in self._ended:
                continue
            if prover:
                had = self._runs[search].seconds if search in self._runs else 0
                due = had < self._share(search, self._runs.get(prover))
            elif search.role == "watcher":
                due = self.family.size <= min(SMALL_SPACE, self.context.counters.limit)
            else:  # With no hope of a proof, the user still wants a solution, or a better one.
                due = bounds.best is None or bounds.gap is not None
            if due:
                return search
        return prover

    def _share(self, search: Search, prover: Run | None) -> float:
        """The seconds that a beam or a watcher is due, given those that the prover has had."""
        bounds, deadline = self.context.bounds, self.context.budget.deadline
        seconds = prover.seconds if prover else 0
        if search.role != "watcher" and bounds.gap is not None:
            return seconds + _SHORTEST_TURN
        if not prover or seconds <= min(search.delay, deadline / 8):
            return 0
        if search.role == "watcher":
            return seconds * (1 if self._may_exhaust(search) else _WATCHER_SHARE)
        share = _BEAM_SHARE if deadline == inf else _LIMITED_BEAM_SHARE if bounds.best else 1
        lead = _PARTNER_LEAD * max(prover.proved_at, search.delay) * (search.role == "partner")
        return max(share * seconds, lead)

    def _may_exhaust(self, watcher: Search) -> bool:
        return self.family.size <= SMALL_SPACE or watcher.tier != "plain"

    # Running searches

    def _try_plain(self, plan: Plan) -> None:
        """Try each quick search in plain Python, for about as long as starting a kernel takes."""
        bounds, request, share = self.context.bounds, self._request, 1.0
        beam_first = bounds.gap is not None
        for search in sorted(plan.quick, key=lambda each: (each.role == "prover") == beam_first):
            algorithm = self._algorithms[search.algorithm]
            wanted = (search.role == "prover" or request.may_stop) and not request.tier
            if not wanted or algorithm.plain is algorithm.compiled or not self._is_compiled(search):
                continue
            (seconds, nodes), plain = self._batch.allowance(), search._replace(tier="plain")
            self._runs[plain] = run = self._start(plain)
            seconds = min(seconds, self.context.budget.deadline / 4)
            ended = self._turn(plain, share * seconds, int(share * nodes))
            self.close()
            # Searches this short are no quicker compiled, however many there are.
            self._batch.plain_seconds += max(0, run.seconds - _SHORTEST_TURN / 2)
            if bounds.ending:
                return
            if ended and run.context.counters.expanded >= run.context.counters.limit:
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

    def _turn_length(self) -> float:
        return min(max(self.context.budget.clock.seconds / 8, _SHORTEST_TURN), _LONGEST_TURN)

    def _is_compiled(self, search: Search) -> bool:
        family, budget = self.family, self.context.budget
        if (search.tier or self._request.tier) == "plain" or not family.compilable:
            return False
        informed = self._algorithms[search.algorithm].informed
        return not informed or family.heuristic(search.heuristic, budget).compiled is not None

    def _start(self, search: Search) -> Run:
        family, algorithm = self.family, self._algorithms[search.algorithm]
        algorithm.require(family)
        compiled, budget = self._is_compiled(search), self.context.budget
        if compiled:
            self._batch.plain_seconds = inf
        if search.role == "watcher":
            most = inf if self._may_exhaust(search) else _WATCHER_NODES
            context = Context.within(budget, min(most, self.context.counters.limit))
        else:
            context = self.context.beside(self.trace)
        if search.role == "partner":
            context.budget.memory.most = _PARTNER_MEMORY * context.budget.memory.limit
        run = Run(context, search.algorithm)

        def describe(family: Family, search: Search) -> None:
            informed = self._algorithms[search.algorithm].informed
            run.algorithm, run.compiled = search.algorithm, search.tier == "compiled"
            run.heuristic = family.heuristic(search.heuristic, budget).name if informed else None

        def start(family: Family, search: Search, context: Context) -> Steps[None]:
            describe(family, search)  # A family may go on with another search than was planned.
            algorithm = self._algorithms[search.algorithm]
            tier = algorithm.compiled if search.tier == "compiled" else algorithm.plain
            return tier(family, search.heuristic if algorithm.informed else "none", context)

        describe(family, search := search._replace(tier="compiled" if compiled else "plain"))
        run.steps = family.search(start, search, self._request, context)
        if algorithm.informed:
            run.steps = with_heuristic_checked(run.steps, family, search.heuristic, context)
        if search.role == "watcher":
            run.steps = _watching(run.steps, self.context.bounds)
        return run

    # Building tables

    def _table_due(self, at_once: bool) -> "Table[None] | None":
        """The table that the batch's search time justifies or, `at_once`, the one to start with."""
        shared = self.family.shared
        expected = shared.searched * min(max(1, self._batch.ahead), _MOST_FORESIGHT)
        if self.trace or (expected < shared.next_check and not at_once):
            return None
        with self.context.budget.paused():
            from leaper.tables.policy import next_table
        if shared.candidates is None:
            shared.candidates = self.family.tables(self._request, self.context)
        worth = max(expected, tiers.LOADING_SECONDS) if at_once else expected
        table, due = next_table(shared.candidates, worth, self.context)
        shared.next_check = min(due, 1.5 * expected)  # Loading Numba brings a table forward.
        return table if at_once or due <= expected else None

    def _build(self, table: "Table[None]") -> None:
        """Build a table. The searches give up their memory for it, and start again afterwards."""
        from leaper.tables.policy import build

        self.close()
        budget, context = self.context.budget, self.context.beside()
        context.counters.limit = context.counters.limit if table.nodes else inf
        run = Run(context, table.name, build(table, context))
        run.compiled = bool(table.builder)
        with closing(run), budget.until_limit() as limit:
            while not run.advance(_LONGEST_TURN):
                self.after_turn()
        if limit.reason == "time":
            raise budget.stopped("time")
        # A table that failed is not tried again, and one that is there makes weaker ones useless.
        candidates = self.family.shared.candidates or []
        place = candidates.index(table)
        del candidates[place if limit.reason else 0 : place + 1]
        if not limit.reason:
            self._ended.clear()
            budget.memory.held = self.family.shared.memory * budget.memory.is_given
            self.reported = run if self._answered() else self.reported


def _watching(steps: Steps[None], bounds: Bounds) -> Steps[None]:
    """A watcher's steps. Its bounds and solution stay its own, unless it proves there is none."""
    with closing(steps):
        for report in steps:
            if report == inf:
                bounds.prove(inf)
            yield report
