"""A judge's input, read a number or a row at a time, with errors that name the line."""

import re
from collections.abc import Callable, Iterator
from math import isqrt
from typing import Self, TypeVar

from leaper.errors import InputError, quote
from leaper.limits import MAX_COORDINATE, MAX_SEARCHED_SQUARES

Case = TypeVar("Case")

_NUMBER = re.compile(r"[-+]?[0-9]{1,999}")


def lines_of(text: str) -> list[str]:
    """The lines, without their endings or a byte-order mark."""
    return text.removeprefix("\ufeff").splitlines()


def lines_in_pieces(text: str) -> Iterator[list[str]]:
    """The lines of the text, in lists that are small enough for the processor's cache."""
    text = text.removeprefix("\ufeff")
    start = 0
    while start < len(text):
        end = text.find("\n", start + 2**14) + 1 or len(text)
        yield text[start:end].splitlines()
        start = end


def cells_of(line: str) -> str:
    """A row's one-character cells, which spaces, tabs or commas may separate."""
    return "".join(line.replace(",", " ").split())


class Source:
    """A cursor in a judge's input that skips blank lines. `line` is its line number."""

    def __init__(self, text: str) -> None:
        self._lines = lines_of(text)
        self._words: list[str] = []  # What is left of the line, last word first.
        self.line = 0

    def error(self, cause: str, line: int | None = None) -> InputError:
        """The error for a fault on `line`, or else on the line being read."""
        return InputError(f"line {line or self.line or 1}: {cause}")

    def is_finished(self) -> bool:
        """Whether no word is left."""
        return not self._advance()

    def finish(self, expected: str) -> None:
        """Refuse anything that is left."""
        if self._advance():
            raise self.error(f"found {quote(' '.join(self._words[::-1]))}, expected {expected}")

    def number(self, what: str, least: int, most: int, limit: str = "") -> int:
        """The next word as a whole number. `limit` names `most`, if that is one of Leaper's."""
        self._require(what)
        word = self._words.pop()
        if not _NUMBER.fullmatch(word):
            raise self.error(f"found {quote(word)}, expected {what} as a whole number")
        number = int(word)
        if limit and number > most:
            raise self.error(f"{what} is {quote(number)}, which is past the limit of {limit}")
        if not least <= number <= most:
            expected = f"at least {least}" if limit else f"{least} to {most}"
            raise self.error(f"{what} is {quote(number)}, expected {expected}")
        return number

    def counted(self, read: Callable[[Self], Case]) -> list[Case]:
        """The cases of an input that starts with their number, and has nothing after them."""
        count = self.number("the number of cases", 0, MAX_COORDINATE, "10^18")
        line = self.line
        cases: list[Case] = []
        while len(cases) < count:
            if not self._advance():
                cause = f"the number of cases is {count}, but the input ends after {len(cases)}"
                raise self.error(cause, line)
            cases.append(read(self))
        self.finish(f"the end of the input, as the number of cases on line {line} is {count}")
        return cases

    def side(self) -> int:
        """The next word as the side of a square board that will be searched."""
        return self.number("the side", 1, isqrt(MAX_SEARCHED_SQUARES), "10^8 squares")

    def board(self, side: int, marks: str, cells: Callable[[str], str] = cells_of) -> str:
        """A square board's cells, each one of `marks`: in rows, or all on one line."""
        found: list[str] = []
        for count in range(side):
            row = cells(self._rest_of_line(f"row {count + 1} of {side}"))
            if stray := row.lstrip(marks):
                raise self.error(f"found {quote(stray[0])}, expected one of {quote(marks)}")
            if not found and len(row) == side * side:
                return row
            if len(row) != side:
                flat = "" if found or len(row) < side else f", or {side * side} for a whole board"
                raise self.error(f"row has {len(row)} cells, expected {side}{flat}")
            found.append(row)
        return "".join(found)

    def _rest_of_line(self, what: str) -> str:
        self._require(what)
        words = self._words
        self._words = []
        line = self._lines[self.line - 1]
        # An untouched line keeps its spaces, since a space can be a cell.
        return line if len(words) == len(line.split()) else " ".join(words[::-1])

    def _advance(self) -> bool:
        """Move to the line that has the next word, and say whether there is one."""
        while not self._words and self.line < len(self._lines):
            self._words = self._lines[self.line].split()[::-1]
            self.line += 1
        return bool(self._words)

    def _require(self, what: str) -> None:
        if not self._advance():
            raise self.error(f"the input ends, expected {what}")
