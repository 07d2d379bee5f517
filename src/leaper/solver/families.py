"""The three kinds of problem behind one interface: journeys, puzzles and users' own problems."""

from typing import TYPE_CHECKING

from leaper.errors import InputError, quote
from leaper.model.journey import Journey, goal_of
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem

if TYPE_CHECKING:
    from leaper.family.base import Family


def require_goal(problem: AnyProblem) -> None:
    """Refuse a problem that has no goal, as only a journey may."""
    if isinstance(problem, Journey):
        goal_of(problem)


def family_of(problem: AnyProblem) -> "Family":
    """The problem behind the common interface. Only its own family's code is imported."""
    if isinstance(problem, Journey):
        from leaper.journey.family import JourneyFamily

        return JourneyFamily(problem)
    if isinstance(problem, Puzzle):
        from leaper.puzzle.family import PuzzleFamily

        return PuzzleFamily(problem)
    if isinstance(problem, Problem):
        from leaper.problem.family import ProblemFamily

        return ProblemFamily(problem)
    raise InputError(f"found {quote(problem)}, expected a Journey, a Puzzle or a Problem")
