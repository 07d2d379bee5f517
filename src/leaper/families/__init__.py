"""The three kinds of problem behind one interface, in both tiers."""

from leaper.errors import InputError, quote
from leaper.families.base import Family, HeuristicLike
from leaper.families.journey.family import JourneyFamily
from leaper.families.problem.family import ProblemFamily
from leaper.families.puzzle.family import PuzzleFamily
from leaper.model.journey import Journey
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem

__all__ = ["Family", "HeuristicLike", "JourneyFamily", "ProblemFamily", "PuzzleFamily", "family_of"]


def family_of(problem: AnyProblem) -> Family:
    """The family for any of the three kinds of problem."""
    if isinstance(problem, Journey):
        return JourneyFamily(problem)
    if isinstance(problem, Puzzle):
        return PuzzleFamily(problem)
    if isinstance(problem, Problem):
        return ProblemFamily(problem)
    raise InputError(f"found {quote(problem)}, expected a Journey, a Puzzle or a Problem")
