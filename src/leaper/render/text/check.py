"""The report of `check`: first what the moves did, then how they compare with the optimum."""

from leaper.analysis.check import Review
from leaper.model.attempt import Attempt
from leaper.model.claims import proviso
from leaper.model.result import AnyProblem
from leaper.render.text.boards import diagram_lines
from leaper.render.text.layout import indented, paragraphs
from leaper.render.words.problems import amount, picture_of
from leaper.render.words.values import number, safe


def legality(played: Attempt) -> list[str]:
    """Whether the moves are legal and where they end, which is known without a search."""
    picture = picture_of(played.problem)
    _, cost, state = played.stages[-1]
    if played.solved:
        return paragraphs([picture.title], [f"Legal, and solved: {amount(picture, cost)}."])
    heading = f"After {amount(picture, cost)}:" if len(played.stages) > 1 else "At the start:"
    if diagram := picture.diagram(state, heading):
        reached = diagram_lines(diagram)
    else:
        rows = picture.state_rows(state)
        reached = [heading, *rows] if rows[1:] else [f"{heading} {rows[0]}"]
    if played.illegal:
        verdict = f"Move {number(played.illegal.move)} is illegal: {safe(played.illegal.reason)}."
    else:
        verdict = "Legal, but not solved." if len(played.stages) > 1 else "The list has no moves."
    return paragraphs([picture.title], indented(reached), [verdict])


def advice(problem: AnyProblem, review: Review) -> list[str]:
    """The optimum, the first wasted move and a hint."""
    picture = picture_of(problem)
    check, better, remaining = review
    assuming = proviso(check.assumes)
    if check.optimal_cost is None:
        return [f"The problem has no solution{assuming}."]
    if check:
        return [f"That is optimal{assuming}."]
    lines = [f"The optimum is {amount(picture, check.optimal_cost)}{assuming}."]
    if check.first_wasted:
        instead = "" if better is None else f"; {picture.hint_name(better)} was optimal there"
        lines.append(f"Move {number(check.first_wasted)} is the first that was wasted{instead}.")
    elif check.cost:
        lines.append("No move so far was wasted.")
    if remaining is None:
        lines.append("The goal cannot be reached from here.")
    elif check.hint is not None:
        hint = picture.hint_name(check.hint)
        left = amount(picture, remaining)
        way = (
            "cheapest way on from here has"
            if picture.weighted
            else "shortest way on from here takes"
        )
        lines.append(f"Hint: {hint}. The {way} {left}.")
    return lines
