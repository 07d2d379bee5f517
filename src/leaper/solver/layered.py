"""Starting the searches that have a heuristic at each end, or work in sorted layers."""

from functools import partial
from math import inf

from leaper.errors import InputError
from leaper.family.base import BoardFamily, Family
from leaper.family.disk import space_maker
from leaper.family.heuristic import Heuristic
from leaper.family.plan import HeuristicLike
from leaper.runtime.context import Context, Steps
from leaper.search.bidirectional_astar import bidirectional_astar
from leaper.solver.tiers import conclusion, in_kernel, in_python, timed


def plain_bidirectional_astar(
    family: Family, heuristic: HeuristicLike, context: Context
) -> Steps[None]:
    """The plain tier of `bidirectional-astar`."""
    assert isinstance(family, BoardFamily)
    budget = context.budget
    to_start = family.towards_start(_built_in(family, heuristic, context), budget)
    search = partial(bidirectional_astar, to_start=timed(to_start.plain(), budget))
    yield from in_python(search, family, heuristic, context, informed=True)


def compiled_bidirectional_astar(
    family: Family, heuristic: HeuristicLike, context: Context
) -> Steps[None]:
    """The compiled tier of `bidirectional-astar`."""
    assert isinstance(family, BoardFamily)
    space = family.space
    to_goal = _built_in(family, heuristic, context)
    if space.is_goal(space.start):
        yield conclusion(family, [family.show(space.start)], context)
        return
    with context.budget.paused():
        from leaper.layers.bidirectional_astar import bidirectional_astar
    if to_goal.name == "patterns" and context.budget.executor:
        cause = "their tables would go with every job"
        raise InputError(f"bidirectional-astar cannot share out patterns, since {cause}")
    problem = family.bidirectional_problem(to_goal, context.budget)
    context.bounds.parity = space.parity
    h = to_goal.plain().of(space.start)
    path = (yield from bidirectional_astar(problem, context, int(h))) if h < inf else None
    yield conclusion(family, path, context)


def compiled_breadth_first(
    name: str, family: Family, heuristic: HeuristicLike, context: Context
) -> Steps[None]:
    """The compiled tier of `bfs` or `bidirectional`: with a hash table, or else in layers on disk.

    The hash table is quicker, so it goes first, unless the layers are to be saved or shared out.
    """
    budget = context.budget
    if not (budget.limits.disk and (context.saved_layers or budget.executor)):
        try:
            return (yield from in_kernel(f"kernels.{name}:{name}", family, heuristic, context))
        except MemoryError:
            if not budget.limits.disk:
                raise
        context.counters.let_go()
        budget.memory.release()
    layers = f"layers.breadth_first:{name}"
    yield from in_kernel(layers, family, heuristic, context, make=space_maker(family))


def _built_in(family: Family, heuristic: HeuristicLike, context: Context) -> Heuristic:
    if callable(heuristic):
        raise InputError(
            "bidirectional-astar does not take your own heuristic: it needs a consistent one "
            "towards each end. Name a built-in heuristic, or use astar or idastar"
        )
    return family.heuristic(heuristic, context.budget)
