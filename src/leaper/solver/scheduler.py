"""The loop that carries out a family's plan: it gives turns to searches, and builds tables."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from math import inf

from leaper.distance import Damaged
from leaper.distance.policy import Table, build
from leaper.family.base import Family
from leaper.family.plan import Algorithm, Plan, Request, Search
from leaper.jit.history import note_run
from leaper.model.trace import Trace
from leaper.runtime.context import Context
from leaper.runtime.counters import Counters
from leaper.runtime.loading import Allowance
from leaper.solver import turns
from leaper.solver.run import Run
from leaper.solver.tiers import BatchState, tier_of

_LATER_PLAIN_SHARE = 1 / 4
"""The share of the plain allowance that each quick search after the first gets."""
_LEADING_FINDER_MEMORY = 1 / 4
"""The share of the memory for a finder with a lead. It widens fast, and the proof needs room."""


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
        self.family = family
        self.context = context
        self.trace = trace
        self.reported: Run | None = None
        self.source = "proof" if request.algorithm == "auto" else request.algorithm
        self.after_turn: Callable[[], None] = lambda: None
        self._request = request
        self._algorithms = algorithms
        self._batch = batch
        self._runs: dict[Search, Run] = {}
        self._ended: set[Search] = set()
        self._limit: str | None = None  # The limit that ended the latest prover.
        self._exhaustive: Search | None = None  # A second prover, beside a forgetful one.
        self._exhaustive_nodes = inf
        self._work = ""  # Its kind, as far as that decides which kernels it needs.

    @property
    def counters(self) -> Counters:
        """The work of the reported run."""
        return (self.reported.context if self.reported else self.context).counters

    def solve(self) -> str:
        """Do the work, and return why it ended: `settled`, `gap`, `found`, or the first limit.

        `found` says that the searches ended by themselves, with a solution that is not proved.
        """
        bounds = self.context.bounds
        with closing(self), self.context.budget.until_limit() as limit:
            if not (plan := self.begin()):
                return bounds.ending or "settled"
            self._hold_tables()
            self._work = f"{type(self.family).__name__} by {plan.searches[0].algorithm}"
            if not self._due_table(at_once=False):
                self._try_plain(plan)
            while not bounds.ending:
                prover = self._prover(plan)
                # A table needs less memory than a search, so one may help when no prover has room.
                at_once = plan.table_first if prover else self._limit == "memory"
                if (prover or at_once) and (table := self._due_table(at_once)):
                    self._build(table)
                    plan = plan if bounds.ending else self._plan()
                elif search := self._next_search(plan, prover):
                    self._turn(search, turns.turn_seconds(self.context))
                else:
                    return self._limit or "found"
        if self.reported and self.reported.compiled:
            note_run(self._work)
        return limit.reason or bounds.ending or "settled"

    def begin(self) -> Plan | None:
        """Settle the bounds without a search if that can be done, and otherwise make the plan."""
        if self.context.bounds.ending:
            return None
        self.family.prepare(self._request, self.context.budget)
        return None if self._answered() else self._plan()

    def start(self, search: Search) -> Run:
        """A run of the search, with counters and memory of its own within the work's limits."""
        family = self.family
        request = self._request
        budget = self.context.budget
        algorithm = self._algorithms[search.algorithm]
        algorithm.require(family)
        if search == self._exhaustive:  # It has bounds of its own, so that it solves nothing.
            context = Context.within(budget, self._most_exhaustive_nodes)
        else:
            context = self.context.beside(self.trace)
        if search.lead:
            context.budget.memory.most = _LEADING_FINDER_MEMORY * context.budget.memory.limit
        if not algorithm.informed:
            search = search._replace(heuristic="none")
        search = search._replace(tier=tier_of(algorithm, search, family, request, budget))
        heuristic = family.heuristic(search.heuristic, budget).name if algorithm.informed else None
        compiled = search.tier == "compiled"
        self._batch.kernel_in_use |= compiled
        steps = family.search(algorithm, search, request, context)
        rounds = algorithm.informed and family.claims.users_heuristic(request) is not None
        return Run(context, algorithm.name, steps, heuristic, compiled, rounds, algorithm.weight)

    def close(self) -> None:
        """End every run."""
        while self._runs:
            self._runs.popitem()[1].close()

    def _answered(self) -> bool:
        """Settle the bounds without a search, if the family can."""
        bounds = self.context.bounds
        try:
            answer = self.family.answer(self._request, self.context)
        except Damaged:  # The table will be built again if it falls due.
            self.family.shared.table = None
            answer = self.family.answer(self._request, self.context)
        if answer:
            self.source = answer.source or self.source
            if answer.found:
                bounds.offer(answer.found._replace(optimal=True))
            else:
                bounds.prove(inf)
        return answer is not None

    def _plan(self) -> Plan:
        """The family's plan, with a second prover if the first cannot see that there is no way."""
        family = self.family
        plan = family.plan(self._request)
        first = plan.searches[0]
        if family.remaining and family.remaining.last:  # A share of another machine's IDA*.
            return plan._replace(searches=[first])
        if self._algorithms[first.algorithm].forgetful:
            self._exhaustive, self._exhaustive_nodes = turns.exhaustive_search(family, plan)
        return Plan([], [first]) if self.trace else plan  # A trace tells of one search.

    # Whose turn it is

    def _prover(self, plan: Plan) -> Search | None:
        """The first prover that has not ended. Only a lack of memory lets the next one begin."""
        provers = (s for s in plan.searches if s.role == "prover" and s not in self._ended)
        return next(provers, None) if self._limit in (None, "memory") else None

    def _next_search(self, plan: Plan, prover: Search | None) -> Search | None:
        """A search beside the prover that has had less than its share of time, or the prover."""
        beside = [search for search in plan.searches if search.role == "finder"]
        beside += [self._exhaustive] if self._exhaustive else []
        waiting = (search for search in beside if search not in self._ended)
        return next((search for search in waiting if self._is_due(search, prover)), prover)

    def _is_due(self, search: Search, prover: Search | None) -> bool:
        bounds = self.context.bounds
        had = self._runs[search].seconds if search in self._runs else 0
        if search.role == "finder" and prover:
            return had < turns.finder_seconds(search, self._runs.get(prover), self.context)
        if search.role == "finder":  # With no hope of a proof, a solution is still wanted.
            return bounds.best is None or bounds.gap is not None
        if prover:
            run = self._runs.get(prover)
            return had < turns.exhaustive_seconds(search, self._exhaustive_nodes, run)
        return not bounds.best and self.family.size <= self._most_exhaustive_nodes

    @property
    def _most_exhaustive_nodes(self) -> float:
        return min(self._exhaustive_nodes, self.context.counters.limit)

    # Running searches

    def _try_plain(self, plan: Plan) -> None:
        """Try each quick search in plain Python, for less time than starting a kernel takes."""
        bounds = self.context.bounds
        finder_first = bounds.gap is not None
        share = 1.0
        for search in sorted(plan.quick, key=lambda each: (each.role == "prover") == finder_first):
            if not self._wants_plain_try(search):
                continue
            plain = search._replace(tier="plain")
            run = self._plain_turns(plain, share)
            self.close()
            self._batch.add_plain(run.seconds)
            if bounds.ending:
                return
            counters = run.context.counters
            if plain in self._ended and counters.expanded >= counters.limit:
                # Starting again compiled would only spend the node limit a second time.
                self._ended.update(each for each in plan.searches if each.role == search.role)
            share = _LATER_PLAIN_SHARE

    def _plain_turns(self, search: Search, share: float) -> Run:
        """Give a plain search its share of each allowance, until it ends."""
        had = Allowance(0, 0)
        for allowance in self._batch.allowances(self._work):
            seconds = share * min(allowance.seconds, self.context.budget.deadline / 4)
            nodes = int(share * allowance.nodes)
            run = self._turn(search, seconds - had.seconds, nodes - had.nodes)
            if self.context.bounds.ending or search in self._ended:
                break
            had = Allowance(run.seconds, run.context.counters.expanded)
        return run

    def _wants_plain_try(self, search: Search) -> bool:
        """Whether the search would otherwise load a kernel, and short work has a use for it."""
        request = self._request
        algorithm = self._algorithms[search.algorithm]
        if request.tier or algorithm.plain is algorithm.compiled:
            return False
        if search.role == "finder" and not request.may_stop:
            return False  # With no limit, a finder serves only Ctrl-C in long work.
        return tier_of(algorithm, search, self.family, request, self.context.budget) == "compiled"

    def _turn(self, search: Search, seconds: float, nodes: float = inf) -> Run:
        """Give a search one turn, starting it if need be, and return its run."""
        budget, bounds = self.context.budget, self.context.bounds
        if search not in self._runs:
            self._runs[search] = self.start(search)
        run = self._runs[search]
        is_planned = search != self._exhaustive
        is_main_prover = is_planned and search.role == "prover"
        if is_main_prover or not self.reported:
            self.reported = run
        before = run.seconds
        ended = True
        with budget.until_limit() as limit:
            ended = run.advance(seconds, nodes)
        self.family.shared.schedule.searched += run.seconds - before
        if run.context.bounds.lower == inf:
            bounds.prove(inf)
        if limit.reason == "time":
            raise budget.stopped("time")
        if bounds.ending:
            self.reported = run if is_planned else self.reported
            return run
        if ended:
            self._runs.pop(search).close()
            self._ended.add(search)
            if is_main_prover:
                self._limit = limit.reason
        self.after_turn()
        return run

    # Building tables

    def _due_table(self, at_once: bool) -> Table[None] | None:
        """The table to build now, if there is one. With `at_once` one is wanted, due or not."""
        if self.trace:
            return None
        tables = partial(self.family.tables, self._request, self.context)
        return self.family.shared.schedule.due(tables, self.context, self._batch.growth, at_once)

    def _build(self, table: Table[None]) -> None:
        """Build a table. The searches give up their memory for it, and start again afterwards."""
        self.close()
        budget = self.context.budget
        context = self.context.beside()
        context.counters.limit = context.counters.limit if table.nodes else inf
        run = Run(context, table.name, build(table, context), compiled=bool(table.builder))
        with closing(run), budget.until_limit() as limit:
            while not run.advance(turns.LONGEST_TURN):
                self.after_turn()
        if limit.reason == "time":
            raise budget.stopped("time")
        self.family.shared.schedule.strike_off(table, built=not limit.reason)
        if not limit.reason:
            self._ended.clear()
            self._limit = None
            self._hold_tables()
            self.reported = run if self._answered() else self.reported

    def _hold_tables(self) -> None:
        """Count the tables against a given limit. The default limit is of what is still free."""
        if (memory := self.context.budget.memory).is_given:
            memory.held = self.family.shared.memory
