"""Reading a solution of a user's own problem, by matching it with the moves that are legal."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from leaper.notation.moves import move_lines, unwrapped

_WORD = re.compile(r"->|\w+(?:\.[0-9]+)?|\S|\n")
_NUMBER = re.compile(r"(?:^\s?|\s\s)[0-9]+[.):]\s")
_SEPARATORS = ("\n", "->", ",", ";")


class StepReader:
    """A cursor in a list of move names or states, or in a text that spells them.

    `spell` gives a value's spelling in a report. Its `str` and its `repr` are read too.
    """

    def __init__(self, moves: object, spell: Callable[[Any], str], *, as_path: bool) -> None:
        moves = unwrapped(moves, ("path", "moves") if as_path else ("moves", "path"))
        self._spell = spell
        self._place = 0
        self._text = None
        if isinstance(moves, str):
            entries = (entry for _, line in move_lines(moves) for entry in _NUMBER.split(line))
            self._text = "\n".join(entry for entry in entries if entry.strip())
            moves = _words(self._text)
        self._items = moves

    def __bool__(self) -> bool:
        return self._place < len(self._items)

    @property
    def next(self) -> object:
        """The entry at the cursor, for a message."""
        if self._text is None:
            return self._items[self._place]
        start = list(_WORD.finditer(self._text))[self._place].start()
        return re.split(r"\n|\s->\s", self._text[start:], maxsplit=1)[0].strip()

    def length(self, values: Sequence[object]) -> int:
        """How many items or words at the cursor spell these values in order; 0 if none do."""
        place = self._place
        for value in values:
            if not (length := self._length_at(place, value)):
                return 0
            place += length
        return place - self._place

    def skip(self, length: int) -> None:
        """Advance the cursor by `length`, and past any separator that follows."""
        self._place += length
        if self._text and self and self._items[self._place] in _SEPARATORS:
            self._place += 1
        if self._text and self and self._items[self._place] == "\n":
            self._place += 1

    def split_into_letters(self) -> bool:
        """Take the word at the cursor as one entry for each letter. Say if there is such a word."""
        word = self._items[self._place]
        if self._text is None or len(word) == 1 or not word.isalpha():
            return False
        start, end = list(_WORD.finditer(self._text))[self._place].span()
        self._text = self._text[:start] + "\n".join(word) + self._text[end:]
        self._items = _words(self._text)
        return True

    def _length_at(self, place: int, value: object) -> int:
        if self._text is None:
            return place < len(self._items) and self._stands_for(self._items[place], value)
        fitting = (w for w in self._spellings(value) if self._items[place : place + len(w)] == w)
        return max(map(len, fitting), default=0)

    def _stands_for(self, item: object, value: object) -> bool:
        """Whether an item is the value, or what JSON makes of it."""
        if isinstance(item, list) and isinstance(value, tuple | list):
            return len(item) == len(value) and all(map(self._stands_for, item, value))
        if isinstance(item, list) and isinstance(value, frozenset):
            found = (any(self._stands_for(part, each) for part in item) for each in value)
            return len(item) == len(value) and all(found)
        if isinstance(item, dict) and item:
            return all(self._stands_for(v, getattr(value, str(k), item)) for k, v in item.items())
        if isinstance(item, str) and not isinstance(value, str):
            return _words(item) in self._spellings(value)
        return bool(item == value)

    def _spellings(self, value: object) -> list[list[str]]:
        return [_words(text) for text in {self._spell(value), str(value), repr(value)}]


def _words(text: str) -> list[str]:
    return _WORD.findall(text)
