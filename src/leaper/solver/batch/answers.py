"""What a line of a batch can come to."""

from typing import NamedTuple

from leaper.errors import InputError
from leaper.model.result import Result
from leaper.notation.squares import Square


class Moves(NamedTuple):
    """A shortest solution from a table, as each label with its two squares."""

    moves: list[tuple[str, Square, Square]]


Answer = int | float | Moves | Result | InputError
"""The cost alone, a solution, any other result, or what is wrong with the line."""
