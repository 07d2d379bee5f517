"""A user's own problem as it is shown to people: its states and moves as text."""

import reprlib
from functools import cached_property
from typing import Any

from leaper.errors import InputError, quote
from leaper.family.picture import Picture
from leaper.model.display import StateText
from leaper.model.problem import Problem, starts_of
from leaper.printable import clip
from leaper.problem.moves import problem_space, state_text

_LONGEST = 200
_MOST_ROWS = 50
_REPR = reprlib.Repr()
_REPR.maxlevel, _REPR.maxtuple, _REPR.maxfrozenset = 4, _LONGEST, _LONGEST
_REPR.maxstring = _REPR.maxlong = _REPR.maxother = _LONGEST


class ProblemPicture(Picture):
    """The picture of a `Problem`. A result keeps only its `show`, so `problem` may be `None`."""

    def __init__(self, problem: Problem[Any] | None, show: StateText | None = None) -> None:
        self.problem = problem
        self._show = state_text(problem) if problem else show

    @cached_property
    def weighted(self) -> bool | None:  # type: ignore[override]
        """Whether the user's moves come with costs."""
        return None if self.problem is None else problem_space(self.problem).weighted

    @property
    def title(self) -> str:
        if self.problem is None:
            return "Search problem"
        first, *others = starts_of(self.problem)
        more = f" or {len(others):,} other start{'s' if others[1:] else ''}" if others else ""
        return f"Problem from {self.state_name(first)}{more}"

    def state_name(self, state: object) -> str:
        return clip(" / ".join(self.state_rows(state)), _LONGEST)

    def state_rows(self, state: object) -> list[str]:
        if not self._show:
            return [_literal(state)]
        text = self._show.of(state)
        if not isinstance(text, str):
            raise InputError(f"show gave {quote(text)} for {quote(state)}, expected text")
        rows = text.strip("\r\n").expandtabs().splitlines() or [""]
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = ["…"]
        return [clip(row, _LONGEST) for row in rows]

    def move_name(self, move: object) -> str:
        return clip(str(move), _LONGEST)

    def hint_name(self, hint: object) -> str:
        """Where moves have no names, a hint is the state to move to."""
        named = self.problem is not None and self.problem.moves is not None
        return self.move_name(hint) if named else self.state_name(hint)


def _literal(state: object) -> str:
    """The state as Python writes it, shortened if it is long."""
    try:
        return clip(_REPR.repr(state), _LONGEST)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return quote(state) if isinstance(state, int) else "a state too large to print"
