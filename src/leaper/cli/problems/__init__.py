"""PROBLEM: the way in which every verb names a journey, a puzzle or the user's own problem."""

import os
import re
from typing import Any, NamedTuple

import click

from leaper.cli import user_code
from leaper.cli.headings import HeadedCommand
from leaper.cli.overwriting import refuse_overwriting
from leaper.cli.problems import journeys, puzzles
from leaper.cli.problems.flags import SHARED_FLAGS, Flag, Flags, is_given
from leaper.errors import InputError, quote
from leaper.model.journey import Journey
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem
from leaper.notation.boards import read_board
from leaper.notation.cells import EMPTY, is_numbered

_PUZZLE_KINDS = (
    ("NAME, FILE.toml", "A puzzle that 'leaper list' shows, or a puzzle file."),
    ("(nothing)", "The puzzle that --start, --goal and the rules define."),
    ("FILE.xsb, FILE.sok", "A Sokoban collection, with --level."),
)


class Named(NamedTuple):
    """The plain arguments and the flags that name a problem."""

    words: tuple[str, ...]
    flags: Flags

    def problem(self, *, needs_start: bool = True, batch: bool = False) -> AnyProblem:
        """The problem. Without `needs_start`, a goal is enough; a `batch` brings the starts."""
        try:
            return self._read(needs_start, batch)
        except InputError as error:
            if not _look_like_boards(self.words):
                raise
            remedy = "give a puzzle's boards as --start BOARD --goal BOARD"
            raise InputError(f"{error}; {remedy}") from None

    def _read(self, needs_start: bool, batch: bool) -> AnyProblem:
        if len(self.words) > 2:
            found = quote(" ".join(self.words))
            raise InputError(f"found {found}, expected two squares, a puzzle or FILE.py:NAME")
        if journeys.is_named_by(self.words, self.flags):
            return journeys.read_journey(self.words, self.flags)
        if self.words and user_code.names_code(self.words[0]):
            return self._own_problem()
        if not self.names_something:
            raise click.UsageError("name a PROBLEM, such as 'a1 h8' or 'guarini'")
        name = self.words[0] if self.words else None
        return puzzles.read_puzzle(name, self.flags, needs_start=needs_start, batch=batch)

    @property
    def names_something(self) -> bool:
        """Whether there is more than a journey's board and piece."""
        return bool(self.words) or "start" in self.flags or "goal" in self.flags

    def _own_problem(self) -> AnyProblem:
        self.flags.allow_only("your own Problem")
        found = user_code.load(self.words[0])
        if not isinstance(found, Problem | Puzzle | Journey):
            raise InputError(f"{self.words[0]} is {quote(found)}, expected a leaper.Problem")
        return found


class ProblemCommand(HeadedCommand):
    """A verb that takes a PROBLEM, and gets it as the argument `named`."""

    kinds: tuple[tuple[str, str], ...] = (
        ("a1 h8, -3,4 10,0", "One piece's journey between two squares."),
        *_PUZZLE_KINDS,
        ("FILE.py:NAME", "A Problem in your own file."),
    )
    flags: tuple[Flag, ...] = (*SHARED_FLAGS, *journeys.FLAGS, *puzzles.FLAGS)

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.params[:0] = [click.Argument(["words"], nargs=-1, metavar="PROBLEM"), *self.flags]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        with formatter.section("PROBLEM is one of"):
            formatter.write_dl(self.kinds)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A space in front keeps Click from taking the square -3,4 for an option.
        rest = super().parse_args(ctx, [re.sub(r"^(?=-[0-9]+\s*,)", " ", arg) for arg in args])
        refuse_overwriting(ctx)
        values = {flag.key: ctx.params.pop(flag.key) for flag in self.flags}
        given = Flags({key: value for key, value in values.items() if is_given(value)})
        ctx.params["named"] = Named(ctx.params.pop("words"), given)
        return rest


class PuzzleCommand(ProblemCommand):
    """A verb whose PROBLEM must be a puzzle, and whose help therefore offers nothing else."""

    kinds = (*_PUZZLE_KINDS, ("FILE.py:NAME", "A Puzzle in your own file."))
    flags = (*SHARED_FLAGS, *puzzles.FLAGS)


def _look_like_boards(words: tuple[str, ...]) -> bool:
    """Whether the plain arguments are boards, or their files, that lack `--start` and `--goal`."""
    if len(words) == 2 and all(map(os.path.isfile, words)):
        return True
    return any(map(_is_board, words if len(words) <= 2 else [*words, " ".join(words)]))


def _is_board(word: str) -> bool:
    is_path = os.path.isfile(word) or re.search(r"\w\.[a-z]{2,4}(:\w*)?$", word)
    if is_path or re.fullmatch(r"\s*\(?([a-zA-Z]|[-+]?[0-9]+\s*,\s*[-+]?)[0-9]+\)?\s*", word):
        return False
    try:
        board = read_board(word)
    except InputError:
        return False
    has_rows = board.shape.height > 1 or is_numbered(board.cells) or word.count(EMPTY) > 1
    return has_rows and len(board.cells) > 3 and EMPTY in board.cells
