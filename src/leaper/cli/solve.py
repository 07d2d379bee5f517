"""`leaper solve`: find a shortest solution."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from leaper.cli import options
from leaper.cli.exits import NO, STOPPED, ClusterLost, interrupted, warn
from leaper.cli.headings import Heading
from leaper.cli.output import json_line, result_line, save, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.problems.flags import refuse
from leaper.cli.progress import Display
from leaper.cli.user_code import load_heuristic
from leaper.errors import Stopped
from leaper.model.claims import proviso
from leaper.model.display import details_of
from leaper.model.result import AnyProblem, Result, Status
from leaper.model.trace import DEFAULT_LIMIT, Event
from leaper.render.words.values import digits
from leaper.solver.registry import NAMES
from leaper.solver.session import TIES, Session

if TYPE_CHECKING:
    from leaper.analysis.counting import OptimalSolutions

_CODES = {Status.SOLVED: 0, Status.UNSOLVABLE: NO, Status.TOO_FAR: NO, Status.STOPPED: STOPPED}


@click.command("solve", cls=ProblemCommand)
@options.under(
    Heading.SEARCH,
    "--algorithm",
    type=click.Choice(NAMES, case_sensitive=False),
    default="auto",
    metavar="NAME",
    help=f"One of {', '.join(NAMES)}.",
)
@options.heuristic("auto, none, one that 'leaper list' shows, or your function of a state.")
@options.weight("Rank by g + W * h in astar or idastar: quicker, and within W times the optimum.")
@options.under(
    Heading.SEARCH,
    "--ties",
    type=click.Choice(TIES, case_sensitive=False),
    default="any",
    help="Which optimal solution to give: any, or the first in the order of the moves.",
)
@options.max_cost("Give up, with too-far, once no solution can cost N or less.")
@options.limits
@options.under(
    Heading.LIMITS,
    "--gap",
    type=options.fraction,
    metavar="5%",
    help="Stop once the best solution is proved to be this near the shortest.",
)
@options.under(
    Heading.SEARCH,
    "--no-confirm",
    "confirm",
    is_flag=True,
    flag_value=False,
    default=True,
    help="Take your heuristic and backward moves on trust, with no search to confirm the verdict.",
)
@options.long_runs
@options.under(Heading.OUTPUT, "--count", is_flag=True, help="Count the optimal solutions.")
@options.under(
    Heading.OUTPUT, "--all", "every", is_flag=True, help="List the optimal solutions, one a line."
)
@options.under(
    Heading.OUTPUT, "--trace", is_flag=True, help="Show the search step by step, with its frontier."
)
@options.as_json
@options.output_file("--svg", "Write a picture of the solution or, with --trace, the search tree.")
@options.output_file("--html", "Write a page that plays the solution or, with --trace, the search.")
@click.option(
    "--batch",
    metavar="FILE",
    help="Solve each line (- is stdin): a puzzle's start or, with no PROBLEM, START GOAL.",
)
def command(
    named: Named,
    count: bool,
    every: bool,
    trace: bool,
    json: bool,
    svg: str | None,
    html: str | None,
    batch: str | None,
    scheduler: str | None,
    checkpoint: str | None,
    **settings: Any,
) -> int:
    """Find a shortest solution.

    Exits 0 if solved, 1 if there is no solution (within --max-cost) and 3 if a limit or the
    gap came first, or the solution is not proved shortest.
    """
    settings["heuristic"] = load_heuristic(settings["heuristic"])
    if batch is not None:
        from leaper.cli.batch import run

        refuse("--batch", count=count, all=every, trace=trace)
        refuse("--batch", svg=svg, html=html, checkpoint=checkpoint)
        return run(named, batch, scheduler, json, settings)
    refuse("--trace, which runs here in plain Python", scheduler=trace and scheduler)
    problem = named.problem()
    display = Display("searching")
    events = DEFAULT_LIMIT if trace else None
    on_event = partial(_show_event, display) if json else None
    session = Session(most_events=events, on_event=on_event, progress=display.report, **settings)
    report = _Report(problem, json, svg, html)
    try:
        with display, options.executor_for(scheduler) as executor:
            result = session.solve(problem, checkpoint=checkpoint, executor=executor)
    except BaseException as error:
        was_cut_short = interrupted(error) or isinstance(error, ClusterLost)
        if was_cut_short and (so_far := session.so_far("interrupt")) is not None:
            report.begin(so_far)
            report.end(so_far)
        raise
    report.begin(result)
    if not (count or every):
        report.end(result)
        return _CODES[result.status]
    from leaper.analysis.counting import OptimalSolutions

    optimal = OptimalSolutions(problem, session, result)
    return _count_and_list(optimal, report, display, count=count, every=every)


def _show_event(display: Display, event: Event) -> None:
    """Print an event of a trace as a line of JSON, clear of the progress line."""
    with display.hidden():
        show([json_line(event._asdict())])


class _Report(NamedTuple):
    """The outputs of a result. Its text is printed at once; JSON and files wait for `--count`."""

    problem: AnyProblem
    json: bool
    svg: str | None
    html: str | None

    def begin(self, result: Result) -> None:
        """Print the report as text, unless JSON was asked for."""
        if not self.json:
            from leaper.render.text.solution import solution  # JSON does without its imports.

            show(solution(self.problem, result))

    def draw(self, result: Result, count: int | None) -> None:
        """Write the picture and the page, which for a traced search show its tree."""
        if details_of(result).trace:
            self._draw_tree(result)
            return
        if self.svg:
            from leaper.render.svg.sheet import solution as picture

            save(self.svg, picture(self.problem, result, count))
        if self.html:
            from leaper.render.html.pages import solution as page

            save(self.html, page(self.problem, result, count))

    def _draw_tree(self, result: Result) -> None:
        if self.svg:
            from leaper.render.svg.tree import search_tree as picture

            save(self.svg, picture(self.problem, result))
        if self.html:
            from leaper.render.html.tree import search_tree as page

            save(self.html, page(self.problem, result))

    def end(self, result: Result) -> None:
        """Write the files, and print the JSON."""
        self.draw(result, None)
        if self.json:
            show([result_line(result)])


def _count_and_list(
    optimal: "OptimalSolutions", report: _Report, display: Display, *, count: bool, every: bool
) -> int:
    """Serve `--count` and `--all`, write the remaining outputs, and give the exit code."""
    result = optimal.result
    code = _CODES[optimal.result.status]
    total = _count(optimal, display) if count and code != STOPPED else None
    keys = {"solutions": None if total is None else digits(total)} if count else {}
    if count and total is None:
        code = STOPPED
    elif total is not None and not report.json:
        show([f"Optimal solutions: {digits(total)}{proviso(result.assumes)}"])
    report.draw(result, total)
    if every and code == 0:
        code = _list(optimal, report, keys, display)
    if report.json and not display.answered:
        show([result_line(result, keys)])
    return code


def _count(optimal: "OptimalSolutions", display: Display) -> int | None:
    try:
        with display.of("counting"):
            return optimal.count()
    except Stopped as limit:
        warn(f"counting {limit}")
        return None


def _list(
    optimal: "OptimalSolutions", report: _Report, keys: Mapping[str, str | None], display: Display
) -> int:
    """Print each solution, as text or as JSON with more `keys`, and give the exit code."""
    from leaper.cli.stream import Stream
    from leaper.render.text.solution import one_line

    if not report.json:
        show([""])
    line = partial(result_line, more=keys) if report.json else partial(one_line, report.problem)
    optimal.context.budget.clock.set(0)  # The list has the limits to itself.
    optimal.context.counters.expanded = 0
    try:
        with display.of("listing"), Stream(display) as stream:
            for each in optimal.each():
                stream.add(line(each))
    except Stopped as limit:
        warn(f"listing {limit}")
        return STOPPED
    return 0
