"""`leaper compare`: run the algorithms side by side."""

from typing import Any

import click

from leaper.analysis.compare import compare
from leaper.cli import options
from leaper.cli.exits import warn
from leaper.cli.output import result_line, save, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.progress import Display
from leaper.cli.user_code import load_heuristics
from leaper.model.reports import is_faulty
from leaper.render.text.comparison import comparison
from leaper.render.words.comparisons import AUDIT, fault


@click.command("compare", cls=ProblemCommand)
@options.heuristics("Add rows for your own heuristic. Repeat it for several.")
@options.weight("The weight in the row for weighted A*.  [default: 2]")
@options.max_cost("Give up, with too-far, once no solution can cost N or less.")
@options.limits
@options.as_json
@options.output_file("--html", "Write a page that shows the searches side by side.")
def command(
    named: Named, heuristics: tuple[str, ...], json: bool, html: str | None, **limits: Any
) -> None:
    """Run every algorithm that applies, side by side.

    Each row has the limits to itself (two seconds and one worker, unless you say otherwise), so a
    hopeless one shows 'stopped' and the rest still appear.
    """
    problem = named.problem()
    own = load_heuristics(heuristics, short=True) or None
    with Display("comparing") as display:
        found = compare(problem, heuristic=own, progress=display.report, **limits)
        if html:
            from leaper.render.html.pages import comparison as page

            save(html, page(problem, found))
    show(map(result_line, found.results) if json else comparison(problem, found))
    for row in found.results:
        if json and is_faulty(found, row):
            warn(f"{fault(found, row)} {AUDIT}")
