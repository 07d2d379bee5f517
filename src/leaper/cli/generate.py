"""`leaper generate`: make puzzle starts of a given cost."""

import re
from typing import Any

import click

from leaper.analysis.generate import Level, LevelMaker
from leaper.cli import options
from leaper.cli.output import json_line, show
from leaper.cli.problems import Named, PuzzleCommand
from leaper.cli.progress import Display
from leaper.errors import InputError, quote
from leaper.model.board import shape
from leaper.model.puzzle import Puzzle
from leaper.notation.boards import batch_form
from leaper.render.words.problems import picture_of
from leaper.render.words.values import digits


def _costs(text: str) -> int | tuple[int, int]:
    if ends := re.fullmatch(r"\s*([0-9]+)\s*(?:[-\u2013]|\.\.)\s*([0-9]+)\s*", text):
        return int(ends[1]), int(ends[2])
    try:
        return int(text)
    except ValueError:
        expected = "a number, or a range such as 20-30"
        raise ValueError(f"found {quote(text)}, expected {expected}") from None


@click.command("generate", cls=PuzzleCommand)
@click.option(
    "--cost", type=_costs, required=True, metavar="N|LEAST-MOST", help="Moves from the goal."
)
@click.option("--count", type=int, default=1, metavar="K", help="How many starts.  [default: 1]")
@click.option("--unique", is_flag=True, help="Each has exactly one optimal solution.")
@click.option("--distinct", is_flag=True, help="No two are alike under a symmetry.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same starts.")
@options.limits
@options.as_json
def command(named: Named, json: bool, **settings: Any) -> None:
    """Make puzzle starts of a given cost.

    They come one a line, as 'solve --batch' reads them. Asking for more than exist exits 2.
    """
    puzzle = named.problem(needs_start=False)
    if not isinstance(puzzle, Puzzle):
        raise InputError("generate takes a puzzle, not a journey or your own Problem")
    picture = picture_of(puzzle)
    with Display("generating", bound="at distance") as display:
        maker = LevelMaker(puzzle, progress=display.report, **settings)
        lines = [
            _json(maker, level) if json else picture.state_name(level.puzzle.start)
            for level in maker.levels()
        ]
    show(lines)


def _json(maker: LevelMaker, level: Level) -> str:
    start = batch_form(level.puzzle.start, shape(level.puzzle.board).width)
    solutions = digits(maker.solutions(level))
    return json_line({"start": start, "cost": level.cost, "solutions": solutions})
