"""`leaper census`: count the states at each distance."""

from typing import Any

import click

from leaper.analysis.census import census
from leaper.cli import options
from leaper.cli.exits import STOPPED
from leaper.cli.output import created, json_line, save, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.problems.flags import refuse
from leaper.cli.progress import Display
from leaper.model.display import details_of
from leaper.model.journey import Journey
from leaper.render.text.census import census as report


@click.command("census", cls=ProblemCommand)
@options.max_cost("Count no farther than N. The infinite board needs it.")
@options.limits
@options.long_runs
@options.as_json
@options.output_file("--out", "Save a journey's distances as a NumPy array.", "FILE.npy")
@options.output_file("--html", "Write a page with the distribution.")
def command(
    named: Named,
    json: bool,
    out: str | None,
    html: str | None,
    scheduler: str | None,
    **limits: Any,
) -> int:
    """Count the states at each distance.

    Distances are from a puzzle's goal, and from the start of anything else: a journey needs only
    one square. Exits 3 if a limit other than --max-cost cut the count short.
    """
    problem = named.problem(needs_start=False)
    if not isinstance(problem, Journey):
        refuse("anything but a journey", out=out)
    display = Display("counting", bound="at distance")
    with display, options.executor_for(scheduler) as executor:
        found = census(problem, executor=executor, progress=display.report, **limits)
    details = details_of(found)
    if out and details.field is not None:
        import numpy as np

        with created(out) as file:
            np.save(file, details.field)
    if html:
        from leaper.render.html.pages import census as page

        save(html, page(problem, found))
    show([json_line(found)] if json else report(problem, found))
    return STOPPED if details.reason else 0
