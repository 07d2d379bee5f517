"""`leaper audit`: check a heuristic against exact distances."""

from typing import Any

import click

from leaper.analysis.audit import audit
from leaper.cli import options
from leaper.cli.exits import NO
from leaper.cli.output import json_line, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.progress import Display
from leaper.cli.user_code import load_heuristic
from leaper.render.text.audit import audit as report


@click.command("audit", cls=ProblemCommand)
@options.heuristic("A built-in heuristic, or your function of a state.  [default: auto]")
@options.max_cost("Check no farther than N from the goal.")
@options.limits
@options.as_json
def command(named: Named, heuristic: str, json: bool, **limits: Any) -> int:
    """Check a heuristic against exact distances.

    Is it admissible, and is it consistent? States nearest the goal come first; to check more of a
    large space, give --max-nodes or --time-limit. Exits 1 if it overestimates.
    """
    problem = named.problem(needs_start=False)
    chosen = load_heuristic(heuristic)
    with Display("auditing", bound="at distance") as display:
        found = audit(problem, chosen, progress=display.report, **limits)
    show([json_line(found)] if json else report(problem, heuristic, found))
    return NO if found.admissible is False else 0
