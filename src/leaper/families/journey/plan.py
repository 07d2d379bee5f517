"""Which searches `auto` runs on a journey."""

from leaper.families.plan import Plan, Request, Search, finder
from leaper.model.board import area
from leaper.model.journey import Journey, goal_of

LARGE_BOARD = 250_000
"""Past this many squares, a short journey keeps to a window, and a long one needs a kernel."""


def plan(journey: Journey, request: Request, compilable: bool) -> Plan:
    """The plan for a journey that has no formula, or is not to use it."""
    apart = max(abs(a - b) for a, b in zip(journey.start, goal_of(journey), strict=True))
    far = min(area(journey.board), apart**2) > LARGE_BOARD  # Too far for a blind plain search.
    if request.algorithm == "table":
        from leaper.tables.fields import field_is_compiled

        tier = "compiled" if field_is_compiled(area(journey.board)) else "plain"
        return Plan([], [Search("table", tier=request.tier or tier)])
    if request.is_free:
        # A distance field takes seconds at most, so only a limit leaves a use for a beam.
        beam = [finder("manhattan")] if request.may_stop and request.heuristic == "auto" else []
        both_ends = Search("bidirectional")
        prover = Search("table") if compilable and request.tier != "plain" else both_ends
        return Plan(beam if far else [both_ends, *beam], [prover, *beam])
    if request.algorithm != "auto":
        searches = [Search(request.algorithm, request.heuristic if request.informed else "none")]
    elif request.heuristic == "none":
        searches = [Search("bidirectional")]
    else:
        searches = [Search("astar", request.heuristic), finder(request.heuristic)]
    return Plan([] if far and not request.informed else searches, searches)
