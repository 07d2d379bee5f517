"""How far the goal is from every state that a player can reach."""

from itertools import chain, count

from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.sides import BACKWARD
from leaper.search.space import Space, State
from leaper.search.traversal import cheapest_first, layers


def costs_to_goal(space: Space, most: int, seconds: float) -> dict[State, float] | None:
    """Each state that the start leads to, with its least cost to the goal. Dead ends are left out.

    It is `None` if there are more than `most` states, or if the time runs out.
    """
    context, tally = Context.under(Limits(time_limit=seconds)), count(2)

    def has_room(state: State, distance: float) -> bool:
        if next(tally) > most:
            raise context.budget.stopped("nodes")
        return True

    with context.budget.until_limit():
        reachable = {*chain(*layers([space.start], space.neighbors(), context, has_room))}
        goals = filter(space.is_goal, reachable)

        def is_reachable(state: State, cost: float) -> bool:
            return state in reachable

        if space.weighted:
            found = cheapest_first(goals, space.edges(BACKWARD), context, is_reachable)
            return {state: cost for state, cost, _ in found}
        by_cost = layers(goals, space.neighbors(BACKWARD), context, is_reachable)
        return {state: cost for cost, layer in enumerate(by_cost) for state in layer}
    return None
