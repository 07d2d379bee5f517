"""`leaper stress`."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import randrange

import click

from leaper import judges
from leaper.cli.exits import NO, warn
from leaper.judges.report import report
from leaper.judges.stress import Stress, save
from leaper.model.errors import InputError
from leaper.render.text_layout import plural


@click.command("stress", epilog=f"Formats: {', '.join(judges.names())}.")
@click.argument("name", metavar="FORMAT")
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--cases",
    type=click.IntRange(min=1),
    metavar="N",
    help="Try at most N inputs.  [default: every boundary input, then some random ones]",
)
@click.option(
    "--time-limit", default=10.0, show_default=True, metavar="SECONDS", help="For each run."
)
@click.option("--seed", type=int, help="Repeat the run that printed this seed.")
@click.pass_context
def command(
    ctx: click.Context,
    name: str,
    program: tuple[str, ...],
    cases: int | None,
    time_limit: float,
    seed: int | None,
) -> None:
    """Find a small input on which your program is wrong.

    COMMAND runs without a shell. It reads an input on stdin and writes its answer on stdout.
    """
    format = judges.load(name)
    if not time_limit > 0:
        raise InputError(f"--time-limit is {time_limit:g}, expected more than 0 seconds")
    seed = randrange(10**6) if seed is None else seed
    stress = Stress(format, program, time_limit)
    with _unwinding_on_signals(), _status() as show:
        failure = stress.search(seed, cases, lambda: show(f"Passed {_tally(stress.passed)}"))
        if failure:
            show(f"{failure.verdict}; shrinking the input")
            failure = stress.shrink(failure)
    if not failure:
        click.echo(f"Passed {_tally(stress.passed)} with --seed {seed}.")
        return
    try:
        saved = f"Saved the input as {save(format, failure)}. "
    except OSError as error:
        warn(f"could not save the input: {error.strerror}")
        saved = ""
    click.echo(f"{report(format, failure, time_limit)}\n\n{saved}Repeat with --seed {seed}.")
    ctx.exit(NO)


def _tally(passed: list[int]) -> str:
    return f"{plural(len(passed), 'input')} ({plural(sum(passed), 'case')})"


@contextmanager
def _status() -> Iterator[Callable[[str], object]]:
    """A way to show one line of progress, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Running") as status:
        yield status.update


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """The program has a session of its own, so it ends with Leaper only if Leaper unwinds."""
    endings = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) == signal.SIG_DFL]
    for number in endings:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in endings:
            signal.signal(number, signal.SIG_DFL)
