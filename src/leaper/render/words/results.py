"""How a search ended and why that holds, in sentences that claim no more than was proved."""

from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.claims import Claim, proviso
from leaper.model.display import details_of
from leaper.model.reports import Census
from leaper.model.result import Result, Solution, Status
from leaper.render.words.problems import amount, counts_moves
from leaper.render.words.searches import description, is_informed
from leaper.render.words.values import clip, duration, number, plural, safe, size

_NO_SEARCH = {"formula": "a formula", "proof": "a proof", "table": "a table of distances"}
_TOO_FAR = "Too far: there is no solution within the cost limit"
_STOPS = {
    "gap": "Stopped within the allowed gap",
    "interrupt": "Interrupted",
    "disk": "Stopped at the disk limit, or on a full disk",
}


def verdict(picture: Picture, result: Result) -> str:
    """The status and the cost, or what was proved about it, with all that this assumes."""
    sentence = _verdict(picture, result)
    if result.assumes and result.cost is not None:
        sentence += ", which is optimal"
    return f"{sentence}{proviso(result.assumes)}."


def _verdict(picture: Picture, result: Result) -> str:
    if result.cost is not None:
        moves = len(result.path or ()) - 1
        if picture.rules and picture.rules.free and result.cost != moves:
            return f"Solved in {amount(picture, result.cost)}, and {plural(moves, 'move')} in all"
        if result.cost != moves or picture.weighted:
            return f"Solved at cost {number(result.cost)}, in {plural(moves, 'move')}"
        return f"Solved in {plural(moves, picture.unit)}"
    if result.status is Status.UNSOLVABLE:
        return "Unsolvable: no sequence of moves reaches the goal"
    ending = _TOO_FAR if result.status is Status.TOO_FAR else stop(result.reason)
    bound = number(result.lower_bound or 0)
    if result.status is Status.TOO_FAR and result.assumes:
        return f"{ending}, and any solution costs at least {bound}"
    if result.best is None:
        return f"{ending}. Any solution costs at least {bound}"
    best = amount(picture, result.best.cost)
    if result.reason == "found":
        found = f"Found a solution of {best}, which is {unproved(picture).lower()}"
        return f"{found}. None is {_less(picture)} than {bound}"
    return f"{ending}. Best found: {best}; none {_less(picture)} than {bound}"


class Explanation(NamedTuple):
    """A sentence or two on a verdict, and the flag that would mend a likely slip."""

    text: str = ""
    flag: str = ""


def explanation(picture: Picture, result: Result) -> Explanation:
    """Why the result is `solved` or `unsolvable`, or its solution unproved. It may be empty."""
    if result.reason == "found":
        return Explanation(_why_unproved(result))
    if result.proof is not None:
        reason, remedy, flag = picture.disproof(result.proof, result.algorithm)
        proof = f"Proof ({result.proof}): {reason}{proviso(result.assumes)}."
        return Explanation(f"{proof} {remedy}".rstrip(), flag)
    if not result.cost:
        return Explanation()
    less = _less(picture)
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
    least = f"the fewest {picture.units}" if counts_moves(picture) else "the least cost"
    if result.algorithm == "formula":
        return f"a formula gives {least} between these two {picture.noun}s"
    if result.algorithm == "table":
        return f"a complete search has listed {least} for every {picture.noun}"
    if result.weight or result.algorithm in ("dfs", "greedy") or _counts_only(picture, result):
        return "the search need not find the best, but this one meets its lower bound"
    ruled_out = f"the search ruled out every {less} sequence of {picture.units}"
    if is_informed(result):
        return f"{ruled_out}, using an estimate of what is left that is never too high"
    if result.algorithm == "bidirectional":
        return f"{ruled_out}, working from the start and from the goal until the two sides met"
    return f"{ruled_out} before it came to this one"


def _counts_only(picture: Picture, result: Result) -> bool:
    return result.algorithm == "bfs" and not counts_moves(picture)


def _why_unproved(result: Result) -> str:
    if result.algorithm == "bfs":
        return "Breadth-first search finds the fewest moves, but more moves may cost less."
    name, idea, _ = description(result)
    return f"{name} {idea}."


def _less(picture: Picture) -> str:
    return "shorter" if counts_moves(picture) else "cheaper"


def unproved(picture: Picture) -> str:
    """The warning on a picture of the best solution that a stopped search found."""
    return f"Not proved {'shortest' if counts_moves(picture) else 'cheapest'}"


def stop(reason: str | None) -> str:
    """What ended the work early, as the start of a sentence: `Stopped at the time limit`."""
    return _STOPS.get(reason or "") or f"Stopped at {limit_name(reason)}"


def limit_name(reason: str | None) -> str:
    """The limit that a reason names, such as `the node limit` for `nodes`."""
    return f"the {(reason or '').removesuffix('s')} limit"


def limit_reached(found: Result | Census) -> str:
    """The value of the limit that stopped a search or a census, if one was given."""
    if isinstance(found, Result):
        reason, limit = found.reason, details_of(found).limit
    else:
        reason, limit = details_of(found).reason, details_of(found).limit
    if reason is None or limit is None:
        return ""
    units = {"time": "second", "nodes": "node"}
    return f"The limit was {plural(limit, units[reason]) if reason in units else size(limit)}."


def par(picture: Picture, result: Result) -> str:
    """What a list of levels says of one: `12 moves`, `at most 14 moves` or `unsolvable`."""
    if result.cost is not None:
        return amount(picture, result.cost)
    if result.status is Status.UNSOLVABLE:
        return "unsolvable"
    return f"at most {amount(picture, result.best.cost)}" if result.best else ""


def solution_of(result: Result) -> Solution | None:
    """The solution to show: the shortest, or else the best that was found."""
    if result.cost is None or result.path is None:
        return result.best
    return Solution(result.cost, result.path, result.moves)


def work(result: Result) -> list[str]:
    """The method, by the names that the flags take, with the time and the nodes."""
    method = _NO_SEARCH.get(result.algorithm, result.algorithm)
    if result.heuristic:
        method += f" with the heuristic {safe(result.heuristic)}"
    if result.weight:
        method += f" and the weight {number(result.weight)}"
    if result.algorithm not in _NO_SEARCH:
        method += ", compiled," if result.compiled else ", in plain Python,"
    counts = (
        f"{plural(result.expanded, 'node')} expanded, {number(result.generated)} generated, "
        f"at most {number(result.peak_stored)} stored."
    )
    return [f"By {method} in {duration(result.seconds)}.", *([counts] if result.expanded else [])]


def work_explained(picture: Picture, result: Result) -> str:
    """The method, the time and the nodes, for a reader who does not know the algorithms."""
    time = duration(result.seconds)
    if result.algorithm in _NO_SEARCH:
        return f"The answer came from {_NO_SEARCH[result.algorithm]}, in {time}."
    tried = f"tried the moves from {plural(result.expanded, picture.noun)} in {time}"
    sentence = f"{description(result).name} {tried}."
    if is_informed(result) and (idea := picture.heuristics.get(str(result.heuristic))):
        sentence += f" Its estimate was {idea}."
    return sentence


def optimal_count(count: int) -> str:
    """How many optimal solutions there are, beside a picture of one."""
    if count == 1:
        return "This is the only optimal solution."
    return f"This is one of {number(count)} optimal solutions."
