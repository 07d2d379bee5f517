"""`leaper cache`: list, clear or fill the stored tables and compiled code."""

from pathlib import Path

import click

from leaper.cli.output import show
from leaper.cli.progress import Display
from leaper.distance import cache
from leaper.errors import InputError
from leaper.jit import store
from leaper.render.text.layout import indented, table
from leaper.render.words.values import plural, safe, size


@click.group("cache")
def command() -> None:
    """List or clear the stored tables and compiled code, or compile ahead.

    LEAPER_CACHE overrides the folder of the tables, and NUMBA_CACHE_DIR that of the code.
    """


@command.command("list")
def list_stored() -> None:
    """Show the stored tables and compiled code."""
    entries = cache.entries()
    rows = [(safe(e.path.name), size(e.size), safe(e.description)) for e in entries]
    show([f"{_tables(entries)} in {safe(str(cache.folder()))}", *indented(table(rows, "<><"))])
    show(f"{_code(sizes)} in {safe(str(folder))}" for folder, sizes in _compiled().items())


@command.command("clear")
@click.option("--all", "everything", is_flag=True, help="Remove compiled code too.")
def clear_stored(everything: bool) -> None:
    """Remove the stored tables."""
    show([f"Removed {_tables(cache.clear())} from {safe(str(cache.folder()))}"])
    for folder, sizes in _compiled().items() if everything else ():
        cache.remove(sizes)
        show([f"Removed {_code(sizes)} from {safe(str(folder))}"])


@command.command("warm")
def warm_code() -> None:
    """Compile the code that the built-in puzzles and maps use, so that no later run waits."""
    from leaper.solver.warming import usual_problems, warm

    if store.writable_folder() is None:
        places = " or ".join(map(str, store.folders()))
        raise InputError(f"cannot write compiled code in {places}; set NUMBA_CACHE_DIR to a folder")
    problems = list(usual_problems())
    with Display(f"compiling for {len(problems)} puzzles and maps") as display:
        for _ in warm(problems):
            display.count_one()
    show(f"{_code(sizes)} in {safe(str(folder))}" for folder, sizes in _compiled().items())


def _compiled() -> dict[Path, dict[Path, int]]:
    """The sizes of the files in each folder that has compiled code, or else in the first."""
    sizes = {
        folder: {path: status.st_size for path, status in store.files(folder).items()}
        for folder in store.folders()
    }
    return {folder: files for folder, files in sizes.items() if files} or {next(iter(sizes)): {}}


def _tables(entries: list[cache.Entry]) -> str:
    return f"{plural(len(entries), 'table')} ({size(sum(entry.size for entry in entries))})"


def _code(sizes: dict[Path, int]) -> str:
    return f"{plural(len(sizes), 'file')} of compiled code ({size(sum(sizes.values()))})"
