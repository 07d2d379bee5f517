"""`census`: how many states lie at each distance."""

from typing import Unpack

from leaper.families import family_of
from leaper.model.reports import Census
from leaper.model.result import AnyProblem
from leaper.runtime.context import Context
from leaper.runtime.limits import DiskOptions, Limits


def census(problem: AnyProblem, **limits: Unpack[DiskOptions]) -> Census:
    """The states at each distance from a puzzle's goal, or from a journey's or problem's start.

    At a limit it holds the distances that were finished, and `complete` is false.

    >>> from leaper import Journey
    >>> census(Journey("a1")).counts
    [1, 2, 9, 20, 21, 10, 1]
    """
    context = Context.under(Limits(**limits))
    return family_of(problem).census(context)
