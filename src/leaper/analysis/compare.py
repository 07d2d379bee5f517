"""Every algorithm and heuristic that applies, side by side."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple, Unpack

from leaper.analysis.heuristics import Heuristics, are_several, by_name
from leaper.family.base import Family
from leaper.family.plan import HeuristicLike
from leaper.model.numbers import exceeds
from leaper.model.reports import Comparison, ComparisonDetails
from leaper.model.result import AnyProblem, Result
from leaper.runtime.budget import Budget
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions, Limits
from leaper.solver.confirming import LEAST_SECONDS, LEAST_STATES, request_without_claims
from leaper.solver.families import family_of
from leaper.solver.registry import INFORMED, SEARCHES, parse_request
from leaper.solver.session import Session

ROW_SECONDS = 2.0
"""Each row's budget, unless the user limits time or nodes."""

_PLAIN_NODES = 20_000
_WEIGHT = 2
_DFS_NODES = 10_000
"""In two seconds, depth-first search can find a path that takes far longer to replay."""


class _Row(NamedTuple):
    algorithm: str
    heuristic: HeuristicLike
    weight: float | None = None


def compare(
    problem: AnyProblem,
    *,
    heuristic: HeuristicLike | Heuristics | Mapping[Any, float] | None = None,
    weight: float | None = None,
    **limits: Unpack[LimitOptions],
) -> Comparison:
    """A result for each algorithm with each heuristic.

    `heuristic` adds your own: one, a list, or a mapping from the names to show for them. `weight`
    is that of the row for weighted A*, and is 2 unless you say otherwise.

    The limits apply to each row, which has two seconds and one worker unless you say otherwise.
    A row shows what its algorithm does with your heuristic and backward moves as they are. It lists
    them in `assumes`, unless a search without them has proved as much.
    """
    check_keywords(compare, limits)
    given = Limits(**limits)
    unlimited = given.time_limit is None and given.max_nodes is None
    budget = replace(
        given,
        time_limit=ROW_SECONDS if unlimited else given.time_limit,
        workers=given.workers or 1,
    )
    family = family_of(problem)
    weight = parse_request("astar", "auto", _WEIGHT if weight is None else weight).weight
    own = {} if heuristic is None else by_name(heuristic if are_several(heuristic) else [heuristic])
    heuristics = _heuristics(family, list(own.values()))
    compilable = _prepare(family, heuristics, Budget(given))
    tier = "plain" if not compilable or _is_small(family, budget) else "compiled"
    rows = list(_rows(family, heuristics, weight))
    each = budget.time_limit, budget.max_nodes, budget.max_cost
    used = [row.heuristic for row in rows]
    details = ComparisonDetails(family.drawn, *each, used, memory_limit=given.memory_limit)
    special = {"dfs": replace(budget, max_nodes=_DFS_NODES)} if unlimited else {}
    results = [
        _named(_run(family, row, tier, special.get(row.algorithm, budget)), row, own, family)
        for row in rows
    ]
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


def _run(family: Family, row: _Row, tier: str, budget: Limits) -> Result:
    """One row, which names its heuristic even if a proof or a limit came before the search."""
    algorithm, heuristic, weight = row
    session = Session(algorithm, heuristic, weight=weight, confirm=False, tier=tier, **vars(budget))
    result = replace(session.solve(family.problem), weight=weight)
    if result.heuristic or algorithm not in INFORMED:
        return result
    if isinstance(heuristic, str) and heuristic != "auto":
        return replace(result, heuristic=heuristic)
    return replace(result, heuristic=family.heuristic(heuristic, Budget(budget)).name)


def _named(result: Result, row: _Row, own: Mapping[str, HeuristicLike], family: Family) -> Result:
    """The result, with the user's name for its heuristic unless a built-in one has that name."""
    used = family.claims.own_heuristic if row.heuristic == "auto" else row.heuristic
    taken = "auto", "none", *family.heuristics
    for name, heuristic in own.items():
        if heuristic == used and name not in taken and result.heuristic:
            return replace(result, heuristic=name)
    return result


def _heuristics(family: Family, own: list[HeuristicLike]) -> list[HeuristicLike]:
    """The built-in heuristics or the problem's, then those of the user's that are others."""
    stated = family.claims.own_heuristic
    heuristics: list[HeuristicLike] = [*family.heuristics, *(["auto"] if stated else [])]
    for heuristic in own:
        if heuristic not in ("none", "auto", stated, *heuristics):
            heuristics.append(heuristic)
    return heuristics


def _prepare(family: Family, heuristics: list[HeuristicLike], budget: Budget) -> bool:
    """Build tables now, outside the rows' budgets, and say whether every row can be compiled."""
    compilable = family.compilable
    for heuristic in reversed(heuristics):  # The user's is last, and may be refused.
        with budget.until_limit():
            compilable &= family.heuristic(heuristic, budget).compiled is not None
    return compilable


def _rows(family: Family, heuristics: list[HeuristicLike], weight: float | None) -> Iterator[_Row]:
    """Each algorithm that applies, with the heuristics that are worth comparing for it."""
    default: list[HeuristicLike] = ["auto"] if heuristics else []
    if family.heuristics:  # By its name, so that no row goes on to build or load patterns.
        default = [family.heuristic("auto", Budget(Limits())).name]
    # Greedy and weighted searches show the most about a heuristic, so each of the user's has them.
    guides = [each for each in heuristics if each in default or callable(each)]
    weighted = family.weighted
    chosen: dict[str, list[HeuristicLike]] = {
        "dijkstra": ["none"] if weighted else [],  # Otherwise it would only repeat `bfs`.
        "greedy": guides,
        "astar": heuristics or ([] if weighted else ["none"]),
        "idastar": ["none", *heuristics],
    }
    for name, algorithm in SEARCHES.items():
        if algorithm.applies_to(family):
            usual = default if algorithm.informed else ["none"]
            yield from (_Row(name, heuristic) for heuristic in chosen.get(name, usual))
        if name == "astar" and weight:
            yield from (_Row(name, heuristic, weight) for heuristic in guides)


def _is_small(family: Family, budget: Limits) -> bool:
    """Whether a blind search in plain Python ends at once. A `jit=True` problem is never small."""
    if not family.drawn:
        return False
    blind = "dijkstra" if family.weighted else "bfs"
    probe = Session(blind, tier="plain", max_cost=budget.max_cost, max_nodes=_PLAIN_NODES)
    return probe.solve(family.problem).reason is None
