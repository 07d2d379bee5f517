"""`leaper testset`: write test files for a problem setter."""

from pathlib import Path
from random import randrange

import click

from leaper import judges
from leaper.judges.testset import write_testset
from leaper.render.words.values import safe


@click.command("testset", epilog=f"Formats: {', '.join(judges.names())}.")
@click.argument("name", metavar="FORMAT")
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--seed", type=int, help="Repeat the set that printed this seed.")
def command(name: str, folder: Path, seed: int | None) -> None:
    """Write tests for a problem setter: 1.in, 1.out, and so on."""
    seed = randrange(10**6) if seed is None else seed
    count = write_testset(judges.load(name), folder, seed)
    click.echo(f"Wrote {count} tests to {safe(str(folder))} with --seed {seed}.")
