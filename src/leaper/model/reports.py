"""The records that `census`, `compare` and `audit` return. Their fields are their JSON keys."""

from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from typing import Any, NamedTuple

from leaper.model.display import Detailed, Displayed, StateText, details_of
from leaper.model.journey import Journey
from leaper.model.numbers import exact
from leaper.model.puzzle import Puzzle
from leaper.model.result import Result, Status
from leaper.notation.squares import Square


class CensusDetails(NamedTuple):
    """What a picture of a census needs besides its fields.

    For a journey, `field` is the array of distances (-1 where not reached, top row first) and
    `corner` is its bottom left square. `reason` names the limit that stopped the count, if any,
    and `limit` is its value.
    """

    problem: Journey | Puzzle | None = None
    reason: str | None = None
    field: Any = None
    corner: Square = (0, 0)
    seconds: float = 0.0
    limit: float | None = None
    show: StateText | None = None


@dataclass(frozen=True)
class Census(Displayed, Detailed[CensusDetails]):
    """How many states lie at each distance: `counts[d]` at `d`, and none farther if `complete`.

    `reachable_only` says that, of the positions which lead to a puzzle's goal, only those that its
    start can reach were counted. That is so with blocks or pawns.
    """

    counts: list[int]
    total: int
    complete: bool
    farthest: list[Any]
    reachable_only: bool = field(default=False, kw_only=True)
    _details: InitVar[CensusDetails] = CensusDetails()  # noqa: RUF009


class ComparisonDetails(NamedTuple):
    """What a report of a comparison needs besides its rows: the limits that each row had, and
    the name or function that was its heuristic. `cost_found` is that of a solution which a search
    besides the rows found, when it tested the claims that they rest on.
    """

    problem: Journey | Puzzle | None = None
    time_limit: float | None = None
    max_nodes: int | None = None
    max_cost: float | None = None
    heuristics: Sequence[Any] = ()
    memory_limit: int | str | None = None
    cost_found: float | None = None


@dataclass(frozen=True)
class Comparison(Displayed, Detailed[ComparisonDetails]):
    """One result for each algorithm and heuristic that was run."""

    results: list[Result]
    _details: InitVar[ComparisonDetails] = ComparisonDetails()  # noqa: RUF009


@dataclass(frozen=True)
class Overestimate:
    """A state whose estimate is more than its true distance."""

    state: Any
    estimate: float
    distance: float


@dataclass(frozen=True)
class Inconsistency:
    """A move along which the estimate falls by more than the move's cost."""

    state: Any
    next: Any
    estimate: float
    next_estimate: float
    cost: float


@dataclass(frozen=True)
class Estimate:
    """A state, and what the heuristic gives for it."""

    state: Any
    estimate: float


class Strength(NamedTuple):
    """The estimates of the states at one distance."""

    states: int
    least: float
    mean: float
    most: float


class AuditDetails(NamedTuple):
    """What a report of an audit needs besides its fields.

    `proof` is a shortest path from the overestimated state to the goal. `reason` names the limit
    that ended the audit early, if any.
    """

    proof: Sequence[Any] = ()
    strength: Mapping[float, Strength] = {}
    reason: str | None = None


@dataclass(frozen=True)
class Audit(Detailed[AuditDetails]):
    """Whether a heuristic is admissible and consistent; `None` where that is undecided.

    `assumes` is as in a `Result`: the true distances may rest on a user's backward moves.
    `mean_ratio` is the mean of estimate over distance, at the states checked that are no goals.
    `negative` is the nearest estimate below 0, and `nonzero_goal` one at a goal that is not 0.
    """

    admissible: bool | None
    consistent: bool | None
    checked: int
    max_excess: float
    overestimate: Overestimate | None
    inconsistency: Inconsistency | None
    _details: InitVar[AuditDetails] = AuditDetails()  # noqa: RUF009
    assumes: tuple[str, ...] = field(default=(), kw_only=True)
    mean_ratio: float | None = field(default=None, kw_only=True)
    negative: Estimate | None = field(default=None, kw_only=True)
    nonzero_goal: Estimate | None = field(default=None, kw_only=True)


def branching_factor(result: Result) -> float | None:
    """The `b` for which a uniform tree as deep as the solution has the nodes generated."""
    depth = len(result.path) - 1 if result.path is not None else 0
    if not depth or not result.generated:
        return None
    low, high = 1.0, max(1.0, result.generated ** (1 / depth))
    for _ in range(50):
        b = (low + high) / 2
        nodes = depth if b == 1 else b * (b**depth - 1) / (b - 1)
        low, high = (b, high) if nodes < result.generated else (low, b)
    return low


def least_cost(comparison: Comparison) -> float | None:
    """The cost of the cheapest solution that is known."""
    costs = [row.best.cost if row.best else row.cost for row in comparison.results]
    costs.append(details_of(comparison).cost_found)
    return min((cost for cost in costs if cost is not None), default=None)


def is_faulty(comparison: Comparison, row: Result) -> bool:
    """Whether a row, at its end or on its way, ruled out a solution that was in fact found."""
    bounds = [row.lower_bound, *(bound for bound, _ in details_of(row).profile)]
    return any(_refuted(comparison, bound) for bound in bounds)


def best_rows(comparison: Comparison) -> list[Result]:
    """The rows that expanded fewest nodes, of those that came to an end and are not faulty.

    Where every row ties, none is best.
    """
    ended = (row for row in comparison.results if row.status is not Status.STOPPED)
    sound = [row for row in ended if not is_faulty(comparison, row)]
    fewest = min((row.expanded for row in sound), default=0)
    best = [row for row in sound if row.expanded == fewest]
    return best if len(best) < len(comparison.results) else []


def _refuted(comparison: Comparison, bound: float | None) -> bool:
    """Whether some solution costs less than a bound. `None` claims that there is no solution."""
    least = least_cost(comparison)
    if least is None or bound is None:
        return least is not None
    return bool(exact(bound) - exact(least) > (least * 1e-12 if isinstance(least, float) else 0))
