"""A solution as text: the boards, the moves, the verdict and the work done."""

from collections.abc import Sequence

from leaper.family.picture import Picture
from leaper.limits import MAX_LISTED_MOVES
from leaper.model.display import details_of
from leaper.model.lurd import lurd
from leaper.model.result import AnyProblem, Result
from leaper.render.text.boards import barrier_lines, diagram_lines, link_lines
from leaper.render.text.layout import beside, columns, indented, paragraphs, table, wrapped
from leaper.render.text.trace import trace_table
from leaper.render.words.problems import picture_of
from leaper.render.words.results import explanation, solution_of, verdict, work
from leaper.render.words.rules import letter_key, rules
from leaper.render.words.values import number, safe

_MOST_STEPS = 200
_STEPS_AT_EACH_END = 6


def solution(problem: AnyProblem, result: Result) -> list[str]:
    """The report of `solve`, with the trace if one was kept."""
    picture = picture_of(problem)
    trace = details_of(result).trace
    found = solution_of(result)
    boards = [*filter(None, map(diagram_lines, picture.overview(found.path if found else ())))]
    return paragraphs(
        [picture.title, *_rules(picture)],
        indented(beside(boards)) if boards else [],
        indented([*link_lines(picture), *barrier_lines(picture)]),
        indented(trace_table(picture, trace)) if trace else [],
        indented(steps(picture, found.path, found.moves)) if found else [],
        [f"LURD: {letters}"] if found and (letters := lurd(problem, found.path)) else [],
        [*conclusion(picture, result), *work(result)],
    )


def one_line(problem: AnyProblem, result: Result) -> str:
    """A solution's moves on one line, or its states where the moves have no names."""
    picture = picture_of(problem)
    moves = result.moves
    if letters := lurd(problem, result.path or ()):
        return letters
    if moves is None:
        return " -> ".join(map(picture.state_name, result.path or ()))
    if picture.board and len(moves) > MAX_LISTED_MOVES:
        first, last = (picture.move_name(moves[i]) for i in (0, -1))
        return f"{first} ... {number(len(moves) - 2)} more ... {last}"
    # A user's names for moves may contain spaces.
    return (" " if picture.board else ", ").join(map(picture.move_name, moves)) or "(no moves)"


def steps(picture: Picture, path: Sequence[object], moves: Sequence[object] | None) -> list[str]:
    """The numbered moves, with the states where there is no board; of very many, only the ends."""
    with_states = picture.board is None or moves is None
    labelled = bool(moves and picture.label_moved(moves[0]))

    def row(n: int) -> list[str]:
        if with_states or moves is None:
            name = [picture.move_name(moves[n - 1]) + " " if n else ""] if moves else []
            return [f"{n}.", *name, picture.state_name(path[n])]
        label = [safe(picture.label_moved(moves[n - 1]))] if labelled else []
        return [f"{n}.", *label, picture.move_name(moves[n - 1])]

    def lines_of(numbers: Sequence[int]) -> list[str]:
        rows = []
        for n in numbers:
            *lead, last = row(n)
            first, *rest = picture.state_rows(path[n]) if with_states else [last]
            rows += [[*lead, first], *([*[""] * len(lead), line] for line in rest)]
            rows += [[""]] if rest and n != numbers[-1] else []
        return table(rows, sides, gap=" ")

    numbers = range(0 if with_states else 1, len(path))
    sides = ">><" if labelled else "><<"
    most = MAX_LISTED_MOVES if picture.rules and not picture.rules.alone else _MOST_STEPS
    if len(numbers) <= most:
        lines = lines_of(numbers)
        return lines if with_states else columns(lines)
    end = _STEPS_AT_EACH_END
    first, last = lines_of(numbers[:end]), lines_of(numbers[-end:])
    return [*first, f"... {number(len(numbers) - 2 * end)} more ...", *last]


def conclusion(picture: Picture, result: Result) -> list[str]:
    """The verdict, and why it holds. A flag to copy stays on one line."""
    sentences, flag = explanation(picture, result)
    return [verdict(picture, result), *wrapped(sentences), *indented([flag] if flag else [])]


def _rules(picture: Picture) -> list[str]:
    """The rules, unless the title says it all by naming a lone piece whose moves cost 1."""
    if picture.rules and picture.rules.alone and not picture.weighted:
        return []
    return wrapped(f"{rules(picture)} {letter_key(picture)}".strip())
