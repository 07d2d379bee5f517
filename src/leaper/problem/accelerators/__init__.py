"""Faster ways to search narrow kinds of problem, and the one place where they are chosen."""

from typing import TYPE_CHECKING

from leaper.runtime.accelerators import is_on

if TYPE_CHECKING:
    from leaper.kernels.structures.reached import ReachedSet


def reached_set() -> "type[ReachedSet] | None":
    """The reached set for a problem with `jit=True`, or `None` for the plain hash table.

    Only the search can show whether states fill a box, so the set tests that itself as it grows.
    """
    if not is_on("boxed"):
        return None
    from leaper.problem.accelerators.boxed import BoxedReached

    return BoxedReached
