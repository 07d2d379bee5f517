"""How a journey is solved."""

from functools import partial
from math import inf

from leaper.errors import InputError
from leaper.families import JourneyFamily
from leaper.families.journey.formula import by_formula
from leaper.model.board import require_searchable
from leaper.model.journey import goal_of
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.search import Outcome
from leaper.solver import tuning
from leaper.solver.auto.methods import Method, search_method, table_method
from leaper.solver.auto.scheduler import Scheduler
from leaper.solver.options import Choice
from leaper.spaces.journey.windows import Window, windows
from leaper.spaces.space import BACKWARD
from leaper.tables.fields import field_is_compiled, field_search, has_formula


def solve_journey(scheduler: Scheduler, family: JourneyFamily, choice: Choice) -> Outcome:
    """By formula where there is one, and otherwise by search."""
    journey, budget = family.problem, scheduler.context.budget
    goal_of(journey)
    if family.size < inf and not (
        choice.is_free and has_formula(journey.board, family.states.piece)
    ):
        require_searchable(family.size)
    if choice.algorithm == "table" and family.size == inf:
        raise InputError("table does not apply: the infinite board has no complete table")
    if family.disproof():
        return scheduler.answer(None, None)
    if choice.is_free:
        scheduler.credited = Method("formula", None, None, None)
        if found := by_formula(journey, budget):
            return scheduler.answer("formula", Found(*found))
    # A trace, a user's heuristic and a checkpoint all speak of the whole board's squares.
    whole = (
        choice.traced
        or callable(choice.heuristic)
        or (family.handover and family.handover.is_exported)
    )
    if tuning.LARGE_BOARD < family.size < inf and not whole:
        for window in windows(journey):
            if outcome := _search_window(scheduler, window, choice):
                return outcome
    return _search(scheduler, family, choice)


def _search_window(scheduler: Scheduler, window: Window, choice: Choice) -> Outcome | None:
    """How the work ended, unless the solution is too long for this window."""
    bounds, inner = scheduler.context.bounds, scheduler.apart(max_cost=window.most)
    try:
        reason, lower, best = _search(inner, JourneyFamily(window.journey), choice)
    finally:
        inner.close()
        scheduler.credited = inner.credited
    if best and not callable(best.path):
        bounds.offer(Found(best.cost, list(map(window.outside, best.path))))
    bounds.prove(min(lower, window.most + 1))
    if bounds.ending or reason not in ("settled", "gap"):
        return Outcome(bounds.ending or reason, bounds.lower, bounds.best)
    return None


def _search(scheduler: Scheduler, family: JourneyFamily, choice: Choice) -> Outcome:
    budget, forced = scheduler.context.budget, scheduler.tiers.forced
    if choice.algorithm == "table":
        compiled = forced == "compiled" if forced else field_is_compiled(family.size)
        return scheduler.take_turns([_field_method(family, compiled)])
    if choice.is_free:
        search = search_method(family, "bidirectional", None, forced)
        flood = _field_method(family, compiled=True) if search.compiled else search
        beam = []  # A flood takes seconds at most, so only a limit leaves a use for one.
        if scheduler.may_stop and choice.heuristic == "auto":
            beam = [search_method(family, "beam", family.heuristic("manhattan", budget), forced)]
        return scheduler.try_plain([search, *beam]) or scheduler.take_turns([flood, *beam])
    names = [choice.algorithm]
    if choice.algorithm == "auto":
        names = ["bidirectional"] if choice.heuristic == "none" else ["astar", "beam"]
    heuristic = family.heuristic(choice.heuristic, budget) if choice.is_informed else None
    return scheduler.run([search_method(family, name, heuristic, forced) for name in names])


def _field_method(family: JourneyFamily, compiled: bool) -> Method:
    return table_method(partial(_by_field, family, compiled), compiled)


def _by_field(family: JourneyFamily, compiled: bool, context: Context) -> Steps[None]:
    """FieldSearch from the goal as far as the start, and walk back down."""
    grid, max_cost = family.states.grid, context.bounds.max_cost
    flood = field_search(grid, goal_of(family.problem), context, compiled, BACKWARD)
    context.counters.peak_stored = int(family.size)
    path = [grid.number(family.problem.start)]
    yield from flood.run(path[0], max_cost)
    field = memoryview(flood.field)
    if field[path[0]] < 0:
        yield flood.depth + 1 if flood.depth + 1 > max_cost else inf
        return
    for left in reversed(range(field[path[0]])):
        path.append(next(square for square in grid.neighbors(path[-1]) if field[square] == left))
        if left % 4096 == 4095:
            context.budget.check()
    yield Found(len(path) - 1, list(map(grid.square, path)), optimal=True)
