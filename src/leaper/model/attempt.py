"""Somebody's moves, played from the start for as long as they are legal."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from leaper.model.result import AnyProblem
from leaper.notation.moves import WrittenMove


class Stage(NamedTuple):
    """The `state` reached at `cost` by the move numbered `move`, or the play that it began."""

    move: int
    cost: float
    state: Any


class IllegalMove(NamedTuple):
    """The number of an illegal move, and a clause on what is wrong with it."""

    move: int
    reason: str


class Attempt(NamedTuple):
    """The start and each stage after it, up to the `illegal` move if there is one.

    `solved` says that every move is legal, and that the last ends at the goal.
    """

    problem: AnyProblem
    stages: list[Stage]
    illegal: IllegalMove | None
    solved: bool


def hops(moves: Iterable[WrittenMove]) -> Iterator[WrittenMove]:
    """Each single move of those written. Where plays do not count, `a1-b3-c1` is two moves."""
    for move in moves:
        *earlier, last = pairwise(move.squares)
        yield from (WrittenMove(hop, move.label) for hop in earlier)
        yield move._replace(squares=last)
