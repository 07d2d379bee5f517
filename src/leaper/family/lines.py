"""The lines of a batch: how a family reads them, and what each can come to."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

from leaper.errors import InputError
from leaper.family.base import Shared
from leaper.family.plan import Request
from leaper.model.result import AnyProblem, Result
from leaper.notation.squares import Square
from leaper.runtime.limits import Limits


class Moves(NamedTuple):
    """A shortest solution from a table, as each label with its two squares."""

    moves: list[tuple[str, Square, Square]]


LineAnswer = int | float | Moves | Result | InputError
"""The cost alone, a solution, any other result, or what is wrong with the line."""


class Batch(Protocol):
    """The options of a batch, and what it has prepared so far."""

    request: Request
    limits: Limits

    def shared(self, key: Hashable) -> Shared:
        """What the batch keeps for the problems that have this `Family.key`."""


class Lines(ABC):
    """A reader for the lines of one batch, which holds the board and rules that they share."""

    @abstractmethod
    def read(self, line: str) -> AnyProblem:
        """The problem on one line."""

    def answer_together(
        self, batch: Batch, lines: Sequence[str], detailed: bool
    ) -> Sequence[LineAnswer | None]:
        """Each line's answer from an accelerator, or nothing if none applies.

        A line that gets `None` is read and solved by itself. With `detailed`, a cost is not enough.
        """
        return ()
