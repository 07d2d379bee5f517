"""`census`: how many states lie at each distance."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from leaper.errors import InputError
from leaper.family.disk import require_layers
from leaper.model.display import details_of
from leaper.model.reports import Census
from leaper.model.result import AnyProblem
from leaper.runtime.context import Context
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import DiskOptions, Limits
from leaper.solver.families import family_of

if TYPE_CHECKING:
    from concurrent.futures import Executor


def census(
    problem: AnyProblem,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: "Executor | None" = None,
    **limits: Unpack[DiskOptions],
) -> Census:
    """The states at each distance from a puzzle's goal, or from a journey's or problem's start.

    At a limit it holds the distances that were finished, and `complete` is false. `disk` is a
    folder for the layers that pass the memory limit. With it, `checkpoint` names a file from
    which the same call goes on, and `executor` shares out the work.

    >>> from leaper import Journey
    >>> census(Journey("a1")).counts
    [1, 2, 9, 20, 21, 10, 1]
    """
    check_keywords(census, limits)
    given = Limits(**limits)
    family = family_of(problem)
    context = Context.under(given)
    budget = context.budget
    if given.disk is None:
        if checkpoint is not None or executor is not None:
            name = "executor" if checkpoint is None else "checkpoint"
            raise InputError(f"a census with {name} needs disk, a folder for its layers")
        return family.census(context)
    require_layers(family)
    if checkpoint is None and executor is None:  # A table or a hash table is quicker, if it fits.
        budget.limits = replace(given, disk=None, disk_limit=None)
        if details_of(found := family.census(context)).reason != "memory":
            return found
        budget.limits = given
        context.counters.state_size = 0
        context.counters.let_go()
        budget.memory.release()
    if executor is not None:
        from leaper.solver.cluster.jobs import as_executor

        budget.executor = as_executor(executor)
    if checkpoint is None:
        return family.census(context)
    from leaper.solver.checkpoints.file import Checkpoint

    saved = Checkpoint(checkpoint, family, "none", context, informed=False, verb="census")
    try:
        return family.census(context)
    finally:
        saved.save()
