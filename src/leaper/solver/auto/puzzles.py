"""How a puzzle is solved: from a table, or by searching until a table would have paid.

Searching is renting and a table is buying. Buying when the rent paid reaches the price costs at
most about twice what knowing the future would have.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from leaper.families import HeuristicLike, PuzzleFamily
from leaper.families.heuristic import Heuristic
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.search import Outcome
from leaper.solver import tuning
from leaper.solver.auto.history import GoalHistory
from leaper.solver.auto.methods import Contender, Method, search_method, table_method
from leaper.solver.auto.provers import provers, wants_matching
from leaper.solver.auto.scheduler import Scheduler
from leaper.solver.options import Choice
from leaper.solver.tiers import kernels_loaded
from leaper.tables import Damaged

if TYPE_CHECKING:
    from leaper.tables.patterns import Plan


class Offer(NamedTuple):
    """Something to build, and about how many seconds that takes."""

    price: float
    builder: Method | None = None


class PuzzleSolver:
    """The work on one puzzle."""

    def __init__(
        self, scheduler: Scheduler, family: PuzzleFamily, choice: Choice, history: GoalHistory
    ) -> None:
        self._scheduler, self._family, self._choice = scheduler, family, choice
        self._history, self._budget = history, scheduler.context.budget

    def solve(self) -> Outcome:
        """How the work ended."""
        scheduler, family, history = self._scheduler, self._family, self._history
        history.asked += 1
        if history.table:
            with suppress(Damaged):
                return scheduler.answer("table", self._look_up())
            history.table = None
        if family.disproof():
            return scheduler.answer(None, None)
        if not family.layout.pieces.empties:
            return scheduler.answer(None, Found(0, [family.problem.start]))
        if self._choice.algorithm == "table":
            return scheduler.take_turns([self._table_builder()])
        outcome = self._try_plain() or self._rent_and_buy()
        if isinstance(scheduler.credited, Contender) and scheduler.credited.method.role == "prover":
            history.winner = scheduler.credited.method.name
        return outcome

    def _try_plain(self) -> Outcome | None:
        """Easy positions end here; in a long batch they add up to the price."""
        history = self._history
        if history.pattern_bytes and kernels_loaded():
            return None  # Plain Python reads patterns too slowly to beat starting a kernel.
        if history.searched >= history.price:
            free = kernels_loaded() or self._family.size <= tuning.TINY_PUZZLE
            history.price = self._next_offer().price + (0 if free else tuning.LOADING_SECONDS)
        if history.searched >= history.price:
            return None
        methods = self._methods(brief=True)
        with self._renting():
            return self._scheduler.try_plain(methods)

    def _rent_and_buy(self) -> Outcome:
        scheduler, history = self._scheduler, self._history
        while True:
            price, builder = self._next_offer()
            methods = sorted(self._methods(), key=lambda method: method.name != history.winner)
            finders = [m for m in methods[1:] if m.role == "finder" and scheduler.may_stop]
            if (wait := price - history.searched) < tuning.WORTH_RACING:
                methods[1:] = finders
            if wait > 0:
                with self._renting():
                    outcome = scheduler.take_turns(methods, wait)
                if outcome.final or not builder:
                    return outcome
            assert builder
            begun = {each.method.name for each in scheduler.contenders if each.search.seconds}
            beside = [method for method in methods if method.name in begun or method in finders]
            outcome = scheduler.take_turns([builder, *beside])
            if outcome.final:
                return outcome
            if outcome.reason == "done":
                scheduler.close()  # The searches start again, with the new patterns.
            else:
                history.declined.add(builder.algorithm)

    @contextmanager
    def _renting(self) -> Iterator[None]:
        began = self._budget.clock.seconds
        yield
        self._history.searched += self._budget.clock.seconds - began

    def _methods(self, *, brief: bool = False) -> list[Method]:
        family, forced, memory = self._family, self._scheduler.tiers.forced, self._budget.memory
        if self._budget.limits.memory_limit is not None:  # The default goes by what is still free.
            memory.held = max(memory.held, self._history.pattern_bytes)
        chosen = provers(family, self._choice, "patterns" in self._history.heuristics, brief=brief)
        return [search_method(family, name, self._heuristic(h), forced) for name, h in chosen]

    def _heuristic(self, heuristic: HeuristicLike) -> Heuristic:
        prepared = self._history.heuristics
        if callable(heuristic):
            return self._family.heuristic(heuristic, self._budget)
        if heuristic not in prepared:
            prepared[heuristic] = self._family.heuristic(heuristic, self._budget)
        return prepared[heuristic]

    def _next_offer(self) -> Offer:
        """The cheapest thing that would speed up the searches, within half of the time limit."""
        offers = [
            offer
            for offer in (self._offers() if self._choice.is_informed else ())
            if offer.builder and offer.builder.algorithm not in self._history.declined
            if offer.price < inf and 2 * offer.price <= self._budget.deadline
        ]
        return min(offers, key=lambda offer: offer.price, default=Offer(inf))

    def _offers(self) -> Iterator[Offer]:
        layout, table = self._family.layout, inf
        if self._choice.looks_up and self._budget.limits.max_nodes is None:
            table = self._table_price()
            yield Offer(table, self._table_builder())
        wanted = self._choice.heuristic == "auto" and not wants_matching(self._family, self._choice)
        if wanted and layout.size > tuning.TINY_PUZZLE:
            dearest = min(table / tuning.PATTERN_DISCOUNT, self._budget.deadline / 2)
            rungs = [(plan, price) for plan, price in self._rungs().items() if price <= dearest]
            # Each purchase restarts the searches, so weak patterns give way to any that are due.
            due = max(self._history.searched, tuning.LOADING_SECONDS)
            for plan, price in [rung for rung in rungs if rung[1] <= due][-1:] or rungs[:1]:
                yield Offer(price, self._pattern_builder(plan))

    def _table_price(self) -> float:
        if self._history.table_price is None:
            with self._budget.paused():
                from leaper.tables.complete import table_price
            self._history.table_price = table_price(self._family.layout, self._scheduler.context)
        return self._history.table_price

    def _rungs(self) -> dict["Plan", float]:
        budget, history = self._budget, self._history
        if history.rungs is None:
            with budget.paused():
                from leaper.tables.patterns import ladder
            plans = Context.within(budget).finish(ladder(self._family.layout, budget))
            history.rungs = {p: p.price(budget) for p in plans if p.covers_all}
        return history.rungs

    def _pattern_builder(self, plan: "Plan") -> Method:
        def build(context: Context) -> Steps[None]:
            with context.budget.paused():
                from leaper.families.puzzle.heuristics.patterns import obtain
            self._history.heuristics["patterns"] = yield from obtain(plan, context.budget)
            self._history.pattern_bytes, rungs = plan.size, self._rungs()
            for obtained in list(rungs)[: list(rungs).index(plan) + 1]:
                del rungs[obtained]

        return Method("patterns", plan.name, build, None, "builder")

    def _table_builder(self) -> Method:
        from leaper.tables.complete import builds_compiled, obtain_table

        def build(context: Context) -> Steps[None]:
            self._history.table = yield from obtain_table(self._family.layout, context)
            yield self._look_up() or inf

        return table_method(build, builds_compiled(self._family.layout))._replace(role="builder")

    def _look_up(self) -> Found | None:
        table, cells = self._history.table, self._family.cells
        assert table
        if (cost := table.distance(cells)) is None:
            return None
        if self._history.asked == 1:  # One position checks only the blocks that it reads.
            return Found(cost, table.path(cells), optimal=True)
        table.stored.verify()
        return Found(cost, partial(table.path, cells), optimal=True)
