"""`leaper audit`: check a heuristic against exact distances."""

from dataclasses import fields
from typing import Any

import click

from leaper.analysis.audit import audit
from leaper.cli import options
from leaper.cli.exits import NO
from leaper.cli.output import json_line, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.progress import Display
from leaper.cli.user_code import load_heuristics
from leaper.model.reports import Audit
from leaper.render.text import audit as text
from leaper.render.text.layout import paragraphs


@click.command("audit", cls=ProblemCommand)
@options.heuristics(
    "A built-in heuristic, or your function of a state. Repeat it for several.  [default: auto]"
)
@options.max_cost("Check no farther than N from the goal.")
@options.limits
@options.as_json
def command(named: Named, heuristics: tuple[str, ...], json: bool, **limits: Any) -> int:
    """Check a heuristic against exact distances.

    Is it admissible, is it consistent, and how strong is it? States nearest the goal come first; to
    check more of a large space, give --max-nodes or --time-limit. Exits 1 if one overestimates.
    """
    problem = named.problem(needs_start=False)
    chosen = load_heuristics(heuristics or ["auto"])
    with Display("auditing", bound="at distance") as display:
        audits = audit(problem, chosen, progress=display.report, **limits)
    are_several = len(audits) > 1
    if json:
        show(
            json_line({"heuristic": name} | _keys(found) if are_several else found)
            for name, found in audits.items()
        )
    else:
        reports = (text.audit(problem, name, found) for name, found in audits.items())
        show(paragraphs(*reports, text.summary(audits) if are_several else []))
    return NO if any(found.admissible is False for found in audits.values()) else 0


def _keys(found: Audit) -> dict[str, Any]:
    return {field.name: getattr(found, field.name) for field in fields(found)}
