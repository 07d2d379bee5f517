"""Every algorithm and heuristic that applies, side by side."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Unpack

from leaper.family.base import Family
from leaper.family.plan import HeuristicLike
from leaper.model.numbers import exceeds
from leaper.model.reports import Comparison, ComparisonDetails
from leaper.model.result import AnyProblem, Result
from leaper.runtime.budget import Budget
from leaper.runtime.limits import LimitOptions, Limits
from leaper.solver.confirming import LEAST_SECONDS, LEAST_STATES, request_without_claims
from leaper.solver.families import family_of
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
    A row shows what its algorithm does with your heuristic and backward moves as they are. It lists
    them in `assumes`, unless a search without them has proved as much.
    """
    given = Limits(**limits)
    unlimited = given.time_limit is None and given.max_nodes is None
    budget = replace(
        given,
        time_limit=ROW_SECONDS if unlimited else given.time_limit,
        workers=given.workers or 1,
    )
    family = family_of(problem)
    heuristics = _heuristics(family, heuristic)
    compilable = _prepare(family, heuristics, Budget(given))
    tier = "plain" if not compilable or _is_small(family, budget) else "compiled"
    rows = list(_rows(family, heuristics))
    each = budget.time_limit, budget.max_nodes, budget.max_cost
    used = [heuristic for _, heuristic in rows]
    details = ComparisonDetails(family.drawn, *each, used, memory_limit=given.memory_limit)
    results = [_run(family, *row, tier, budget) for row in rows]
    proofs = [result for result in results if not result.assumes]
    if all(result.reason for result in proofs) and len(proofs) < len(results):
        proofs.append(reference := _without_claims(family, budget))
        details = details._replace(cost_found=reference.best.cost if reference.best else None)
    proved = max(map(_bound, proofs))
    return Comparison([_confirmed(result, proved) for result in results], details)


def _without_claims(family: Family, budget: Limits) -> Result:
    """A search to test the user's claims by, where a limit stopped each row that makes none."""
    request = request_without_claims(family)
    if family.claims.knows_moves:
        limits = replace(
            budget,
            max_nodes=None if budget.max_nodes is None else max(budget.max_nodes, LEAST_STATES),
            time_limit=None if budget.time_limit is None else max(budget.time_limit, LEAST_SECONDS),
        )
    else:
        limits = Limits(max_cost=budget.max_cost, max_nodes=LEAST_STATES, time_limit=LEAST_SECONDS)
    session = Session(request.algorithm, request.heuristic, tier=request.tier, **vars(limits))
    return session.solve(family.problem)


def _bound(result: Result) -> float:
    return inf if result.lower_bound is None else result.lower_bound


def _confirmed(result: Result, proved: float) -> Result:
    """The row, which assumes nothing if its bound has been `proved` without the user's claims."""
    return result if exceeds(_bound(result), proved) else replace(result, assumes=())


def _run(
    family: Family, algorithm: str, heuristic: HeuristicLike, tier: str, budget: Limits
) -> Result:
    """One row, which names its heuristic even if a proof or a limit came before the search."""
    session = Session(algorithm, heuristic, confirm=False, tier=tier, **vars(budget))
    result = session.solve(family.problem)
    if result.heuristic or algorithm not in INFORMED:
        return result
    if isinstance(heuristic, str) and heuristic != "auto":
        return replace(result, heuristic=heuristic)
    return replace(result, heuristic=family.heuristic(heuristic, Budget(budget)).name)


def _heuristics(family: Family, own: HeuristicLike | None) -> list[HeuristicLike]:
    """The built-in heuristics or the problem's, then the user's if it is another."""
    own = own.lower() if isinstance(own, str) else own
    stated = family.claims.own_heuristic
    heuristics: list[HeuristicLike] = [*family.heuristics, *(["auto"] if stated else [])]
    if own is not None and own not in ("none", "auto", stated, *heuristics):
        heuristics.append(own)
    return heuristics


def _prepare(family: Family, heuristics: list[HeuristicLike], budget: Budget) -> bool:
    """Build tables now, outside the rows' budgets, and say whether every row can be compiled."""
    compilable = family.compilable
    for heuristic in reversed(heuristics):  # The user's is last, and may be refused.
        with budget.until_limit():
            compilable &= family.heuristic(heuristic, budget).compiled is not None
    return compilable


def _rows(family: Family, heuristics: list[HeuristicLike]) -> Iterator[tuple[str, HeuristicLike]]:
    """Each algorithm that applies, with the heuristics that are worth comparing for it."""
    default: list[HeuristicLike] = ["auto"] if heuristics else []
    if family.heuristics:  # By its name, so that no row goes on to build or load patterns.
        default = [family.heuristic("auto", Budget(Limits())).name]
    weighted = family.weighted
    chosen: dict[str, list[HeuristicLike]] = {
        "dijkstra": ["none"] if weighted else [],  # Otherwise it would only repeat `bfs`.
        "astar": heuristics or ([] if weighted else ["none"]),
        "idastar": ["none", *heuristics],
    }
    for name, algorithm in SEARCHES.items():
        if algorithm.applies_to(family):
            usual = default if algorithm.informed else ["none"]
            yield from ((name, heuristic) for heuristic in chosen.get(name, usual))


def _is_small(family: Family, budget: Limits) -> bool:
    """Whether a blind search in plain Python ends at once. A `jit=True` problem is never small."""
    if not family.drawn:
        return False
    blind = "dijkstra" if family.weighted else "bfs"
    probe = Session(blind, tier="plain", max_cost=budget.max_cost, max_nodes=_PLAIN_NODES)
    return probe.solve(family.problem).reason is None
