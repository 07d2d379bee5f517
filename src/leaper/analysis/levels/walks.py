"""Draws from a puzzle that is too large for a table: random walks back from the goal."""

from collections.abc import Iterator
from itertools import cycle

from leaper.analysis.levels.request import Draw, LevelRequest
from leaper.distance.table import Distance
from leaper.runtime.sides import BACKWARD

_SETBACKS = 12
_LONGEST_WALK = 5_000


def random_walks(request: LevelRequest, distance_of: Distance) -> Iterator[Draw]:
    """Distinct positions, until many walks in a row bring neither one nor a record distance.

    For each position it picks a cost, takes walk after walk, and keeps those that end no nearer.
    """
    packing = request.family.packing
    found = set()
    record = 0
    fruitless = 0  # The walks since the last new position or record.
    for goal in cycle(request.goals()):
        aim = request.random_cost()
        state = packing.state_of(goal, aim % request.family.layout.phases)
        distance = 0
        setbacks = 0  # The walks since this position last got farther from the goal.
        while distance < aim and setbacks <= _SETBACKS:
            if fruitless >= request.effort.fruitless_walks:
                return
            end = _walk(request, state, _steps(request, aim - distance, setbacks))
            reached = None if packing.turn(end) else distance_of(end)
            fruitless += 1
            setbacks += 1
            if reached is not None and reached >= distance:
                if reached > distance:
                    setbacks = 0
                state, distance = end, int(reached)
            if distance > record:
                record = request.context.bounds.lower = distance
                fruitless = 0
        if distance >= request.least and state not in found and not packing.turn(state):
            found.add(state)
            fruitless = 0
            yield state, distance
        elif not aim:
            fruitless += 1
            if fruitless >= request.effort.fruitless_walks:
                return


def _steps(request: LevelRequest, missing: int, setbacks: int) -> int:
    """A step adds at most 1 to the distance, so a walk is about as long as what is missing."""
    if request.family.layout.goal.open:  # Most steps move a piece that may end anywhere.
        return min(missing << setbacks // 2, _LONGEST_WALK)
    return min(missing, _LONGEST_WALK) + setbacks // 2 * 2


def _walk(request: LevelRequest, state: int, steps: int) -> int:
    """Walk backwards at random, avoiding the last state, and on until the first is to move."""
    request.context.budget.check()
    packing = request.family.packing
    previous = None
    while steps > 0 or packing.turn(state):
        choices = list(packing.moves[BACKWARD](state))
        if not choices:
            break
        onward = [choice for choice in choices if choice != previous] or choices
        previous, state = state, request.random.choice(onward)
        steps -= 1
    return state
