"""Checking a user's heuristic against the paths that a search finds with it."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import accumulate
from typing import Any

from leaper.errors import quote
from leaper.families.base import Family
from leaper.families.plan import HeuristicLike
from leaper.model.numbers import exceeds, past_rounding
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.spaces.problem.moves import checked_estimate, with_data

_MOST_STATES = 200


def with_heuristic_checked(
    steps: Steps[None], family: Family, heuristic: HeuristicLike, context: Context
) -> Steps[None]:
    """A search's steps, which warn if a solution shows that a user's heuristic overestimates."""
    own = family.own_heuristic if heuristic == "auto" else heuristic
    if not callable(own):
        return steps
    estimate = checked_estimate(with_data(own, getattr(family.problem, "data", None))).of
    return _checked(steps, family, estimate, context)


def _checked(
    steps: Steps[None], family: Family, estimate: Callable[[Any], float], context: Context
) -> Steps[None]:
    bounds, warned = context.bounds, False
    rounded = past_rounding(bounds.max_cost)
    with closing(steps):
        for report in steps:
            if isinstance(report, Found):
                if not (warned or callable(report.path)):
                    warned = _warn(report.path, estimate, family.move_costs(report.path))
            elif report and bounds.max_cost < report <= rounded and report < bounds.upper:
                # An estimate such as 3 * 0.1 * 10 is a little over 3, which proves nothing.
                yield bounds.max_cost
                context.horizon = report
                continue
            yield report


def _warn(path: Sequence[Any], estimate: Callable[[Any], float], costs: Sequence[float]) -> bool:
    """Warn of the first state whose estimate is more than the rest of the path costs, if any."""
    remaining = [*accumulate(reversed(costs), initial=0)][::-1]
    for i in (*range(0, len(costs), 1 + len(costs) // _MOST_STATES), len(costs)):
        try:
            h = estimate(path[i])
        except Exception:  # No search needs the estimate of a goal that it has reached.
            continue
        if exceeds(h, remaining[i]):
            found = f"it gives {quote(h)} for {quote(path[i])}"
            shown = f"from which the solution costs {quote(remaining[i])}"
            doubt = "so there may be a cheaper solution; audit finds the smallest such state"
            warnings.warn(f"the heuristic overestimates: {found}, {shown}, {doubt}", stacklevel=1)
            return True
    return False
