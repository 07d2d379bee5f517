"""What a search found, and what it did."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field, fields
from enum import StrEnum
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    NamedTuple,
    NotRequired,
    TypedDict,
    TypeVar,
    final,
)

from leaper.limits import MAX_LISTED_MOVES
from leaper.model.display import Detailed, Displayed, StateText, details_of
from leaper.model.journey import Journey
from leaper.model.lurd import is_sokoban, lurd
from leaper.model.numbers import exact
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.trace import Trace
from leaper.notation.squares import Square

AnyProblem = Journey | Puzzle | Problem[Any]
_Ends = TypedDict("_Ends", {"from": Square, "to": Square})


@final
class Move(_Ends):
    """A piece's move. A play stops on the way at `via`, and a pawn `becomes` another piece."""

    piece: str
    via: NotRequired[list[Square]]
    becomes: NotRequired[str]


@final
class NamedMove(TypedDict):
    """A drawn move or a permutation, with the squares that it changed.

    A picture's squares are in the order in which it draws them or, if that leads from an empty
    square to a full one, in the opposite order. So they show the move's direction.
    """

    name: str
    squares: list[Square]


Proof = Literal["parity", "component", "order", "no-move", "count", "invariant", "exhausted"]

if TYPE_CHECKING:  # A bare `Result` stays a valid annotation. Python 3.11 has no such default.
    import typing_extensions

    State = typing_extensions.TypeVar("State", covariant=True, default=Any)
else:
    State = TypeVar("State", covariant=True)


class Status(StrEnum):
    """How a search ended. All but `stopped` are proved, given what the result `assumes`."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    TOO_FAR = "too-far"
    STOPPED = "stopped"


class ResultDetails(NamedTuple):
    """What a picture of a result needs besides its fields.

    `problem` is `None` for a user's `Problem`. `profile` pairs each depth or bound that the
    search began with the number of nodes expanded before it. `limit` is the value of the limit
    that stopped the search. `show` is how a `Problem` writes its states.
    """

    problem: Journey | Puzzle | None = None
    profile: Sequence[tuple[float, int]] = ()
    trace: Trace | None = None
    limit: float | None = None
    show: StateText | None = None


@dataclass(frozen=True)
class Solution(Generic[State]):
    """A way from the start to a goal that has been replayed against the rules."""

    cost: float
    path: Sequence[State] = field(repr=False)
    moves: Sequence[Any] | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Result(Displayed, Detailed[ResultDetails], Generic[State]):
    """The outcome of `solve`. It is true when solved.

    `best` is the cheapest solution found, even where it is not proved shortest. `assumes` lists the
    claims about your own code on which the verdict or the bound still depends: `heuristic`,
    `backward-moves` and `checkpoint`. It is empty for an unconditional proof.
    """

    status: Status
    cost: float | None = None
    lower_bound: float | None = None
    path: Sequence[State] | None = field(default=None, repr=False)
    moves: Sequence[Any] | None = field(default=None, repr=False)
    best: Solution[State] | None = None
    reason: str | None = None
    proof: Proof | None = None
    assumes: tuple[str, ...] = ()
    algorithm: str
    heuristic: str | None = None
    weight: float | None = None
    compiled: bool = False
    expanded: int = 0
    generated: int = 0
    peak_stored: int = 0
    seconds: float = 0.0
    _details: InitVar[ResultDetails] = ResultDetails()  # noqa: RUF009

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED


def was_cut_short(result: Result) -> bool:
    """Whether the search was stopped before it came to its own end."""
    return result.reason not in (None, "found")


def result_keys(result: Result) -> dict[str, object]:
    """The result's JSON object."""
    keys = {f.name: getattr(result, f.name) for f in fields(result)}
    best = result.best if result.status is Status.STOPPED else None
    keys["cost"] = exact(result.cost)
    keys["lower_bound"] = exact(result.lower_bound)
    keys["moves"] = _moves(result, result.moves)
    keys["path"] = None if details_of(result).problem else _listed(result.path)
    keys["best"] = best and {"cost": exact(best.cost), "moves": _moves(result, best.moves)}
    if is_sokoban(problem := details_of(result).problem):
        found = best or result
        keys["lurd"] = None if found.path is None else lurd(problem, found.path)
    return keys


def _moves(result: Result, moves: Sequence[object] | None) -> list[object] | None:
    """The moves for JSON. A name for which it has no type is given as the report prints it."""
    listed = _listed(moves)
    if listed is None or details_of(result).problem:
        return listed
    return [name if _is_plain(name) else str(name) for name in listed]


def _is_plain(name: object) -> bool:
    return isinstance(name, str | tuple | None) or exact(name) is not None


def _listed(items: Sequence[object] | None) -> list[object] | None:
    return list(items) if items is not None and len(items) <= MAX_LISTED_MOVES else None
