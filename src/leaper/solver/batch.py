"""Many problems under one set of options, answered in order, here or on an executor."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import TextIOBase
from itertools import chain
from select import select
from typing import TYPE_CHECKING, Any

from leaper.errors import InputError, quote
from leaper.family.lines import LineAnswer, Lines
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Result
from leaper.puzzle.lines import PuzzleLines
from leaper.runtime.keywords import check_keywords
from leaper.solver.cluster.chunks import in_chunks
from leaper.solver.cluster.jobs import Answer, Item, Job, as_executor
from leaper.solver.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Executor

Line = tuple[int, str]

_LINES_AT_ONCE = 4096
_PROBLEMS_AT_ONCE = 256


def solve_many(
    problems: Iterable[AnyProblem], *, executor: "Executor | None" = None, **options: Any
) -> Iterator[Result]:
    """The result of each problem, in input order. The options are `solve`'s, and apply to each.

    Problems are read as results are asked for. `auto` counts the time spent over the whole
    stream, and builds a table once that pays. With an `executor`, `progress` is not called.

    >>> from leaper import Journey
    >>> [result.cost for result in solve_many(Journey("a1", goal) for goal in ("b3", "h8"))]
    [1, 6]
    """
    if options.pop("checkpoint", None) is not None:
        raise InputError("a checkpoint holds one problem, so it does not apply to solve_many")
    check_keywords(solve_many, options, Session)
    session = Session(**options)
    if not isinstance(problems, Iterable):
        raise InputError(f"problems is {quote(problems)}, expected an iterable of problems")
    if executor is None:
        return (session.solve(problem) for problem in problems)
    return _on_executor(executor, _solve_each, problems, options, _PROBLEMS_AT_ONCE)


def answer_lines(
    template: Puzzle | Lines,
    lines: Iterable[str],
    *,
    executor: "Executor | None" = None,
    detailed: bool = False,
    **options: Any,
) -> Iterator[tuple[int, LineAnswer]]:
    """The number of each line that is not blank, with its cost, its other result or its error.

    With `detailed`, a solved line gives its moves or its whole result.
    """
    session = Session(**options)
    if session.wants_first and not detailed:  # Every optimal solution has the same cost.
        del options["ties"]
        session = Session(**options)
    answer = partial(
        _answer_each, PuzzleLines(template) if isinstance(template, Puzzle) else template, detailed
    )
    blocks = _as_they_come(lines)
    if executor is None:
        return chain.from_iterable(answer(session, block) for block in blocks)
    return _on_executor(executor, answer, chain.from_iterable(blocks), options, _LINES_AT_ONCE)


def _solve_each(session: Session, problems: Sequence[AnyProblem]) -> Iterator[Result]:
    return map(session.solve, problems)


def _answer_each(
    reader: Lines, detailed: bool, session: Session, lines: Sequence[Line]
) -> Iterator[tuple[int, LineAnswer]]:
    """Solve lines one by one, until an accelerator can answer the rest together."""

    def solved(text: str) -> LineAnswer:
        try:
            result = session.solve(reader.read(text))
        except InputError as error:
            return error
        return result if detailed or result.cost is None or result.assumes else result.cost

    texts = [text for _, text in lines]
    for done, (number, text) in enumerate(lines):
        # An accelerator breaks ties in its own way.
        if not session.wants_first and (
            found := reader.answer_together(session, texts[done:], detailed)
        ):
            for (number, text), known in zip(lines[done:], found, strict=True):
                yield number, solved(text) if known is None else known
            return
        session.batch.ahead = len(lines) / (done + 1) - 1
        yield number, solved(text)


def _on_executor(
    executor: "Executor",
    work: Callable[[Session, Sequence[Item]], Iterable[Answer]],
    items: Iterable[Item],
    options: dict[str, Any],
    most: int,
) -> Iterator[Answer]:
    options = options | {"progress": None}
    job = Job(partial(Session, **options), work)
    return in_chunks(as_executor(executor), job, iter(items), most)


def _as_they_come(lines: Iterable[str]) -> Iterator[list[Line]]:
    """Blocks of lines. One ends early if waiting for a pipe would hold back its answers."""
    piped = lines if isinstance(lines, TextIOBase) and not lines.seekable() else None
    block: list[Line] = []
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            block.append((number, text))
        if len(block) == _LINES_AT_ONCE or (piped and not _has_more(piped)):
            yield block
            block = []
    yield block


def _has_more(pipe: TextIOBase) -> bool:
    return os.name == "posix" and bool(select([pipe], [], [], 0)[0])  # Windows cannot ask a pipe.
