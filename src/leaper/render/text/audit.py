"""An audit as text: the verdicts, the smallest counterexamples and the strength by distance."""

from collections.abc import Mapping, Sequence

from leaper.family.picture import Picture
from leaper.model.claims import proviso
from leaper.model.display import details_of
from leaper.model.reports import Audit, Estimate, Inconsistency, Overestimate, Strength
from leaper.model.result import AnyProblem
from leaper.render.text.boards import diagram_lines, state_lines
from leaper.render.text.layout import beside, indented, paragraphs, table
from leaper.render.text.solution import steps
from leaper.render.words.problems import picture_of
from leaper.render.words.results import limit_name
from leaper.render.words.values import number, plural, safe

_MOST_ROWS = 40
_ANSWERS = {True: "yes", False: "no", None: "undecided (no fault in the states checked)"}


def audit(problem: AnyProblem, heuristic: str, found: Audit) -> list[str]:
    """The report of `audit`."""
    picture = picture_of(problem)
    evidence = details_of(found)
    over = found.overestimate
    step = found.inconsistency
    return paragraphs(
        [f"Audit of {safe(heuristic)}"],
        _overestimate(picture, over, evidence.proof) if over else [],
        _inconsistency(picture, step) if step else [],
        _odd(picture, found.nonzero_goal, "The estimate at a goal is {}, and should be 0."),
        _odd(picture, found.negative, "An estimate is below 0: it is {}. Searches count it as 0."),
        _strength(evidence.strength),
        table(_verdicts(found), "<<"),
    )


def _overestimate(picture: Picture, over: Overestimate, proof: Sequence[object]) -> list[str]:
    claim = f"it estimates {number(over.estimate)} at distance {number(over.distance)}"
    routes = [diagram_lines(diagram) for diagram in picture.overview(proof) if diagram.route]
    moves = steps(picture, proof, picture.moves_along(proof)) if len(proof) > 1 else []
    return paragraphs(
        [f"The overestimate nearest the goal: {claim}."],
        indented(paragraphs(*routes) or state_lines(picture, over.state)),
        indented(["These moves reach the goal:", *moves] if moves else ["This is the goal."]),
    )


def _inconsistency(picture: Picture, step: Inconsistency) -> list[str]:
    fall = f"the estimate falls by {number(step.estimate - step.next_estimate)}"
    ends = (("Before", step.state, step.estimate), ("After", step.next, step.next_estimate))
    blocks = [[f"{name}: h = {number(h)}", *state_lines(picture, s)] for name, s, h in ends]
    return paragraphs(
        [f"An inconsistency: {fall} over a move that costs {number(step.cost)}."],
        indented(beside(blocks)),
    )


def _odd(picture: Picture, odd: Estimate | None, sentence: str) -> list[str]:
    if odd is None:
        return []
    state = indented(state_lines(picture, odd.state))
    return paragraphs([sentence.format(number(odd.estimate))], state)


def _strength(strength: Mapping[float, Strength]) -> list[str]:
    distances = sorted(strength)
    rows = [_strength_row(distance, strength[distance]) for distance in distances[:_MOST_ROWS]]
    if not rows:
        return []
    lines = table(
        [("distance", "states", "least", "mean", "most", "mean/distance"), *rows], ">>>>>><"
    )
    if (more := len(distances) - len(rows)) > 0:
        lines.append(f"... and {number(more)} more, up to distance {number(distances[-1])}")
    return ["Estimates by true distance:", "", *indented(lines)]


def _strength_row(distance: float, strength: Strength) -> tuple[str, ...]:
    return (
        number(distance),
        number(strength.states),
        number(round(strength.least, 2)),
        f"{strength.mean:,.2f}",
        number(round(strength.most, 2)),
        f"{strength.mean / distance:.0%}" if distance else "-",
        "too high" if strength.most > distance * (1 + 1e-9) else "",
    )


def _verdicts(found: Audit) -> list[tuple[str, str]]:
    reason = details_of(found).reason
    assuming = proviso(found.assumes)
    checked = plural(found.checked, "state")
    if reason:
        checked += f", until {limit_name(reason)}; the rest are unchecked"
    return [
        ("Checked:", checked),
        ("Admissible:", _ANSWERS[found.admissible] + assuming),
        ("Consistent:", _ANSWERS[found.consistent] + assuming),
        ("Largest excess:", number(found.max_excess)),
        ("Mean ratio:", _ratio(found) + " of the true distance" * (found.mean_ratio is not None)),
    ]


def _ratio(found: Audit) -> str:
    return "-" if found.mean_ratio is None else f"{found.mean_ratio:.2f}"


def summary(audits: Mapping[str, Audit]) -> list[str]:
    """Several audits side by side."""
    short = {True: "yes", False: "no", None: "undecided"}
    rows = [
        (safe(name), short[each.admissible], short[each.consistent], _ratio(each))
        for name, each in audits.items()
    ]
    return table([("heuristic", "admissible", "consistent", "mean ratio"), *rows], "<<<>")
