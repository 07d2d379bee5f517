"""`manhattan`: the columns plus the rows to the goal, divided by the most that one move covers."""

from typing import Any

from leaper.family.heuristic import Heuristic
from leaper.journey.states import JourneyStates
from leaper.model.journey import goal_of
from leaper.runtime.budget import Budget
from leaper.search.space import State, afresh


def prepare(states: JourneyStates, budget: Budget) -> Heuristic:
    """A knight covers at most 3, so its moves are at least a third of the distance.

    Each move costs at least as much as the cheapest square.
    """
    goal = goal_of(states.journey)
    piece = states.piece
    cheapest = states.cheapest_move
    rides = (states.grid.longest(step) * sum(step) for step in piece.rides)
    span = max(*map(sum, piece.steps), *rides)

    def of(state: State) -> float:
        x, y = states.square(state)
        return -(-(abs(x - goal[0]) + abs(y - goal[1])) // span) * cheapest

    def compiled() -> Any:
        from leaper.journey.compiled.heuristics import fewest_moves

        return fewest_moves(states.grid, goal, span=span)

    return Heuristic("manhattan", lambda: afresh(of), compiled)
