"""What a search found, and what it did."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple, TypedDict

from leaper.model.display import Displayed
from leaper.model.journey import Journey
from leaper.model.limits import MAX_LISTED_MOVES
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.squares import Square
from leaper.model.trace import Trace

AnyProblem = Journey | Puzzle | Problem[Any]
Move = TypedDict("Move", {"piece": str, "from": Square, "to": Square})


class Status(StrEnum):
    """How a search ended. All but `stopped` are proved."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    TOO_FAR = "too-far"
    STOPPED = "stopped"


class Story(NamedTuple):
    """What a picture of a result needs besides its fields.

    `problem` is `None` for a user's `Problem`. `profile` pairs each depth or bound that the
    search began with the number of nodes expanded before it.
    """

    problem: Journey | Puzzle | None = None
    profile: Sequence[tuple[float, int]] = ()
    trace: Trace | None = None


@dataclass(frozen=True, kw_only=True)
class Result(Displayed):
    """The outcome of `solve`. It is true when solved."""

    status: Status
    cost: float | None = None
    lower_bound: float | None = None
    path: Sequence[Any] | None = field(default=None, repr=False)
    moves: Sequence[Move] | None = field(default=None, repr=False)
    reason: str | None = None
    algorithm: str
    heuristic: str | None = None
    compiled: bool = False
    expanded: int = 0
    generated: int = 0
    peak_stored: int = 0
    seconds: float = 0.0
    _story: InitVar[Story] = Story()  # noqa: RUF009

    def __post_init__(self, _story: Story) -> None:
        vars(self)["_story"] = _story

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED


def story_of(result: Result) -> Story:
    """The problem, profile and trace behind a result."""
    story: Story = vars(result)["_story"]
    return story


def result_keys(result: Result) -> dict[str, Any]:
    """The result's JSON object."""
    keys = {f.name: getattr(result, f.name) for f in fields(result) if f.name != "path"}
    listed = result.moves is not None and len(result.moves) <= MAX_LISTED_MOVES
    keys["moves"] = list(keys["moves"]) if listed else None
    return keys
