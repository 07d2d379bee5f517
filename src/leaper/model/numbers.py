"""Users' numbers at their true values."""

from math import floor, inf, isclose, isfinite, nextafter
from numbers import Integral, Real
from operator import index
from typing import Any

from leaper.errors import InputError, quote

ROUNDING = 1e-9
"""The share by which a sum of floats may be out, and still count as equal to another."""

SUM_SLACK = 1 + 1e-11
"""The factor by which adding up 100,000 floats can miss the sum of the numbers as typed."""

_WHOLE_FLOATS_END = 2**53
"""Below this, floats hold every whole number, and so add them exactly."""

_MAY_OVERFLOW = 2.0**970
"""No finite float that is added to one below this gives infinity."""


def exact(value: Any) -> Any:
    """`value` as an `int`, a `float` or a `Fraction`, or `None` if it is no real number.

    Sums of NumPy's narrow types wrap or round, and a `Decimal` cannot be added to a float.

    >>> from decimal import Decimal
    >>> import numpy as np
    >>> exact(np.uint8(200)) + 100, exact(Decimal("0.1")), exact("3")
    (300, Fraction(1, 10), None)
    """
    if type(value) is int or type(value) is float or value is None:
        return value
    if getattr(value, "ndim", None) == 0 and value.dtype.kind in "biuf":
        value = value.item()  # Only a long double stays as it was.
    if isinstance(value, int | Integral):
        return index(value)
    if isinstance(value, float):
        return float(value)
    return _as_fraction(value)


def _as_fraction(value: Any) -> Any:
    from decimal import Decimal
    from fractions import Fraction

    if isinstance(value, Fraction):
        return value
    if isinstance(value, Decimal):
        return Fraction(value) if value.is_finite() else float(value)
    if not isinstance(value, Real):
        return None
    ratio = getattr(value, "as_integer_ratio", None)
    return Fraction(*ratio()) if ratio and isfinite(value) else float(value)


def exceeds(a: Any, b: Any) -> bool:
    """Whether `a` is more than `b`, by more than floats round.

    >>> exceeds(0.1 + 0.2, 0.3), exceeds(10**20 + 1, 10**20)
    (False, True)
    """
    if not a > b:
        return False
    inexact = isinstance(a, float) or isinstance(b, float)
    return not (inexact and isclose(a, b, rel_tol=ROUNDING, abs_tol=1e-12))


def is_exact(cost: Any) -> bool:
    """Whether a cost is free of rounding: it is no float, or a whole one that has every digit."""
    return not isinstance(cost, float) or (cost.is_integer() and cost < _WHOLE_FLOATS_END)


def largest_sum_within(limit: Any) -> Any:
    """The largest sum of costs that meets a user's limit, as 0.1 + 0.2 meets 0.3.

    It stays below the next whole number, so whole costs are compared exactly.
    """
    if limit >= _WHOLE_FLOATS_END:
        return limit
    return max(limit, min(limit * SUM_SLACK, nextafter(floor(limit) + 1, 0)))


def past_rounding(limit: Any) -> Any:
    """A little more than a limit on cost: what an estimate that meets it may be rounded up to."""
    return max(limit, limit * (1 + ROUNDING)) if limit < _MAY_OVERFLOW else limit


def require_no_overflow(cost: Any) -> None:
    """Refuse a search that has gone on from this cost, if a sum might have become infinite."""
    if _MAY_OVERFLOW <= cost < inf and isinstance(cost, float):
        found = f"a path costs {quote(cost)}, so near the largest float that sums overflow"
        raise InputError(f"{found}; use smaller costs, and inf for no move")


def exact_cost(cost: Any, source: str, state: object) -> Any:
    """The `exact` cost that `source` gave for a move from `state`. It must be 0 or more."""
    number = exact(cost)
    if number is None or not number >= 0:
        found = f"{source} gave the cost {quote(cost)} for a move from {quote(state)}"
        raise InputError(f"{found}, expected a number that is at least 0")
    return number
