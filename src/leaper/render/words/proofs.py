"""Why a solution is the shortest, or why there is none."""

from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.claims import Claim, proviso
from leaper.model.result import Result
from leaper.render.words.problems import counts_moves
from leaper.render.words.searches import is_informed
from leaper.render.words.values import clip


class Explanation(NamedTuple):
    """A sentence or two on a verdict, and the flag that would mend a likely slip."""

    text: str = ""
    flag: str = ""


def explanation(picture: Picture, result: Result) -> Explanation:
    """Why the result is `solved` or `unsolvable`. It is empty for any other result."""
    if result.proof is not None:
        reason, remedy, flag = picture.disproof(result.proof, result.algorithm)
        proof = f"Proof ({result.proof}): {reason}{proviso(result.assumes)}."
        return Explanation(f"{proof} {remedy}".rstrip(), flag)
    if not result.cost:
        return Explanation()
    less = "shorter" if counts_moves(picture) else "cheaper"
    if result.assumes:
        advice = " 'leaper audit' tests a heuristic." if Claim.HEURISTIC in result.assumes else ""
        return Explanation(f"No search has confirmed that without the assumption.{advice}")
    if is_informed(result) and result.heuristic not in picture.heuristics:
        name = clip(str(result.heuristic), 40)
        return Explanation(
            f"No {less} solution exists: a search without your heuristic {name} has confirmed that."
        )
    return Explanation(f"No {less} solution exists: {_why_optimal(picture, result, less)}.")


def _why_optimal(picture: Picture, result: Result, less: str) -> str:
    least = f"the fewest {picture.unit}s" if counts_moves(picture) else "the least cost"
    if result.algorithm == "formula":
        return f"a formula gives {least} between these two {picture.noun}s"
    if result.algorithm == "table":
        return f"a complete search has listed {least} for every {picture.noun}"
    ruled_out = f"the search ruled out every {less} sequence of {picture.unit}s"
    if is_informed(result):
        return f"{ruled_out}, using an estimate of what is left that is never too high"
    if result.algorithm == "bidirectional":
        return f"{ruled_out}, working from the start and from the goal until the two sides met"
    return f"{ruled_out} before it came to this one"
