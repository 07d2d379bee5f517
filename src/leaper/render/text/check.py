"""The report of `check`: first what the moves did, then how they compare with the optimum."""

from typing import Any

from leaper.analysis.check import Review
from leaper.model.attempt import Attempt
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem
from leaper.render.text.boards import position
from leaper.render.text.layout import indented, paragraphs
from leaper.render.words.problems import cost_unit, move_name, own_move_name, state_name, title
from leaper.render.words.values import number, plural, safe
from leaper.spaces.problem.moves import problem_space


def legality(played: Attempt) -> list[str]:
    """What is known without a search."""
    problem, (_, cost, state) = played.problem, played.stages[-1]
    if played.solved:
        return paragraphs([title(problem)], [f"Legal, and solved: {_amount(problem, cost)}."])
    heading = f"After {_amount(problem, cost)}:" if len(played.stages) > 1 else "At the start:"
    if isinstance(problem, Puzzle):
        reached = [heading, *position(problem, state)]
    else:
        reached = [f"{heading} {state_name(problem, state)}"]
    if played.illegal:
        verdict = f"Move {number(played.illegal.move)} is illegal: {safe(played.illegal.reason)}."
    else:
        verdict = "Legal, but not solved." if len(played.stages) > 1 else "The list has no moves."
    return paragraphs([title(problem)], indented(reached), [verdict])


def advice(problem: AnyProblem, review: Review) -> list[str]:
    """The optimum, the first wasted move and a hint."""
    check, better, remaining = review
    if check.optimal_cost is None:
        return ["The problem has no solution."]
    if check:
        return ["That is optimal."]
    lines = [f"The optimum is {_amount(problem, check.optimal_cost)}."]
    if check.first_wasted:
        instead = "" if better is None else f"; {_move(problem, better)} was optimal there"
        lines.append(f"Move {number(check.first_wasted)} is the first that was wasted{instead}.")
    elif check.cost:
        lines.append("No move so far was wasted.")
    if remaining is None:
        lines.append("The goal cannot be reached from here.")
    elif check.hint is not None:
        hint, left = _move(problem, check.hint), _amount(problem, remaining)
        lines.append(f"Hint: {hint}. The shortest way on from here takes {left}.")
    return lines


def _amount(problem: AnyProblem, cost: float) -> str:
    if isinstance(problem, Problem) and problem_space(problem).weighted:
        return f"cost {number(cost)}"
    return plural(cost, cost_unit(problem))


def _move(problem: AnyProblem, move: Any) -> str:
    if not isinstance(problem, Problem):
        return move_name(problem.board, move)
    return state_name(problem, move) if problem.moves is None else own_move_name(move)
