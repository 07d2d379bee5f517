"""`solve --batch`: one line out for each line in."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from itertools import chain, islice
from os import isatty
from typing import Any, TextIO

from leaper.cli.exits import BAD_INPUT, STOPPED
from leaper.cli.options import executor_for
from leaper.cli.output import json_line, result_line
from leaper.cli.problems import Named
from leaper.cli.problems.journeys import map_and_piece, scenario_maps_and_piece
from leaper.cli.progress import Display
from leaper.cli.sokoban import Collection, read_collection
from leaper.cli.stream import Stream
from leaper.errors import InputError, at
from leaper.family.lines import LineAnswer, Lines, Moves
from leaper.journey.lines import JourneyLines, ScenarioLines
from leaper.model.board import shape
from leaper.model.claims import proviso
from leaper.model.puzzle import Puzzle
from leaper.model.result import Result, Status
from leaper.notation.boards import batch_form
from leaper.notation.reading import opened
from leaper.notation.scenarios import is_header, parse_scenario
from leaper.notation.sokoban import is_collection
from leaper.notation.squares import Square
from leaper.solver.batch import answer_lines
from leaper.solver.session import Session

_ERROR = "error"
_TOO_MANY_FOR_CHANCE = 10
"""Half of all sliding puzzles are unsolvable, so fewer lines than this may well all be so."""
_HEADING = re.compile(r'(?i)(?=.*\b(board|start)\b)[a-z_ \t,;"]+\n')
"""The first line of a table of starts, which has only words, and names the column of boards."""


def run(named: Named, path: str, scheduler: str | None, json: bool, options: dict[str, Any]) -> int:
    """Answer every line of the file, and give the exit code."""
    for flag in "map", "costs":
        if path == named.flags.get(flag) == "-":
            raise InputError(f"--batch and --{flag} cannot both read stdin")
    template = _template(named, path)
    Session(**options)  # A bad option is not the file's fault, nor worth a wait for the cluster.
    typed = path == "-" and isatty(0)
    with (
        Display("solving", wanted=not typed) as display,
        executor_for(scheduler) as executor,
        opened(path) as file,
        Stream(display) as stream,
    ):
        lines, place = _lines(template, file)
        answers = answer_lines(
            template, lines, executor=executor, detailed=json, progress=display.report, **options
        )
        tally = _print(answers, "stdin" if path == "-" else path, place, json, stream)
    starts = tally.total() - tally[_ERROR]
    all_unsolvable = tally[Status.UNSOLVABLE] == starts >= _TOO_MANY_FOR_CHANCE
    if all_unsolvable and isinstance(template, Puzzle) and "goal" not in named.flags:
        goal = batch_form(template.goal, shape(template.board).width)
        raise InputError(
            f"no line can reach the goal {goal}, so they may be for another; give their goal with"
            " --goal, even if it is this one"
        )
    return BAD_INPUT if tally[_ERROR] else STOPPED if tally[Status.STOPPED] else 0


def _template(named: Named, path: str) -> Puzzle | Lines:
    if is_collection(path):
        return read_collection(named, path)
    if not named.names_something and path.lower().endswith(".scen"):
        return _scenario_lines(named, path)
    if not named.names_something:
        found, piece = map_and_piece(named.flags)
        return JourneyLines(found.board, piece, found.water, named.flags.get("origin"))
    if "goal" not in named.flags:
        named.flags.refuse("--batch, whose lines are the starts", "start")
    puzzle = named.problem(needs_start=False, batch=True)
    if not isinstance(puzzle, Puzzle):
        raise InputError("--batch takes a puzzle, or no PROBLEM for lines of START GOAL")
    return puzzle


def _scenario_lines(named: Named, path: str) -> ScenarioLines:
    """The reader for a scenario file. A map that does not suit the first line ends the batch."""
    maps, piece = scenario_maps_and_piece(path, named.flags)
    with opened(path) as file:
        numbered = (each for each in enumerate(_without_header(file), 1) if each[1].strip())
        for number, line in islice(numbered, 1):
            with at(f"line {number}"):
                maps.map_for(parse_scenario(line))
    return ScenarioLines(maps, piece)


def _lines(template: Puzzle | Lines, file: TextIO) -> tuple[Iterable[str], str]:
    """The lines to answer, and the form in which an error's message names one by its number."""
    if isinstance(template, Collection):
        return template.lines(), ""  # A level's errors name it already.
    scenarios = isinstance(template, ScenarioLines)
    return _without_header(file) if scenarios else without_heading(file), "line {}: "


def _without_header(lines: Iterable[str]) -> Iterable[str]:
    """A scenario file's lines. Its header is left blank, so that the others keep their numbers."""
    return ("" if is_header(line) else line for line in lines)


def without_heading(file: TextIO) -> Iterable[str]:
    """A file's lines, with a blank one in place of a table's heading. A pipe is left as it is."""
    if not file.seekable():
        return file
    first = file.readline()
    return chain(["" if _HEADING.fullmatch(first) else first], file)


def _print(
    answers: Iterable[tuple[int, LineAnswer]], source: str, place: str, json: bool, stream: Stream
) -> Counter[str]:
    """Print each answer, and count the lines with each status."""
    tally: Counter[str] = Counter()
    assumed: set[str] = set()
    unconfirmed = 0
    count = 0
    nothing = dict.fromkeys(field.name for field in fields(Result))
    error = json_line(nothing | {"status": _ERROR}) if json else _ERROR
    for number, answer in answers:
        count += 1
        if isinstance(answer, int | float):
            stream.add(str(answer))
        elif isinstance(answer, Moves):
            before, after = _around_moves(len(answer.moves))
            stream.add(f"{before}[{', '.join(map(_move_json, answer.moves))}]{after}")
        elif isinstance(answer, InputError):
            tally[_ERROR] += 1
            stream.add(error)
            stream.warn(f"{source}, {place.format(number)}{answer}")
        else:
            tally[answer.status] += 1
            if answer.status is not Status.STOPPED:  # Only `--json` gives a stopped line's bound.
                assumed.update(answer.assumes)
                unconfirmed += bool(answer.assumes)
            stream.add(result_line(answer) if json else _in_short(answer))
    if unconfirmed and not json:
        answers_hold = f"{unconfirmed:,} of the {count:,} answers hold only"
        stream.warn(f"{answers_hold}{proviso(assumed).removeprefix(',')}; --json shows which")
    tally[Status.SOLVED] += count - tally.total()
    return tally


def _in_short(result: Result) -> str:
    """The cost, or `<=` and the cost from a search that does not prove it, or else the status."""
    if result.reason == "found" and result.best:
        return f"<={result.best.cost}"
    return str(result.cost if result else result.status)


@cache
def _around_moves(cost: int) -> list[str]:
    """The JSON of a result from a table, before and after its moves."""
    result = Result(status=Status.SOLVED, cost=cost, lower_bound=cost, moves=[], algorithm="table")
    return result_line(result).split("[]", 1)


@cache
def _move_json(move: tuple[str, Square, Square]) -> str:
    return json_line(dict(zip(("piece", "from", "to"), move, strict=True)))
