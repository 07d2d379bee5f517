"""How often a kernel comes back to report a new bound."""

from leaper.jit.interface import KernelSpace
from leaper.runtime.context import Context, Steps

_EACH_REPORTED = 50


def report(bound: float, space: KernelSpace, context: Context) -> Steps[None]:
    """Yield a bound. A user's problem can have thousands, so later ones are reported at pauses."""
    yield bound
    if space.coordinates and len(context.counters.profile) >= _EACH_REPORTED:
        context.report_above = max(bound, context.bounds.max_cost)
