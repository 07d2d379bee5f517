"""`solve --batch`: one line out for each line in."""

from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import fields
from functools import cache
from itertools import islice
from os import isatty
from typing import Any

from leaper.cli.cluster import connected
from leaper.cli.exits import BAD_INPUT, STOPPED, warn
from leaper.cli.hints import batch_hint
from leaper.cli.output import json_line, result_line
from leaper.cli.problems import Named
from leaper.cli.problems.journeys import map_and_piece, scenario_maps_and_piece
from leaper.cli.progress import Display
from leaper.cli.stream import Stream
from leaper.errors import InputError, at
from leaper.model.puzzle import Puzzle
from leaper.model.result import Result, Status
from leaper.notation.reading import opened
from leaper.notation.scenarios import is_header, parse_scenario
from leaper.notation.squares import Square
from leaper.solver.batch.answers import Answer, Moves
from leaper.solver.batch.journey_lines import JourneyLines, ScenarioLines
from leaper.solver.batch.streams import answer_lines
from leaper.solver.session import Session

_ERROR = "error"


def run(named: Named, path: str, scheduler: str | None, json: bool, options: dict[str, Any]) -> int:
    """Answer every line of the file, and give the exit code."""
    for flag in "map", "costs":
        if path == named.flags.get(flag) == "-":
            raise InputError(f"--batch and --{flag} cannot both read stdin")
    scenarios = not named.names_something and path.lower().endswith(".scen")
    template = _scenario_lines(named, path) if scenarios else _template(named)
    Session(**options)  # A bad option is not the file's fault, nor worth a wait for the cluster.
    typed = path == "-" and isatty(0)
    with (
        Display("solving", wanted=not typed) as display,
        nullcontext() if scheduler is None else connected(scheduler) as executor,
        opened(path) as file,
        Stream(display) as stream,
    ):
        lines = _without_header(file) if scenarios else file
        answers = answer_lines(
            template, lines, executor=executor, detailed=json, progress=display.report, **options
        )
        tally = _print(answers, "stdin" if path == "-" else path, json, stream)
    all_unsolvable = tally[Status.UNSOLVABLE] == tally.total() - tally[_ERROR] > 1
    if all_unsolvable and isinstance(template, Puzzle) and (hint := batch_hint(named, template)):
        warn(hint)
    return BAD_INPUT if tally[_ERROR] else STOPPED if tally[Status.STOPPED] else 0


def _template(named: Named) -> Puzzle | JourneyLines:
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


def _without_header(lines: Iterable[str]) -> Iterable[str]:
    """A scenario file's lines. Its header is left blank, so that the others keep their numbers."""
    return ("" if is_header(line) else line for line in lines)


def _print(
    answers: Iterable[tuple[int, Answer]], source: str, json: bool, stream: Stream
) -> Counter[str]:
    """Print each answer, and count the lines with each status."""
    tally: Counter[str] = Counter()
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
            stream.warn(f"{source}, line {number}: {answer}")
        else:
            tally[answer.status] += 1
            stream.add(
                result_line(answer) if json else str(answer.cost if answer else answer.status)
            )
    tally[Status.SOLVED] += count - tally.total()
    return tally


@cache
def _around_moves(cost: int) -> list[str]:
    """The JSON of a result from a table, before and after its moves."""
    result = Result(status=Status.SOLVED, cost=cost, lower_bound=cost, moves=[], algorithm="table")
    return result_line(result).split("[]")


@cache
def _move_json(move: tuple[str, Square, Square]) -> str:
    return json_line(dict(zip(("piece", "from", "to"), move, strict=True)))
