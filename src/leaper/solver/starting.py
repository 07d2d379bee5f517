"""Turning a line of a plan into a run: its tier and its limits.

A line names an algorithm, which `registry.py` maps to a function for each tier. `Family.search`
calls that function, usually on the problem as it is. The generator that it returns becomes the
run's steps. For most algorithms the function is `tiers.in_python` or `tiers.in_kernel`.
"""

from collections.abc import Mapping
from contextlib import closing
from math import inf

from leaper.family.base import Family
from leaper.family.plan import Request, Search
from leaper.model.numbers import past_rounding
from leaper.model.trace import Trace
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.run import Run
from leaper.solver.registry import Algorithm

_PARTNER_MEMORY = 1 / 4
"""A partner's share of the memory. It widens fast, and must leave room for the proof."""


def is_compiled(family: Family, search: Search, request: Request, context: Context) -> bool:
    """Whether the search runs as a kernel, which it does unless it must not or cannot."""
    if (search.tier or request.tier) == "plain" or not family.compilable:
        return False
    blind = search.heuristic == "none"
    return blind or family.heuristic(search.heuristic, context.budget).compiled is not None


def start_run(
    family: Family,
    search: Search,
    request: Request,
    whole: Context,
    algorithms: Mapping[str, Algorithm],
    trace: Trace | None,
) -> Run:
    """A run of the search, with counters and memory of its own within the `whole` work's limits."""
    planned = algorithms[search.algorithm]
    planned.require(family)
    if not planned.informed:
        search = search._replace(heuristic="none")
    tier = "compiled" if is_compiled(family, search, request, whole) else "plain"
    search, context = search._replace(tier=tier), _context(search, whole, trace)
    run = Run(context, search.algorithm)

    def describe(family: Family, search: Search) -> None:
        informed = algorithms[search.algorithm].informed
        run.algorithm, run.compiled = search.algorithm, search.tier == "compiled"
        run.heuristic = family.heuristic(search.heuristic, whole.budget).name if informed else None

    describe(family, search)
    run.steps = family.search(planned, search, request, context)
    if planned.informed and whole.bounds.max_cost < inf and family.claims.users_heuristic(request):
        run.steps = _allowing_for_rounding(run.steps, context)
    if search.role == "watcher":
        run.steps = _watching(run.steps, whole.bounds)
    return run


def _context(search: Search, whole: Context, trace: Trace | None) -> Context:
    if search.role == "watcher":
        return Context.within(whole.budget, min(search.max_nodes, whole.counters.limit))
    context = whole.beside(trace)
    if search.role == "partner":
        context.budget.memory.most = _PARTNER_MEMORY * context.budget.memory.limit
    return context


def _allowing_for_rounding(steps: Steps[None], context: Context) -> Steps[None]:
    """A search's steps, less the bounds that pass `max_cost` only by the rounding of an estimate.

    An estimate such as 3 * 0.1 * 10 is a little over 3, which proves nothing.
    """
    bounds = context.bounds
    rounded = past_rounding(bounds.max_cost)
    with closing(steps):
        for report in steps:
            if report is None or isinstance(report, Found):
                yield report
            elif bounds.max_cost < report <= rounded and report < bounds.upper:
                yield bounds.max_cost
                context.report_above = report
            else:
                yield report


def _watching(steps: Steps[None], bounds: Bounds) -> Steps[None]:
    """A watcher's steps. Its bounds and solution stay its own, unless it proves there is none."""
    with closing(steps):
        for report in steps:
            if report == inf:
                bounds.prove(inf)
            yield report
