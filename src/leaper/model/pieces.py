"""Pieces, and the steps that each can take."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from leaper.errors import InputError, quote, unknown
from leaper.limits import MAX_LEAP
from leaper.notation.squares import Square

Step = tuple[int, int]
PieceLike = str | Sequence[int]

_LEAPERS = {
    "knight": "1,2",
    "wazir": "0,1",
    "ferz": "1,1",
    "dabbaba": "0,2",
    "alfil": "2,2",
    "camel": "1,3",
    "zebra": "2,3",
    "giraffe": "1,4",
    "king": "0,1+1,1",
}
_RIDERS = {"rook": "0,1", "bishop": "1,1", "queen": "0,1+1,1", "nightrider": "1,2"}
_HORSE = {"horse": "1,2"}
_OCTILE = "octile"
_CAR = "car"
_LINK = "link"
_SLIDER = "slider"
STILL = "none"
"""The piece with no move of its own, which only drawn moves can move."""

NAMED_PIECES = (
    _LEAPERS
    | {name: f"{leaps}, repeated" for name, leaps in _RIDERS.items()}
    | {name: f"{leaps}, unless blocked" for name, leaps in _HORSE.items()}
    | {
        _OCTILE: "a king whose diagonal step costs √2 and cuts no corner (journeys)",
        _CAR: "a straight block that slides along its length (puzzles)",
        _LINK: "along the lines that links= gives (puzzles)",
        _SLIDER: "a rook that goes on until something stops it (puzzles)",
        STILL: "no move but those that moves= draws (puzzles)",
    }
)
"""Each name, with a few words on how the piece moves."""


class Piece(NamedTuple):
    """How a piece moves. Its `steps` are closed under turning and reflecting.

    It may repeat those in `rides` as one move. Those in `lame` are the horse's: each needs the
    square at its `leg` to be free. Those in `diagonals` cost √2, and need both squares beside
    them to be free. The others leap over anything.

    In a puzzle it may have moves besides its steps. A `car` slides along its block's length, a
    `link` follows the puzzle's links, and a `pawn` goes one row up (1) or down (-1). A `slider`
    goes along a row or a column as far as it can.
    """

    name: str
    steps: tuple[Step, ...]
    rides: frozenset[Step] = frozenset()
    lame: frozenset[Step] = frozenset()
    diagonals: frozenset[Step] = frozenset()
    car: bool = False
    link: bool = False
    pawn: int = 0
    slider: bool = False

    @property
    def is_leaper(self) -> bool:
        """Whether a move is one step that nothing can block, and so can be taken back."""
        other_moves = self.car or self.link or self.pawn or self.slider
        return bool(self.steps) and not (self.rides or self.lame or self.diagonals or other_moves)

    @property
    def is_octile(self) -> bool:
        """Whether it moves as `octile`, whatever it is called."""
        return bool(self.diagonals) and self.steps_like(_OCTILE)

    def steps_like(self, *names: str) -> bool:
        """Whether it has the steps of one of these pieces, and does not ride."""
        return not self.rides and any(self.steps == parse_piece(name).steps for name in names)

    @property
    def reach(self) -> int:
        """The most squares that one step covers along one axis."""
        return max(dx for dx, _ in self.steps)

    @property
    def unit(self) -> int:
        """The greatest common divisor of the steps' coordinates."""
        return gcd(*(dx for dx, _ in self.steps))

    def reaches(self, dx: int, dy: int) -> bool:
        """Whether it can cover `dx, dy` on the infinite board."""
        unit = self.unit
        colour_bound = all((x + y) // unit % 2 == 0 for x, y in self.steps)
        return dx % unit == dy % unit == 0 and not (colour_bound and (dx + dy) // unit % 2)

    @property
    def is_knight(self) -> bool:
        """Whether it moves as a knight, whatever it is called."""
        return self.is_leaper and self.steps == parse_piece("knight").steps


def leg(step: Step) -> Step:
    """The horse's first step, which is one square along the longer side of its leap."""
    return int(step[0] / 2), int(step[1] / 2)


def squares_passed(
    piece: Piece, source: Square, target: Square, lane: Step | None = None
) -> list[Square] | None:
    """The squares besides its ends that one move needs to be free; `None` if it is no move.

    A car also slides both ways along its `lane`. Only replay uses this, and no search does.
    """
    x, y = source
    step = dx, dy = target[0] - x, target[1] - y
    if step in piece.diagonals:
        return [(x + dx, y), (x, y + dy)]
    if step in piece.lame:
        return [(x + leg(step)[0], y + leg(step)[1])]
    if step in piece.steps:
        return []
    if not (times := gcd(dx, dy)):
        return None
    u, v = dx // times, dy // times
    if (u, v) not in piece.rides and lane not in ((u, v), (-u, -v)):
        return None
    return [(x + u * i, y + v * i) for i in range(1, times)]


def parse_piece(piece: PieceLike) -> Piece:
    """A journey's piece, for a name, a leap (`2,3` or `(2, 3)`) or a union (`1,2+1,3`)."""
    found = _parse(_text(piece))
    if found.car or found.link or found.slider or not found.steps:
        raise InputError(f"the piece {quote(found.name)} is for puzzles, and makes no journey")
    return found


def parse_puzzle_piece(piece: PieceLike) -> Piece:
    """A puzzle's piece, which may also be `car`, `link` or `slider`, alone or in a union."""
    found = _parse(_text(piece))
    if found.diagonals:
        raise InputError("octile is for journeys: a puzzle's moves all cost 1")
    return found


def _text(piece: PieceLike) -> str:
    return ",".join(map(str, piece)) if isinstance(piece, tuple | list) else str(piece)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Piece:
    name = re.sub(r"\s*([,+])\s*", r"\1", text.strip().lower())
    parts = name.split("+")
    leaps: set[Step] = set()
    rides: set[Step] = set()
    lame: set[Step] = set()
    diagonals: set[Step] = set()
    for part in parts:
        if part == _OCTILE:
            leaps |= _steps("0,1", text)
            diagonals |= _steps("1,1", text)
        elif part not in (_CAR, _LINK, _SLIDER, STILL):
            steps = rides if part in _RIDERS else lame if part in _HORSE else leaps
            for leap in (_LEAPERS | _RIDERS | _HORSE).get(part, part).split("+"):
                steps |= _steps(leap, text)
    return Piece(
        name,
        steps=tuple(sorted(leaps | rides | lame | diagonals)),
        rides=frozenset(rides),
        lame=frozenset(lame - leaps - rides),
        diagonals=frozenset(diagonals - leaps - rides),
        car=_CAR in parts,
        link=_LINK in parts,
        slider=_SLIDER in parts,
    )


def _steps(leap: str, text: str) -> set[Step]:
    if not (match := re.fullmatch(r"([0-9]{1,999}),([0-9]{1,999})", leap)):
        raise unknown("piece", text, [*NAMED_PIECES, "a leap such as 2,3 or a union 1,2+1,3"])
    a, b = int(match[1]), int(match[2])
    if max(a, b) > MAX_LEAP:
        raise InputError(f"leap {quote(leap)} is past the limit of {MAX_LEAP} squares")
    if a == b == 0:
        raise InputError("leap 0,0 goes nowhere, expected at least one square")
    return {(s * x, t * y) for x, y in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)}
