"""Starting the searches that need both ends of a puzzle or a journey, in either tier."""

from copy import copy
from typing import TYPE_CHECKING

from leaper.errors import InputError
from leaper.families import Family, JourneyFamily, PuzzleFamily
from leaper.families.heuristic import Heuristic
from leaper.model.journey import Journey, goal_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.search.bidirectional_astar import bidirectional_astar
from leaper.solver import tuning
from leaper.solver.tiers import Tier, shown, timed
from leaper.spaces.puzzle.crowded import has_two_labels
from leaper.spaces.puzzle.goal import Goal
from leaper.spaces.puzzle.graph import MoveGraph
from leaper.spaces.space import Path

if TYPE_CHECKING:
    from leaper.kernels.algorithms.layered.problem import BidirectionalProblem


def plain(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
    """The plain tier of `bidirectional-astar`."""
    both = _at_both_ends(family, heuristic, context.budget)
    context.bounds.parity = family.space.parity
    estimates = (timed(each.plain(), context.budget) for each in both)
    return shown(bidirectional_astar(family.space, context, *estimates), family)


def compiled(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
    """The compiled tier of `bidirectional-astar`."""
    assert heuristic
    if family.space.is_goal(family.space.start):
        return [family.show(family.space.start)]
    with context.budget.paused():
        from leaper.kernels.algorithms.layered.bidirectional_astar import bidirectional_astar
    course, context.bounds.parity = _course(family, heuristic, context.budget), family.space.parity
    return (yield from bidirectional_astar(course, context, _estimate(family, heuristic)))


def beam_or(general: Tier) -> Tier:
    """The compiled tier of `beam`: in sorted layers where the board is crowded."""

    def start(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
        if not is_crowded(family, heuristic) or family.space.is_goal(family.space.start):
            return (yield from general(family, heuristic, context))
        assert heuristic
        assert isinstance(family, PuzzleFamily)
        with context.budget.paused():
            from leaper.kernels.algorithms.layered.beam import layered_beam
            from leaper.kernels.algorithms.layered.problem import two_label_ties
        ties = two_label_ties(family.layout)
        course, context.bounds.parity = (
            _course(family, heuristic, context.budget),
            family.space.parity,
        )
        return (yield from layered_beam(course, context, _estimate(family, heuristic), ties))

    return start


def is_crowded(family: Family, heuristic: Heuristic | None) -> bool:
    """Whether it is a board of two colours under `matching`, which has kernels of its own."""
    matching = heuristic is not None and heuristic.name == "matching"
    return matching and isinstance(family, PuzzleFamily) and has_two_labels(family.layout)


def plain_odds(family: Family, heuristic: Heuristic) -> float:
    """How likely plain Python is to finish before a kernel could be loaded."""
    large = family.size > tuning.SMALL_PUZZLE and is_crowded(family, heuristic)
    return tuning.FAR_ODDS if large and _estimate(family, heuristic) > tuning.FAR_FROM_SORTED else 1


def _estimate(family: Family, heuristic: Heuristic) -> int:
    return int(heuristic.plain().of(family.space.start))


def _course(family: Family, heuristic: Heuristic, budget: Budget) -> "BidirectionalProblem":
    with budget.paused():
        from leaper.kernels.algorithms.layered.problem import (
            BidirectionalProblem,
            puzzle_problem,
            two_label_problem,
        )
    if isinstance(family, PuzzleFamily) and is_crowded(family, heuristic):
        return two_label_problem(family.layout, family.cells)
    both, space = _at_both_ends(family, heuristic, budget), family.kernel_space(budget)
    to_goal, to_start = (each.compiled() for each in both if each.compiled)
    if isinstance(family, JourneyFamily):
        return BidirectionalProblem(
            space, (to_goal, to_start), reversible=not family.states.piece.lame
        )
    assert isinstance(family, PuzzleFamily)
    # Patterns may tell a position from its image, so that one could not stand for the other.
    start = None if heuristic.name == "patterns" else family.cells
    return puzzle_problem(space, (to_goal, to_start), start)


def _at_both_ends(
    family: Family, heuristic: Heuristic | None, budget: Budget
) -> tuple[Heuristic, Heuristic]:
    """The heuristic, and one for the moves from the start. No tables are built for a start."""
    assert heuristic
    if heuristic.name not in ("none", *family.heuristics):
        raise InputError(
            "bidirectional-astar does not take your own heuristic: it needs a consistent one "
            "towards each end. Name a built-in heuristic, or use astar or idastar"
        )
    name = "auto" if heuristic.name == "patterns" else heuristic.name
    return heuristic, _reversed(family).heuristic(name, budget)


def _reversed(family: Family) -> Family:
    """As much of the family, with the same states, as a heuristic towards its start reads."""
    back = copy(family)
    if isinstance(back, JourneyFamily):
        journey, back.states = back.problem, copy(back.states)
        ends = goal_of(journey), journey.start
        back.problem = back.states.journey = Journey(
            *ends, board=journey.board, piece=journey.piece
        )
    elif isinstance(back, PuzzleFamily):
        start, back.layout = back.problem.start, copy(back.layout)
        layout = back.layout
        layout.goal = Goal(start, start, layout.pieces)
        if not layout.leaping:
            links = ([[arc.target for arc in arcs] for arcs in t] for t in layout.backward_tables)
            layout.graphs = [MoveGraph(each, layout.plays) for each in links]
    return back
