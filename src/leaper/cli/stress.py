"""`leaper stress`: find an input on which a user's program fails."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import randrange
from shutil import which

import click

from leaper import judges
from leaper.cli import options
from leaper.cli.exits import BAD_INPUT, NO, warn
from leaper.cli.headings import HeadedCommand, Heading
from leaper.cli.progress import Display
from leaper.errors import InputError
from leaper.judges.failure import save
from leaper.judges.format import Case
from leaper.judges.report import failure_report, report, setup_report
from leaper.judges.seeded import REFERENCE, SeededStress
from leaper.judges.stress import Stress
from leaper.render.words.values import plural
from leaper.runtime.activity import doing

_SEEDS = 100


@click.command("stress", cls=HeadedCommand, epilog=f"Formats: {', '.join(judges.names())}.")
@click.argument("words", nargs=-1, required=True, metavar="[FORMAT] -- COMMAND...")
@options.under(
    Heading.OTHER_FORMATS,
    "--generator",
    metavar="CMD",
    help="A program that writes an input for the seed that it gets as its last argument.",
)
@options.under(
    Heading.OTHER_FORMATS, "--reference", metavar="CMD", help="A program whose answers are right."
)
@click.option(
    "--cases",
    type=click.IntRange(min=1),
    metavar="N",
    help="Try at most N inputs.  [default: every boundary input, then some random ones; "
    f"{_SEEDS} from a generator]",
)
@click.option(
    "--time-limit", default=10.0, show_default=True, metavar="SECONDS", help="For each run."
)
@click.option("--seed", type=int, help="Repeat the run that printed this seed.")
def command(
    words: tuple[str, ...],
    generator: str | None,
    reference: str | None,
    cases: int | None,
    time_limit: float,
    seed: int | None,
) -> int:
    """Find a small input on which your program is wrong.

    COMMAND reads an input on stdin and writes its answer on stdout. No command runs in a shell.
    Exits 0 if it passes, 1 if it fails, and 2 if the generator or the reference does.
    """
    if not time_limit > 0:
        raise InputError(f"--time-limit is {time_limit:g}, expected more than 0 seconds")
    seed = randrange(10**6) if seed is None else seed
    if generator is None and reference is None:
        if len(words) < 2:
            raise click.UsageError("Missing argument: expected FORMAT -- COMMAND...")
        return _in_format(Stress(judges.load(words[0]), words[1:], time_limit), seed, cases)
    if generator is None or reference is None:
        missing = "--generator" if generator is None else "--reference"
        raise InputError(f"{missing} is missing: --generator and --reference go together")
    if words[0].lower() in judges.names() and not which(words[0]):
        raise InputError(f"found the format {words[0]} and --generator, expected one of them")
    stress = SeededStress(generator, reference, words, time_limit)
    return _from_seeds(stress, range(seed, seed + (cases or _SEEDS)))


def _in_format(stress: Stress[Case], seed: int, cases: int | None) -> int:
    with _signals_as_interrupts(), Display("testing inputs") as display:
        if failure := stress.search(seed, cases, display.count_one):
            with doing("shrinking a failing input"):
                failure = stress.shrink(failure)
    if not failure:
        tally = f"{plural(len(stress.passed), 'input')} ({plural(sum(stress.passed), 'case')})"
        click.echo(f"Passed {tally} with --seed {seed}.")
        return 0
    saved = _saved(stress.format.name, failure.input)
    click.echo(report(stress.format, failure, stress.time_limit))
    click.echo(f"\n{saved}Repeat with --seed {seed}.")
    return NO


def _from_seeds(stress: SeededStress, seeds: Sequence[int]) -> int:
    with _signals_as_interrupts(), Display("testing inputs") as display:
        failed = stress.search(seeds, display.count_one)
    if failed:
        saved = _saved(REFERENCE, failed.input) if failed.role == REFERENCE else ""
        click.echo(setup_report(failed, stress.time_limit), err=True)
        click.echo(f"\n{saved}Repeat with --seed {failed.seed} --cases 1.", err=True)
    if stress.smallest:
        seed, failure = stress.smallest
        saved = _saved("stress", failure.input)
        click.echo(failure_report(failure, stress.time_limit))
        click.echo(f"\nSeed {seed} gave this input, the smallest that failed of {stress.tried:,}.")
        click.echo(f"{saved}Repeat with --seed {seed} --cases 1.")
        return NO
    if failed:
        return BAD_INPUT
    if stress.inputs_all_equal:
        raise InputError(
            "--generator: every seed gave the same input, so only one was tested; "
            "use the seed that it gets as its last argument, or give --cases 1"
        )
    click.echo(f"Passed {plural(stress.tried, 'input')} with --seed {seeds[0]}.")
    return 0


def _saved(stem: str, input: bytes) -> str:
    """Save the input, and give the sentence that says where."""
    try:
        return f"Saved the input as {save(stem, input)}. "
    except OSError as error:
        warn(f"could not save the input: {error.strerror}")
        return ""


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C, so that the program under test is ended too.

    It runs in a session of its own, where those signals do not reach it.
    """
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    endings = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in endings:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in endings:
            signal.signal(number, signal.SIG_DFL)
