"""A solution as text: the boards, the moves, the verdict and the work done."""

from collections.abc import Sequence
from typing import Any

from leaper.limits import MAX_LISTED_MOVES
from leaper.model.journey import Journey
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Result, result_details
from leaper.notation.squares import Square
from leaper.render.text.boards import marked, position
from leaper.render.text.layout import beside, columns, indented, paragraphs, table, wrapped
from leaper.render.text.trace import trace_table
from leaper.render.words.problems import move_name, own_move_name, picture_of, state_name, title
from leaper.render.words.proofs import explanation
from leaper.render.words.results import solution_of, verdict, work
from leaper.render.words.rules import rules
from leaper.render.words.values import number, safe

_MOST_STEPS = 200
_STEPS_AT_EACH_END = 6


def solution(problem: AnyProblem, result: Result) -> list[str]:
    """The report of `solve`, with the trace if one was kept."""
    trace, found = result_details(result).trace, solution_of(result)
    return paragraphs(
        [title(problem), *wrapped(rules(problem) if isinstance(problem, Puzzle) else "")],
        indented(_boards(problem, found.path if found else None)),
        indented(trace_table(picture_of(problem), trace)) if trace else [],
        indented(steps(problem, found.path, found.moves)) if found else [],
        [*conclusion(problem, result), *work(result)],
    )


def one_line(problem: AnyProblem, result: Result) -> str:
    """A solution's moves on one line, or its states where the moves have no names."""
    moves = result.moves
    if moves is None:
        return " -> ".join(state_name(problem, state) for state in result.path or ())
    if isinstance(problem, Problem):
        return ", ".join(map(own_move_name, moves)) or "(no moves)"
    if len(moves) > MAX_LISTED_MOVES:
        first, last = (move_name(problem.board, moves[i]) for i in (0, -1))
        return f"{first} ... {number(len(moves) - 2)} more ... {last}"
    return " ".join(move_name(problem.board, move) for move in moves) or "(no moves)"


def steps(problem: AnyProblem, path: Sequence[Any], moves: Sequence[Any] | None) -> list[str]:
    """The numbered moves, with the states for a user's problem; of very many, only the ends."""

    def row(n: int) -> list[str]:
        if isinstance(problem, Problem) or moves is None:
            name = [own_move_name(moves[n - 1]) + " " if n else ""] if moves else []
            return [f"{n}.", *name, state_name(problem, path[n])]
        label = [safe(moves[n - 1]["piece"])] if isinstance(problem, Puzzle) else []
        return [f"{n}.", *label, move_name(problem.board, moves[n - 1])]

    with_states = isinstance(problem, Problem) or moves is None
    numbers = range(0 if with_states else 1, len(path))
    sides, most = (">><", MAX_LISTED_MOVES) if isinstance(problem, Puzzle) else ("><<", _MOST_STEPS)
    if len(numbers) <= most:
        lines = table([row(n) for n in numbers], sides, gap=" ")
        return lines if with_states else columns(lines)
    end = _STEPS_AT_EACH_END
    first, last = (table([*map(row, ns)], sides, gap=" ") for ns in (numbers[:end], numbers[-end:]))
    return [*first, f"... {number(len(numbers) - 2 * end)} more ...", *last]


def conclusion(problem: AnyProblem, result: Result) -> list[str]:
    """The verdict, and why there is no solution. A flag to copy stays on one line."""
    sentences, flag = explanation(result)
    return [verdict(problem, result), *wrapped(sentences), *indented([flag] if flag else [])]


def _boards(problem: AnyProblem, path: Sequence[Square] | None) -> list[str]:
    if isinstance(problem, Puzzle):
        ends = (("Start", problem.start), ("Goal", problem.goal))
        return beside([[name, *position(problem, state)] for name, state in ends])
    if not isinstance(problem, Journey) or problem.goal is None:
        return []
    if path is None:
        return marked(problem.board, {problem.start: "S", problem.goal: "G"})
    if len(path) > 100:
        return []
    return marked(problem.board, {square: str(n) for n, square in enumerate(path)})
