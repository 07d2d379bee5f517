"""What a report, a picture or a page needs to know about a problem, as names and plain data."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from leaper.model.board import Board
from leaper.model.result import Move, Proof
from leaper.notation.squares import Square, square_name
from leaper.printable import clip


class Placed(NamedTuple):
    """A piece on a board. A block covers several `squares`, which are in reading order."""

    label: str
    squares: tuple[Square, ...]


class Diagram(NamedTuple):
    """A board with pieces on it, perhaps with a `target` square to reach and a `route` to it.

    A drawing of a large board may be `cropped` to the part around these.
    """

    board: Board
    pieces: Sequence[Placed] = ()
    caption: str = ""
    target: Square | None = None
    route: Sequence[Square] = ()
    cropped: bool = False


class Link(NamedTuple):
    """A line between two squares, along which a piece may move."""

    source: Square
    target: Square
    both_ways: bool


class Mover(NamedTuple):
    """How the pieces with one label move. `colour` is `white`, `black` or nothing."""

    piece: str
    colour: str = ""


class RuleBook(NamedTuple):
    """The rules that a reader has to be told.

    `movers` has every label, in the goal's order. `piece` is how they move unless they are among
    the `exceptions`. A piece that is `alone` meets no others, but may meet `holes`.
    """

    piece: str
    movers: Mapping[str, Mover]
    exceptions: Sequence[str] = ()
    alone: bool = False
    holes: bool = False
    turns: Sequence[str] = ()
    no_attack: bool = False
    plays: bool = False
    open_goal: bool = False


class Disproof(NamedTuple):
    """Why there is no solution, as a clause, and a remedy for a likely slip with its flag."""

    reason: str
    remedy: str = ""
    flag: str = ""


class Picture(ABC):
    """A problem as it is shown to people. The defaults suit one that has no board.

    `noun` is what a state is called, and `unit` what a move is. `weighted` says whether moves may
    differ in cost, and is `None` where that is unknown. A census counts from the `origin`.
    """

    noun = "state"
    unit = "move"
    origin = "start"
    weighted: bool | None = False
    board: Board | None = None
    rules: RuleBook | None = None
    links: Sequence[Link] = ()

    @property
    @abstractmethod
    def title(self) -> str:
        """The problem in one line."""

    @abstractmethod
    def state_name(self, state: Any) -> str:
        """A state, as users hold it, on one line that is safe to print."""

    @abstractmethod
    def move_name(self, move: Any) -> str:
        """One of a result's `moves`, on one line that is safe to print."""

    def hint_name(self, hint: Any) -> str:
        """A move that `check` recommends."""
        return self.move_name(hint)

    def label_moved(self, move: Any) -> str:
        """The label of the piece that makes a move, where there are several to tell apart."""
        return ""

    def moves_along(self, path: Sequence[Any]) -> Sequence[Any] | None:
        """The moves of a path from any state to the goal, if they have names."""
        return None

    def diagram(self, state: Any, caption: str = "") -> Diagram | None:
        """A state on its board, if its name alone does not show it well."""
        return None

    def overview(self, path: Sequence[Any] = ()) -> list[Diagram]:
        """The start, and then each goal that needs a board of its own.

        If one board can show the whole of `path`, the first has it as its route.
        """
        return []

    def counted_state(self, farthest: Any) -> Any:
        """The state for an entry of a census's `farthest`."""
        return farthest

    def disproof(self, proof: Proof, algorithm: str) -> Disproof:
        """What a proof that there is no solution means for this problem."""
        return Disproof(
            f"the search tried every {self.noun} that could lie between the start and the goal, "
            "and found no way from one to the other"
        )


def board_name(board: Board) -> str:
    """`the 8x8 board` or `the infinite board`."""
    return f"the {'infinite' if board.width is None else f'{board.width}x{board.height}'} board"


def piece_name(piece: str) -> str:
    """`knight`, or `2,3 leaper`."""
    return clip(piece, 30) + ("" if piece[0].isalpha() else " leaper")


def move_squares(move: Move) -> list[Square]:
    """Every square that the piece stands on in a move or a play."""
    return [move["from"], *move.get("via", ()), move["to"]]


def move_text(board: Board, move: Move) -> str:
    """`a1-b3`, a play's `a1-b3-c1`, or `(0,0)-(1,2)` where squares have no letters."""
    names = (square_name(square, board.width) for square in move_squares(move))
    return "-".join(f"({name})" if "," in name else name for name in names)
