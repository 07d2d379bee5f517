"""`leaper judge`: answer an online judge's input."""

import sys

import click

from leaper import judges
from leaper.notation.reading import opened


@click.command("judge", epilog=f"Formats: {', '.join(judges.names())}.")
@click.argument("name", metavar="FORMAT")
@click.argument("file", default="-")
@click.option(
    "--algorithm",
    default="auto",
    metavar="NAME",
    help="auto (the fastest way), bfs, bidirectional, astar, idastar or table.",
)
def command(name: str, file: str, algorithm: str) -> None:
    """Answer an online judge's input, from FILE or stdin."""
    format = judges.load(name)
    algorithm = algorithm.lower()
    format.require(algorithm)
    with opened(file) as source:
        sys.stdout.writelines(format.judge(source.read(), algorithm))
