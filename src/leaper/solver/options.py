"""The options of `solve`, checked once for a whole batch."""

from typing import NamedTuple

from leaper.errors import InputError, quote, unknown
from leaper.families import HeuristicLike
from leaper.solver.registry import ALGORITHMS, INFORMED


class Choice(NamedTuple):
    """The algorithm and heuristic that were asked for. A `traced` answer must come by search."""

    algorithm: str
    heuristic: HeuristicLike
    traced: bool = False

    @property
    def is_free(self) -> bool:
        """Whether no particular search is wanted, so that a formula or a table may answer."""
        return self.algorithm == "auto" and self.heuristic in ("auto", "none") and not self.traced

    @property
    def looks_up(self) -> bool:
        """Whether a complete table may answer."""
        return self.algorithm == "table" or self.is_free

    @property
    def is_informed(self) -> bool:
        """Whether the algorithm may use a heuristic."""
        return self.algorithm in ("auto", *INFORMED)


def parse_choice(algorithm: object, heuristic: object, traced: bool) -> Choice:
    """The choice for what a user passed."""
    if not isinstance(algorithm, str) or algorithm.lower() not in ALGORITHMS:
        raise unknown("algorithm", algorithm, ALGORITHMS)
    if isinstance(heuristic, str):
        heuristic = heuristic.lower()
    elif not callable(heuristic):
        raise InputError(f"heuristic is {quote(heuristic)}, expected a name or a function")
    choice = Choice(algorithm.lower(), heuristic, traced)
    if not choice.is_informed and heuristic not in ("auto", "none"):
        raise InputError(f"{choice.algorithm} uses no heuristic; {', '.join(INFORMED)} do")
    return choice
