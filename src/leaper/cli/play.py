"""`leaper play`: write a page on which to play."""

from typing import Any

import click

from leaper.cli import options
from leaper.cli.output import save, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.progress import Display
from leaper.render.html import pages
from leaper.render.html.game import game, require_playable
from leaper.render.text.solution import conclusion
from leaper.render.words.problems import picture_of
from leaper.render.words.values import safe
from leaper.solver.session import solve

_SECONDS = 60


@click.command("play", cls=ProblemCommand)
@options.output_file("--html", "The page to write.  [required]")
@options.limits
def command(named: Named, html: str | None, **limits: Any) -> None:
    """Write a page on which to play a puzzle or a journey.

    The page is one file that works offline. The limits apply to the search for the optimum, which
    has a minute unless you say otherwise. The page is written whatever that search finds.
    """
    if html is None:
        raise click.UsageError("--html is missing: name the page to write")
    problem = named.problem()
    picture = picture_of(problem)
    require_playable(picture)
    if limits["time_limit"] is None and limits["max_nodes"] is None:
        limits["time_limit"] = _SECONDS
    with Display("searching") as display:
        result = solve(problem, progress=display.report, **limits)
        made = game(picture, result)
    save(html, pages.play(problem, result, made))
    hints = "with hints" if made.has_hints else "without hints"
    show(conclusion(picture, result))
    show([f"Wrote {safe(html)}, {hints}. Open it in a browser to play."])
