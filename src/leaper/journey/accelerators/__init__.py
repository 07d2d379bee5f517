"""Faster ways to search narrow kinds of journey, and the one place where they are chosen.

Each has a function here that says where it applies, and is imported only once it is chosen.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from leaper.family.plan import Request, Search
from leaper.journey.grid import NumberedGrid
from leaper.journey.states import JourneyStates
from leaper.model.board import area, shape, square_costs
from leaper.model.journey import Journey
from leaper.runtime.accelerators import is_on
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps

if TYPE_CHECKING:
    from leaper.journey.family import JourneyFamily
    from leaper.journey.fields import FieldSearch
    from leaper.kernels.structures.reached import ReachedSet

JourneySearch = Callable[["JourneyFamily", Context], Steps[None]]
"""One particular search, which can be run on any journey."""

_MOST_SQUARES_FOR_JUMPS = 4096**2
_MOST_SQUARES_FOR_QUICK_JUMPS = 1024**2
"""So few that the table of jumps takes milliseconds, and a window would save nothing."""
_LONGEST_JUMP = 2**15 - 1
_LEAST_SQUARES_FOR_WINDOWS = 250_000
_JUMPING = Search("astar", "auto", tier="compiled")
"""No general plan has this line, so the prover that follows a lack of memory is another."""


def in_place_of_plan(states: JourneyStates, request: Request) -> Search | None:
    """A prover that answers the request sooner than that of any general plan would."""
    return _JUMPING if is_on("jump-points") and _jump_points_apply(states, request) else None


def in_place_of_search(
    states: JourneyStates, search: Search, request: Request, budget: Budget
) -> JourneySearch | None:
    """A faster form of one of the plan's searches, with the same algorithm and heuristic."""
    if search == in_place_of_plan(states, request):
        with budget.paused():
            from leaper.journey.accelerators.jump_points.router import by_jump_points
        return by_jump_points
    if is_on("buckets") and _buckets_apply(states, search):
        with budget.paused():
            from leaper.journey.accelerators.buckets import by_buckets
        return partial(by_buckets, search.heuristic)
    return None


def weighted_field_search() -> (
    "Callable[[NumberedGrid, Sequence[int], Context, int], FieldSearch] | None"
):
    """A compiled search for the distance field of any grid with costs."""
    if not is_on("buckets"):
        return None
    from leaper.journey.accelerators.buckets import BucketSearch

    return BucketSearch


def nearby_first(
    run: JourneySearch, family: "JourneyFamily", search: Search, request: Request
) -> JourneySearch:
    """The search, which is first tried on a part of the board if that is likely to be enough."""
    # A checkpoint, a trace, a user's heuristic and landmarks know only the whole board's squares.
    needs_whole_board = request.exposes_states or callable(request.heuristic)
    if needs_whole_board or search.heuristic == "landmarks" or not stays_nearby(family.problem):
        return run
    repays_jumps = family.shared.asked > 1 or family.size <= _MOST_SQUARES_FOR_QUICK_JUMPS
    if repays_jumps and search == in_place_of_plan(family.states, request):
        return run
    from leaper.journey.accelerators.windows import in_windows

    return partial(in_windows, run)


def stays_nearby(journey: Journey) -> bool:
    """Whether windows apply: the journey's ends lie close together on a large board."""
    if not (is_on("windows") and _LEAST_SQUARES_FOR_WINDOWS < area(journey.board) < inf):
        return False
    from leaper.journey.accelerators.windows import window_spans

    return any(window_spans(journey))


def reached_set(grid: NumberedGrid) -> "Callable[..., ReachedSet] | None":
    """The reached set for the general kernels on this grid, or `None` for their hash table."""
    if not (is_on("dense") and _dense_applies(grid)):
        return None
    from leaper.journey.accelerators.dense import DenseReached

    return partial(DenseReached, grid.size, grid.offsets)


def path_counter(
    grid: NumberedGrid, field: Any, start: int, context: Context
) -> Callable[[], int] | None:
    """A faster count of the shortest paths from `start` down a distance field, for a leaper."""
    if not (is_on("path-counts") and grid.piece.is_leaper and not grid.weighted):
        return None
    from leaper.journey.accelerators.path_counts import count_paths

    return partial(count_paths, grid, field, start, context)


def _jump_points_apply(states: JourneyStates, request: Request) -> bool:
    """Jump points serve `octile` and a wazir, on a board that has no costs and is not vast."""
    board, piece = states.journey.board, states.piece
    if not request.allows_any_method or request.heuristic != "auto" or request.tier == "plain":
        return False
    if square_costs(board) or area(board) > _MOST_SQUARES_FOR_JUMPS:
        return False
    return (piece.is_octile or piece.steps_like("wazir")) and max(shape(board)) <= _LONGEST_JUMP


def _buckets_apply(states: JourneyStates, search: Search) -> bool:
    """Buckets serve a compiled best-first search, if there are costs or landmarks."""
    is_best_first = search.algorithm in ("astar", "dijkstra") and search.tier == "compiled"
    return is_best_first and (states.weighted or search.heuristic == "landmarks")


def _dense_applies(grid: NumberedGrid) -> bool:
    """A dense set finds parents again by leaping back, so the moves must be leaps that cost 1."""
    return grid.piece.is_leaper and not grid.weighted
