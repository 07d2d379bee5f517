"""The marks that stand for an empty square."""

import re
from collections.abc import Collection
from typing import NamedTuple

from leaper.errors import InputError, quote
from leaper.notation.cells import EMPTY, EMPTY_MARKS


class Marks(NamedTuple):
    """The marks of an empty square on one board: those that were `named`, and the `usual` ones.

    With `yield_to_dot`, the named marks are labels on a board that has a `.`. On a `literal`
    board only these marks are empty, even if it has none of them.
    """

    named: tuple[str, ...] = ()
    usual: frozenset[str] = EMPTY_MARKS
    yield_to_dot: bool = False
    literal: bool = False

    @property
    def every(self) -> frozenset[str]:
        """All the marks, named or usual."""
        return self.usual.union(self.named)

    def first_among(self, cells: Collection[str]) -> str | None:
        """The first named mark that is among the cells."""
        return next((mark for mark in self.named if mark in cells), None)

    def first_in_text(self, text: str) -> str | None:
        """The named mark that a board's text uses: as a word if possible, or else anywhere."""
        if not self.named:
            return None
        return self.first_among(re.split(r"[\s,;|/]+", text)) or self.first_among(text)


USUAL_MARKS = Marks()
ONLY_DOT = Marks((EMPTY,), frozenset(EMPTY))
"""The marks of a board that Leaper wrote, on which `*` and `_` are labels."""


def listed_marks(keyword: str, given: object, refused: str | None = None) -> tuple[str, ...]:
    """The mark or marks that a keyword such as `empty=` names. Each must fit in one cell."""
    marks = () if given is None else given if isinstance(given, list | tuple) else [given]
    for mark in marks:
        is_one_cell = isinstance(mark, str | int) and re.fullmatch(r"[^\s,/]+", str(mark))
        if not is_one_cell or mark == refused:
            expected = "the mark in a cell, such as 'x'"
            raise InputError(f"{keyword} is {quote(mark)}, expected {expected}")
    return tuple(map(str, marks))
