"""Every algorithm and heuristic that applies, side by side."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Unpack

from leaper.analysis.warming import compiling_ahead
from leaper.errors import Stopped
from leaper.families import Family, HeuristicLike, family_of
from leaper.model.problem import Problem
from leaper.model.reports import Comparison, ComparisonDetails
from leaper.model.result import AnyProblem, Result
from leaper.runtime.budget import Budget
from leaper.runtime.limits import LimitOptions, Limits
from leaper.solver.registry import INFORMED, SEARCHES
from leaper.solver.session import Session

ROW_SECONDS = 2.0
"""Each row's budget, unless the user limits time or nodes."""

_PLAIN_NODES = 20_000


def compare(
    problem: AnyProblem, *, heuristic: HeuristicLike | None = None, **limits: Unpack[LimitOptions]
) -> Comparison:
    """A result for each algorithm with each heuristic. `heuristic` adds one of your own.

    The limits apply to each row, which has two seconds and one worker unless you say otherwise.
    """
    given = Limits(**limits)
    unlimited = given.time_limit is None and given.max_nodes is None
    budget = replace(
        given,
        time_limit=ROW_SECONDS if unlimited else given.time_limit,
        workers=given.workers or 1,
    )
    family = family_of(problem)
    heuristics = _heuristics(problem, family, heuristic)
    compilable = _prepare(family, heuristics, Budget(given))
    plain = not compilable or _is_small(problem, budget)
    tier = "plain" if plain else "compiled"
    rows, shown = list(_rows(family, heuristics)), None if isinstance(problem, Problem) else problem
    each = budget.time_limit, budget.max_nodes, budget.max_cost
    details = ComparisonDetails(shown, *each, [heuristic for _, heuristic in rows])
    with (
        nullcontext() if plain or not shown or given.workers == 1 else compiling_ahead(shown, rows)
    ):
        return Comparison([_run(family, *row, tier, budget) for row in rows], details)


def _run(
    family: Family, algorithm: str, heuristic: HeuristicLike, tier: str, budget: Limits
) -> Result:
    """One row, which names its heuristic even if a proof or a limit came before the search."""
    result = Session(algorithm, heuristic, tier=tier, **vars(budget)).solve(family.problem)
    if result.heuristic or algorithm not in INFORMED:
        return result
    if isinstance(heuristic, str) and heuristic != "auto":
        return replace(result, heuristic=heuristic)
    return replace(result, heuristic=family.heuristic(heuristic, Budget(budget)).name)


def _heuristics(
    problem: AnyProblem, family: Family, own: HeuristicLike | None
) -> list[HeuristicLike]:
    """The built-in heuristics or the problem's, then the user's if it is another."""
    own = own.lower() if isinstance(own, str) else own
    stated = problem.heuristic if isinstance(problem, Problem) else None
    heuristics: list[HeuristicLike] = [*family.heuristics, *(["auto"] if stated else [])]
    if own is not None and own not in ("none", "auto", stated, *heuristics):
        heuristics.append(own)
    return heuristics


def _prepare(family: Family, heuristics: list[HeuristicLike], budget: Budget) -> bool:
    """Build tables now, outside the rows' budgets, and say whether every row can be compiled."""
    compilable = family.compilable
    for heuristic in reversed(heuristics):  # The user's is last, and may be refused.
        with suppress(Stopped, MemoryError):
            compilable &= family.heuristic(heuristic, budget).compiled is not None
    return compilable


def _rows(family: Family, heuristics: list[HeuristicLike]) -> Iterator[tuple[str, HeuristicLike]]:
    for name, algorithm in SEARCHES.items():
        if algorithm.applies_to(family):
            for heuristic in algorithm.rows(family, heuristics):
                # By its name, so that no row goes on to build or load patterns.
                default = heuristic == "auto" and family.heuristics
                yield (
                    name,
                    family.heuristic("auto", Budget(Limits())).name if default else heuristic,
                )


def _is_small(problem: AnyProblem, budget: Limits) -> bool:
    """Whether a blind search in plain Python ends at once. A `jit=True` problem is never small."""
    if isinstance(problem, Problem):
        return False
    probe = Session("bfs", tier="plain", max_cost=budget.max_cost, max_nodes=_PLAIN_NODES)
    return probe.solve(problem).reason is None
