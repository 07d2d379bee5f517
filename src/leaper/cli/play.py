"""`leaper play`: write a page on which to play one game, or a pack of levels."""

from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click

from leaper.cli import options
from leaper.cli.batch import without_heading
from leaper.cli.output import save, show
from leaper.cli.problems import Named, ProblemCommand
from leaper.cli.progress import Display
from leaper.cli.sokoban import read_collection
from leaper.errors import InputError, at
from leaper.limits import MAX_PACK_LEVELS
from leaper.model.puzzle import Puzzle
from leaper.model.result import Status
from leaper.notation.reading import opened
from leaper.notation.sokoban import Level, is_collection
from leaper.puzzle.lines import PuzzleLines
from leaper.render.html import pages
from leaper.render.html.game import game, require_playable
from leaper.render.html.hints import Hints
from leaper.render.text.solution import conclusion
from leaper.render.words.problems import picture_of
from leaper.render.words.results import verdict
from leaper.render.words.values import clip, plural, safe
from leaper.solver.session import Session

_SECONDS = 60
_SECONDS_A_LEVEL = 10
_LONGEST_TITLE = 160


class _Pack(NamedTuple):
    """A pack's title, and each level's own title, which may be empty, with its puzzle."""

    title: str
    levels: list[tuple[str, Puzzle]]


@click.command("play", cls=ProblemCommand)
@options.output_file("--html", "The page to write.  [required]")
@click.option(
    "--batch",
    metavar="FILE",
    help="Make a pack of levels, from a start on each line (- is stdin) or a Sokoban collection.",
)
@click.option("--name", metavar="TITLE", help="The page's title.")
@options.limits
def command(
    named: Named, html: str | None, batch: str | None, name: str | None, **limits: Any
) -> None:
    """Write a page on which to play a puzzle, a journey or a pack of levels.

    The page is one file that works offline. The limits apply to the search for each optimum, which
    has a minute, or 10 seconds in a pack, unless you say otherwise. The page is written whatever
    that search finds.
    """
    if html is None:
        raise click.UsageError("--html is missing: name the page to write")
    pack = _pack(named, batch)
    if limits["time_limit"] is None and limits["max_nodes"] is None:
        limits["time_limit"] = _SECONDS_A_LEVEL if pack else _SECONDS
    title = clip((name or "").strip(), _LONGEST_TITLE)
    if pack:
        _write_pack(pack._replace(title=title or pack.title), html, limits)
    else:
        _write_game(named, title, html, limits)


def _write_game(named: Named, title: str, path: str, limits: dict[str, Any]) -> None:
    problem = named.problem()
    picture = picture_of(problem)
    require_playable(picture)
    hints = Hints()
    with Display("searching") as display:
        result = Session(progress=display.report, **limits).solve(problem, eager=True)
        made = game(picture, result, hints)
    save(path, pages.play(made, hints, title))
    show(conclusion(picture, result))
    hinted = "without hints" if made.hints is None else "with hints"
    show([f"Wrote {safe(path)}, {hinted}. Open it in a browser to play."])


def _write_pack(pack: _Pack, path: str, limits: dict[str, Any]) -> None:
    hints = Hints(len(pack.levels))
    games = []
    with Display("searching") as display:
        session = Session(progress=display.report, **limits)
        for number, (name, puzzle) in enumerate(pack.levels, 1):
            with at(f"level {number}"):
                result = session.solve(puzzle, eager=True)
                games.append((name, game(picture_of(puzzle), result, hints)))
    save(path, pages.pack(games, hints, pack.title))
    show(
        f"Level {number}: {verdict(made.picture, made.result)}"
        for number, (_, made) in enumerate(games, 1)
        if made.result.status is not Status.SOLVED
    )
    hinted = sum(made.hints is not None for _, made in games)
    count = f"{plural(len(games), 'level')}, {hinted:,} with hints"
    show([f"Wrote {safe(path)}: {count}. Open it in a browser to play."])


def _pack(named: Named, batch: str | None) -> _Pack | None:
    """The levels of `--batch`, or of a collection of several that no flag narrows to one."""
    if batch is not None:
        return _collection(named, batch) if is_collection(batch) else _starts(named, batch)
    if len(named.words) == 1 and is_collection(named.words[0]) and named.flags.keys() <= {"metric"}:
        pack = _collection(named._replace(words=()), named.words[0])
        return pack if pack.levels[1:] else None
    return None


def _collection(named: Named, path: str) -> _Pack:
    collection = read_collection(named, path)
    with at(path):
        _require_a_pack(len(collection.levels))
        levels = [(_own_title(k), collection.read(str(k.number))) for k in collection.levels]
    return _Pack(clip(Path(path).stem, _LONGEST_TITLE), levels)


def _own_title(level: Level) -> str:
    """The level's title, unless it only repeats its number."""
    title = level.title or ""
    return "" if title.lower().removeprefix("level").strip() == str(level.number) else title


def _starts(named: Named, path: str) -> _Pack:
    if "goal" not in named.flags:
        named.flags.refuse("--batch, whose lines are the starts", "start")
    puzzle = named.problem(needs_start=False, batch=True) if named.names_something else None
    if not isinstance(puzzle, Puzzle):
        raise InputError("--batch takes a puzzle and a file of its starts, or a Sokoban collection")
    levels = []
    with opened(path) as file:
        numbered = (each for each in enumerate(without_heading(file), 1) if each[1].strip())
        lines = list(islice(numbered, MAX_PACK_LEVELS + 1))
        _require_a_pack(len(lines))
        for number, line in lines:
            with at(f"line {number}"):
                levels.append(("", PuzzleLines(puzzle).read(line.strip())))
    return _Pack(picture_of(levels[0][1]).title, levels)


def _require_a_pack(levels: int) -> None:
    if not levels:
        raise InputError("there are no levels, expected a start on each line")
    if levels > MAX_PACK_LEVELS:
        raise InputError(f"the levels are past the limit of {MAX_PACK_LEVELS:,} for one page")
