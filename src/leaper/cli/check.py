"""`leaper check`: check somebody's moves, and give a hint."""

import os
import re
from typing import Any

import click

from leaper.analysis.check import review
from leaper.cli import options
from leaper.cli.exits import NO
from leaper.cli.output import json_line, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.progress import Display
from leaper.errors import at
from leaper.model.attempt import Attempt
from leaper.model.result import AnyProblem
from leaper.notation.reading import opened
from leaper.render.text.check import advice, legality
from leaper.runtime.limits import Limits
from leaper.solver.families import family_of, require_goal

_FILE_NAME = re.compile(r"-|[^\s,]*\.[A-Za-z]\w*")


@click.command("check", cls=ProblemCommand)
@click.option(
    "--moves",
    required=True,
    metavar="MOVES|FILE",
    help="Such as 'b1-c3 a3-b1', or a file (- is stdin) with them or with what solve printed.",
)
@options.limits
@options.as_json
def command(named: Named, moves: str, json: bool, **limits: Any) -> int:
    """Check a list of moves, and give a hint.

    Exits 0 for an optimal solution, 1 for any other list and 3 if a limit came first.
    """
    played = _played(named.problem(), moves)
    if not json:
        show(legality(played))
    with Display("checking") as display:
        found = review(played, Limits(progress=display.report, **limits))
    show([json_line(found.check)] if json else advice(played.problem, found))
    return 0 if found.check else NO


def _played(problem: AnyProblem, moves: str) -> Attempt:
    family = family_of(problem)
    require_goal(family.problem)  # A missing goal is not the moves' fault.
    if _FILE_NAME.fullmatch(moves) or os.path.exists(moves):
        with opened(moves) as file:
            return family.attempt(file.read())
    with at("--moves"):
        return family.attempt(moves)
