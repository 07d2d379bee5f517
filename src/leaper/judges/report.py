"""A stress test's failure in words: the input, both outputs and an optimal solution."""

import re
import signal
from collections.abc import Sequence
from itertools import islice
from textwrap import wrap

from leaper.errors import quote
from leaper.judges.failure import Failure
from leaper.judges.format import Case, Format
from leaper.judges.running import MAX_OUTPUT_BYTES, OUTPUT_LIMIT, TIMEOUT, ProgramRun
from leaper.judges.seeded import REFERENCE, SetupFailure
from leaper.judges.stress import CaseFailure
from leaper.model.journey import Journey
from leaper.notation.cells import EMPTY
from leaper.render.text.layout import beside
from leaper.render.words.values import plural, safe

_LINES = 30
_WIDTH = 100
_STATES = 40


def report(format: Format[Case], failure: CaseFailure[Case], time_limit: float) -> str:
    """What went wrong on a judge's input, and an optimal solution."""
    return f"{failure_report(failure, time_limit)}\n\n{_solution(format, failure)}"


def failure_report(failure: Failure, time_limit: float) -> str:
    """What went wrong, with the program's text escaped and long texts cut short."""
    cause = _fault(failure.run, time_limit) if failure.run.fault else _difference(failure)
    parts = [
        f"{failure.verdict}: {cause}.",
        _section("Input", failure.input),
        _section("Expected output", failure.expected),
        _section("Your output", failure.run.output),
    ]
    if failure.run.errors.strip():
        parts.append(_section("Your error output", failure.run.errors))
    return "\n\n".join(parts)


def setup_report(failed: SetupFailure, time_limit: float) -> str:
    """How the generator or the reference failed."""
    role, seed, input, run = failed
    parts = [f"The {role} failed on seed {seed}: {_fault(run, time_limit)}."]
    if role == REFERENCE:
        parts.append(_section("Its input", input))
    if run.errors.strip():
        parts.append(_section("Its error output", run.errors))
    return "\n\n".join(parts)


def _fault(run: ProgramRun, time_limit: float) -> str:
    if run.fault == TIMEOUT:
        return f"still running after {time_limit:g} s"
    if run.fault == OUTPUT_LIMIT:
        return f"more than {MAX_OUTPUT_BYTES >> 20} MB written"
    if run.code < 0:
        return f"signal {-run.code}, {signal.strsignal(-run.code)}"
    return f"exit code {run.code}"


def _difference(failure: Failure) -> str:
    expected = failure.expected
    index = failure.token or 0
    found, wanted = (_token(text, index) for text in (failure.run.output, expected))
    line = expected.count(b"\n", 0, wanted.start() if wanted else None) + 1
    return f"on line {line} of the answer, found {_named(found)}, expected {_named(wanted)}"


def _token(text: bytes, index: int) -> re.Match[bytes] | None:
    return next(islice(re.finditer(rb"\S+", text), index, None), None)


def _named(token: re.Match[bytes] | None) -> str:
    return quote(token[0][:100].decode(errors="replace")) if token else "the end of the output"


def _section(title: str, written: bytes) -> str:
    text = written.decode(errors="backslashreplace")
    lines = text.removesuffix("\n").split("\n", _LINES)
    shown = [_shortened(line.removesuffix("\r")) for line in lines[:_LINES]]
    if len(lines) > _LINES:
        shown.append("... " + plural(lines[-1].count("\n") + 1, "more line"))
    return f"{title}:\n" + "\n".join(shown) if text else f"{title}: nothing"


def _shortened(line: str) -> str:
    return safe(line[:_WIDTH]) + (" [cut]" if len(line) > _WIDTH else "")


def _solution(format: Format[Case], failure: CaseFailure[Case]) -> str:
    # After a crash or a timeout, the output may never have left the program's buffer.
    last = len(failure.cases) - 1, len(failure.answers[-1].split()) - 1
    number, index = last if failure.run.fault else failure.place or last
    case = failure.cases[number]
    problem = format.problem(case, index)
    subject = f" for case {number + 1}" if len(failure.cases) > 1 else ""
    if isinstance(problem, Journey):
        ends = [format.show(case, square) for square in (problem.start, problem.goal)]
        piece = "" if problem.piece == "knight" else f" with the {problem.piece} leaper"
        subject += f" from {ends[0]} to {ends[1]}{piece}"
    path = format.path(case, index)
    if not path:
        within = "" if format.cap is None else f" within {format.cap} moves"
        return f"There is no solution{subject}{within}."
    title = f"An optimal solution{subject}, {plural(len(path) - 1, 'move')}:"
    if isinstance(problem, Journey):
        return "\n".join([title, *wrap(" -> ".join(_squares(format, case, path)), _WIDTH)])
    boards = [format.show(case, state).replace(" ", EMPTY).split("\n") for state in path]
    return "\n".join([title, *beside(boards, _WIDTH)])


def _squares(format: Format[Case], case: Case, path: Sequence[object]) -> list[str]:
    if len(path) <= _STATES:
        return [format.show(case, square) for square in path]
    half = _STATES // 2
    return [*_squares(format, case, path[:half]), "...", *_squares(format, case, path[-half:])]
