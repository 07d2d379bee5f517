"""A problem's picture, and its costs in words."""

from leaper.family.picture import Picture
from leaper.model.display import StateText
from leaper.model.result import AnyProblem
from leaper.problem.picture import ProblemPicture
from leaper.render.words.values import number, plural
from leaper.solver.families import family_of


def picture_of(problem: AnyProblem | None, show: StateText | None = None) -> Picture:
    """The problem as it is shown. Of a user's problem a result keeps only `show`, if that."""
    return ProblemPicture(None, show) if problem is None else family_of(problem).picture


def counts_moves(picture: Picture) -> bool:
    """Whether every move is known to cost 1."""
    return picture.weighted is False


def amount(picture: Picture, cost: float) -> str:
    """A cost as the problem counts it: `6 moves`, `7 plays` or `cost 2.5`."""
    return plural(cost, picture.unit) if counts_moves(picture) else f"cost {number(cost)}"
