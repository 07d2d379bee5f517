"""`leaper list`: show what is built in."""

import click

from leaper import judges
from leaper.cli.output import show
from leaper.errors import unknown
from leaper.family.heuristic import built_in
from leaper.journey import heuristics as journey_heuristics
from leaper.model.board import shape
from leaper.model.pieces import NAMED_PIECES
from leaper.model.puzzle import Puzzle
from leaper.model.puzzle_file import built_in_names, locate
from leaper.notation.reading import opened
from leaper.puzzle import heuristics as puzzle_heuristics
from leaper.render.text.layout import indented, paragraphs, table
from leaper.solver.registry import ALGORITHMS, OTHER_NAMES


@click.command("list")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Show what is built in, or one puzzle's file to copy."""
    if name is None:
        show(_catalogue())
        return
    if name.lower() not in built_in_names():
        raise unknown("puzzle", name, built_in_names())
    with opened(locate(name)) as file:
        show(file.read().splitlines())


def _catalogue() -> list[str]:
    sections: dict[str, list[tuple[str, ...]]] = {
        "Puzzles": [_puzzle_row(name) for name in built_in_names()],
        "Pieces": [*NAMED_PIECES.items()],
        "Algorithms": [
            (", ".join(ALGORITHMS),),
            (f"and by other names, {', '.join(OTHER_NAMES)}",),
        ],
        "Heuristics": [
            ("any problem", "auto, none"),
            ("journeys", ", ".join(built_in(journey_heuristics))),
            ("puzzles", ", ".join(built_in(puzzle_heuristics))),
        ],
        "Judge formats": [_judge_row(name) for name in judges.names()],
    }
    return paragraphs(
        *([title, *indented(table(rows, "<<<<"))] for title, rows in sections.items())
    )


def _puzzle_row(name: str) -> tuple[str, ...]:
    puzzle = Puzzle.load(name)
    moves = "drawn" if puzzle.moves else puzzle.piece
    return name, str(shape(puzzle.board)), moves, puzzle.name or ""


def _judge_row(name: str) -> tuple[str, ...]:
    judge = judges.load(name)
    also = f" (also {', '.join(judge.aliases)})" if judge.aliases else ""
    return name, judge.title + also
