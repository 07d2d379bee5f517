"""Which searches `auto` runs on a journey."""

from leaper.family.plan import Plan, Request, Search, finder
from leaper.journey import accelerators
from leaper.journey.fields import field_is_compiled
from leaper.journey.grid import grid_of
from leaper.journey.heuristics.open_board import is_a_formula
from leaper.journey.states import JourneyStates
from leaper.model.board import area, square_costs
from leaper.model.journey import goal_of

_LARGE_BOARD = 250_000
"""Past this many squares, a long journey needs a kernel."""
_LARGE_WITH_COSTS = 50_000
"""With costs, a blind search in plain Python covers this many squares while a kernel would load."""
_EVEN_TERRAIN = 2
"""A heuristic repays its time where the mean cost is at most this many times the cheapest."""
_LEAST_SQUARES_FOR_LANDMARKS = 500


def plan(states: JourneyStates, request: Request, compilable: bool, has_landmarks: bool) -> Plan:
    """The plan for a journey that has no formula, or is not to use it."""
    journey = states.journey
    apart = max(abs(a - b) for a, b in zip(journey.start, goal_of(journey), strict=True))
    # Whether it is too far for a blind search in plain Python.
    far = min(area(journey.board), apart**2) > (
        _LARGE_WITH_COSTS if states.weighted else _LARGE_BOARD
    )
    if request.algorithm == "table":
        tier = "compiled" if field_is_compiled(states.grid) else "plain"
        return Plan([], [Search("table", tier=request.tier or tier)])
    if request.allows_any_method:
        # A distance field takes seconds at most, so only a limit leaves a use for a beam.
        beam = [finder("manhattan")] if request.may_stop and request.heuristic == "auto" else []
        if not states.weighted:
            quick = Search("bidirectional")
            prover = Search("table") if compilable and request.tier != "plain" else quick
        elif has_landmarks and not accelerators.stays_nearby(journey):
            return Plan([], [Search("astar", "landmarks"), *beam])
        else:
            quick = prover = _by_cost(states, request)
        provers = [prover]
        if faster := accelerators.in_place_of_plan(states, request):
            provers.insert(0, faster)
            if grid_of(journey.board, states.piece).router:
                return Plan([], [*provers, *beam])
        return Plan(beam if far else [quick, *beam], [*provers, *beam])
    if request.algorithm != "auto":
        searches = [Search(request.algorithm, request.heuristic if request.informed else "none")]
    elif request.heuristic == "none":
        searches = [Search("bidirectional")]
    else:
        searches = [Search("astar", request.heuristic), finder(request.heuristic)]
    return Plan([] if far and not request.informed else searches, searches)


def wants_landmarks(states: JourneyStates, request: Request) -> bool:
    """Whether a batch could repay landmarks. Without costs, breadth-first search is quicker."""
    suits = states.weighted and not states.infinite and not states.piece.rides
    large = area(states.journey.board) >= _LEAST_SQUARES_FOR_LANDMARKS
    free = request.allows_any_method and request.heuristic == "auto"
    return suits and large and free and not accelerators.in_place_of_plan(states, request)


def _by_cost(states: JourneyStates, request: Request) -> Search:
    """A* if some heuristic is strong and needs no table, and otherwise Dijkstra's algorithm."""
    costs, piece = square_costs(states.journey.board), states.piece
    uneven = costs and costs.total > _EVEN_TERRAIN * costs.cheapest * area(states.journey.board)
    if uneven or piece.rides or request.heuristic == "none":
        return Search("dijkstra")
    return Search("astar", "open-board" if is_a_formula(piece) else "manhattan")
