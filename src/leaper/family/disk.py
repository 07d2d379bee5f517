"""What a problem needs in order to be searched in sorted layers on disk."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from leaper.errors import InputError
from leaper.family.base import Family
from leaper.runtime.budget import Budget
from leaper.runtime.limits import Limits

if TYPE_CHECKING:
    from leaper.jit.interface import KernelSpace


def require_layers(family: Family) -> None:
    """Refuse `disk` for a problem whose states cannot be kept in sorted layers."""
    if family.weighted:
        raise InputError("disk does not apply where moves have costs: a layer counts moves")
    if not family.compilable:
        raise InputError(
            "disk needs a Problem with jit=True, whose states can be sorted as numbers"
        )


def space_maker(family: Family) -> Callable[[], "KernelSpace"]:
    """A function that builds the family's kernel space afresh. It can go to another process."""
    return partial(_kernel_space, type(family), family.problem)


def _kernel_space(kind: Callable[[Any], Family], problem: object) -> "KernelSpace":
    return kind(problem).kernel_space(Budget(Limits()))
