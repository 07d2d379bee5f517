"""The options that several verbs share."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar

import click

from leaper.cli.headings import HeadedOption, Heading
from leaper.cli.overwriting import OutputFile
from leaper.errors import InputError, quote
from leaper.runtime.limits import parse_size

if TYPE_CHECKING:
    from concurrent.futures import Executor

Verb = TypeVar("Verb", bound=Callable[..., Any])


def _amount(text: str) -> float:
    """A number that is at least 0. A whole one stays exact, as a cost of 10^17 must."""
    try:
        value = int(text) if text.strip().isdecimal() else float(text)
    except ValueError:
        value = -1
    if not 0 <= value < inf:
        raise ValueError(f"found {quote(text)}, expected a number that is at least 0")
    return int(value) if value == int(value) else value


def _whole(text: str) -> int:
    if not isinstance(value := _amount(text), int):
        raise ValueError(f"found {quote(text)}, expected a whole number")
    return value


def fraction(text: str) -> float:
    """The share that `5%` or `0.05` gives.

    A bare number over 1 is more likely a percentage that lacks its sign, and is refused.
    """
    number, percent, rest = text.partition("%")
    with suppress(ValueError):
        if not rest.strip() and (percent or _amount(number) <= 1):
            return _amount(number) / (100 if percent else 1)
    raise ValueError(f"found {quote(text)}, expected a percentage such as 5%, or 0.05")


def _size(text: str) -> int:
    try:
        return parse_size(text)
    except InputError:
        raise ValueError(f"found {quote(text)}, expected bytes or a size such as 2G") from None


def under(heading: Heading, *names: str, **settings: Any) -> Callable[[Verb], Verb]:
    """`click.option`, for an option that `--help` lists under the heading."""
    return click.option(*names, cls=HeadedOption, heading=heading, **settings)


def output_file(
    flag: str, help: str, metavar: str = "FILE", heading: Heading = Heading.OUTPUT
) -> Callable[[Verb], Verb]:
    """An option that names a file to write, which may not be an input or another output."""
    return under(heading, flag, type=OutputFile(), metavar=metavar, help=help)


def max_cost(help: str) -> Callable[[Verb], Verb]:
    """`--max-cost`, which means something slightly different to each verb."""
    return under(Heading.LIMITS, "--max-cost", type=_amount, metavar="N", help=help)


def heuristic(help: str) -> Callable[[Verb], Verb]:
    """`--heuristic`: a built-in name, or a function in the user's file."""
    metavar = "NAME|FILE.py:NAME"
    return under(Heading.SEARCH, "--heuristic", default="auto", metavar=metavar, help=help)


def heuristics(help: str) -> Callable[[Verb], Verb]:
    """`--heuristic`, for a verb that takes it as often as it is given."""
    metavar = "NAME|FILE.py:NAME"
    return under(
        Heading.SEARCH, "--heuristic", "heuristics", multiple=True, metavar=metavar, help=help
    )


def weight(help: str) -> Callable[[Verb], Verb]:
    """`--weight`, the factor on a heuristic."""
    return under(Heading.SEARCH, "--weight", type=_amount, metavar="W", help=help)


def as_json(verb: Verb) -> Verb:
    """The option `--json`."""
    return under(Heading.OUTPUT, "--json", is_flag=True, help="Print JSON, one object a line.")(
        verb
    )


def limits(verb: Verb) -> Verb:
    """The options that limit work, named as the library's keywords are."""
    for flag, kind, metavar, help in (
        ("--workers", click.IntRange(min=1), "N", "Use at most N cores."),
        ("--memory-limit", _size, "SIZE", "Stop before storing more than this, such as 2G."),
        ("--time-limit", _amount, "SECONDS", "Stop after this long, not counting compiling."),
        ("--max-nodes", _whole, "N", "Stop after expanding N nodes."),
    ):
        verb = under(Heading.LIMITS, flag, type=kind, metavar=metavar, help=help)(verb)
    return verb


def long_runs(verb: Verb) -> Verb:
    """The options for work that outlasts one process, or outgrows one machine."""
    for flag, kind, metavar, help in (
        ("--scheduler", str, "ADDRESS", "Search on this Dask cluster."),
        ("--disk-limit", _size, "SIZE", "Stop before the files pass this, such as 50G."),
        ("--disk", str, "DIR", "Keep the layers that pass the memory limit in this folder."),
    ):
        verb = under(Heading.LONG_RUNS, flag, type=kind, metavar=metavar, help=help)(verb)
    help = "Keep the work in this file, and go on from it."
    return output_file("--checkpoint", help, heading=Heading.LONG_RUNS)(verb)


def executor_for(scheduler: str | None) -> AbstractContextManager["Executor | None"]:
    """The executor for `--scheduler`, if it was given."""
    if scheduler is None:
        return nullcontext()
    from leaper.cli.cluster import connected

    return connected(scheduler)
