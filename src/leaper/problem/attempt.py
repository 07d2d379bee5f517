"""Playing somebody's moves in a user's own problem."""

from collections.abc import Sequence
from typing import Any

from leaper.errors import InputError, quote
from leaper.model.attempt import Attempt, IllegalMove, Stage
from leaper.model.problem import Problem, starts_of
from leaper.notation.steps import StepReader
from leaper.problem.moves import Move, move_functions, problem_space
from leaper.problem.picture import ProblemPicture
from leaper.runtime.sides import FORWARD


def attempt(problem: Problem[Any], moves: object) -> Attempt:
    """Read the moves and play them.

    The moves are names or states. The start may come first, and must if there are several.
    """
    starts = starts_of(problem)
    moves_from = move_functions(problem)[FORWARD].named
    named = problem.moves is not None
    state_name = ProblemPicture(problem).state_name
    steps = StepReader(moves, state_name, as_path=len(starts) > 1 or not named)
    start = max(starts, key=lambda state: steps.length([state]))
    by_name = named and len(starts) == 1 and any(steps.length([m[0]]) for m in moves_from(start))
    listed = 0 if by_name else steps.length([start])
    if len(starts) > 1 and not listed:
        raise InputError("the problem has several starts, so give the states, from the start on")
    if listed:
        steps.skip(listed)
    # A move's spellings, as places in (name, state, cost), with the likeliest first.
    forms = [(1,)] if not named else [(0, 1), (1,), (0,)] if listed else [(0,)]
    stages = [Stage(0, 0, start)]
    while steps:
        number = len(stages)
        _, cost, state = stages[-1]
        legal = list(moves_from(state))
        found = _take(steps, legal, forms)
        are_letters = named and not listed and all(len(str(move[0])) == 1 for move in legal)
        if (
            not found
            and are_letters
            and _begins_with_a_name(steps, legal)
            and steps.split_into_letters()
        ):
            found = _take(steps, legal, forms)
        if not found:
            reason = f"{quote(steps.next)} is no move from {state_name(state)}"
            return Attempt(problem, stages, IllegalMove(number, reason), False)
        if len({child for _, child, _ in found}) > 1:
            several = f"{quote(found[0][0])} names moves to several states"
            raise InputError(f"move {number}: {several}, so give the states, from the start on")
        stages.append(Stage(number, cost + min(move[2] for move in found), found[0][1]))
    return Attempt(problem, stages, None, bool(problem_space(problem).is_goal(stages[-1].state)))


def _begins_with_a_name(steps: StepReader, moves: list[Move]) -> bool:
    return str(steps.next).startswith(tuple(str(move[0]) for move in moves))


def _take(steps: StepReader, moves: list[Move], forms: Sequence[Sequence[int]]) -> list[Move]:
    """The moves that the next step spells, which is then passed."""
    for form in forms:
        lengths = [steps.length([move[place] for place in form]) for move in moves]
        if longest := max(lengths, default=0):
            steps.skip(longest)
            return [move for move, length in zip(moves, lengths, strict=True) if length == longest]
    return []
