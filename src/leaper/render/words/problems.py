"""A problem's picture, and its costs in words."""

from leaper.family.picture import Picture
from leaper.model.result import AnyProblem
from leaper.problem.picture import ProblemPicture
from leaper.render.words.values import number, plural
from leaper.solver.families import family_of


def picture_of(problem: AnyProblem | None) -> Picture:
    """The problem as it is shown. A result does not keep a user's problem, so there may be none."""
    return ProblemPicture(None) if problem is None else family_of(problem).picture


def counts_moves(picture: Picture) -> bool:
    """Whether every move is known to cost 1."""
    return picture.weighted is False


def amount(picture: Picture, cost: float) -> str:
    """A cost as the problem counts it: `6 moves`, `7 plays` or `cost 2.5`."""
    return plural(cost, picture.unit) if counts_moves(picture) else f"cost {number(cost)}"
