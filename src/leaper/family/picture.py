"""What a report, a picture or a page needs to know about a problem, as names and plain data."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from leaper.model.board import Board, shape
from leaper.model.drawn import DrawnMove
from leaper.model.result import Move, NamedMove, Proof
from leaper.notation.squares import Square, square_name
from leaper.printable import clip, plural_of
from leaper.search.space import Space, State


class Placed(NamedTuple):
    """A piece on a board. A block covers several `squares`, which are in reading order."""

    label: str
    squares: tuple[Square, ...]


class Diagram(NamedTuple):
    """A board with pieces on it, perhaps with a `target` square to reach and a `route` to it.

    A piece labelled `?` stands for anything. A drawing of a large board may be `cropped` to the
    part around these.
    """

    board: Board
    pieces: Sequence[Placed] = ()
    caption: str = ""
    target: Square | None = None
    route: Sequence[Square] = ()
    cropped: bool = False


class Motion(NamedTuple):
    """What a move does to one piece, which then has the `label`.

    A piece that appears has no `source`, and one that vanishes no `target`. A block's squares are
    those of its first square. In a play, the piece stops at the squares in `via`.
    """

    label: str
    source: Square | None
    target: Square | None
    via: Sequence[Square] = ()

    @property
    def travels(self) -> bool:
        """Whether the piece goes from one square to another."""
        return None not in (self.source, self.target) and self.source != self.target

    @property
    def squares(self) -> list[Square]:
        """Every square that the piece stands on, in order."""
        return [square for square in (self.source, *self.via, self.target) if square]


class Line(NamedTuple):
    """A line between two squares, along which a piece may move."""

    source: Square
    target: Square
    both_ways: bool


class PieceKind(NamedTuple):
    """How the pieces with one label move. `colour` is `white`, `black` or nothing."""

    piece: str
    colour: str = ""


class RuleBook(NamedTuple):
    """The rules that a reader has to be told.

    `kinds` has every label that can appear, in the goal's order. They move as `piece`, unless
    they are among the `exceptions`. A piece that is `alone` meets no others, but may meet `holes`
    and, on `terrain`, pays for each square. An `open_goal` has squares that may hold anything.
    `free` names those of the drawn `moves` that cost nothing, and has `None` if the pieces' own
    moves do. `barriers` are as `--barriers` takes them.
    """

    piece: str
    kinds: Mapping[str, PieceKind]
    exceptions: Sequence[str] = ()
    alone: bool = False
    holes: bool = False
    terrain: bool = False
    octile: bool = False
    turns: Sequence[str] = ()
    no_attack: bool = False
    plays: bool = False
    blocks: bool = False
    open_goal: bool = False
    goals: int = 1
    moves: Mapping[str, DrawnMove] = {}
    free: Sequence[str | None] = ()
    barriers: str = ""


class Disproof(NamedTuple):
    """Why there is no solution, as a clause, and a remedy for a likely slip with its flag."""

    reason: str
    remedy: str = ""
    flag: str = ""


class GameRules(NamedTuple):
    """The solver's rules as JSON data for the play page, and the search that yields its hints.

    A square is its `square_number`, and a label is its place among the rule book's `kinds`.

        kinds     for each label: its `code` in the solver, the `shape` of its piece as offsets from
                  its first square, its `table`, its `side` if no piece may attack another, and its
                  `gait` under a finger, if it `steps` or `slides` along rows and columns
        tables    `tables[table][square]` lists the rewrites that a piece there leads, as
                  [motions, empty squares, needs, name]. A motion is as `listed_motion` gives it,
                  and its label is null if it stays the same. A need is another square and its
                  code, or -1 for any piece. The name is null for a piece's own move
        bringing  the rewrites that only bring pieces onto the board
        permutations
                  each as its name and the motions of whatever is on its squares
        free      the names of the moves that cost nothing
        steered   the label of the one piece that makes every move, if arrow keys can steer it
        goals     each goal, as pairs of a square and the code that must be there
        body      the code on a block's squares other than its first; 0 is an empty square
        leaps, costs
                  for a journey, in place of tables: the piece's steps and each square's cost

    `identity` has all that tells this game from another, and nothing that depends on the solver.
    `pieces` gives a state's turn and the code and first square of each piece, in reading order.
    `cost` turns a sum of the space's costs into the one that users see.
    """

    data: dict[str, Any]
    identity: object
    space: Space
    pieces: Callable[[State], tuple[int, list[tuple[int, int]]]]
    cost: Callable[[float], float] = lambda total: total


class Picture(ABC):
    """A problem as it is shown to people. The defaults suit one that has no board.

    `noun` is what a state is called, and `unit` what a move is. `weighted` says whether moves may
    differ in cost, and is `None` where that is unknown. A census counts from the `origin`.
    `heuristics` says what each built-in one estimates. `barriers` are the pairs of squares that a
    thin wall parts, `targets` the squares to mark as those on which the goal needs a piece, and
    `permutations` the names of the moves that are such.
    """

    noun = "state"
    unit = "move"
    origin = "start"
    weighted: bool | None = False
    board: Board | None = None
    rules: RuleBook | None = None
    links: Sequence[Line] = ()
    barriers: Collection[tuple[Square, Square]] = ()
    targets: Sequence[Placed] = ()
    permutations: Sequence[str] = ()
    heuristics: Mapping[str, str] = {}

    @property
    def units(self) -> str:
        """What several moves are called."""
        return plural_of(self.unit)

    @property
    @abstractmethod
    def title(self) -> str:
        """The problem in one line."""

    @abstractmethod
    def state_name(self, state: Any) -> str:
        """A state, as users hold it, on one line that is safe to print."""

    def state_rows(self, state: Any) -> list[str]:
        """The same, on several lines if that is how the user shows it."""
        return [self.state_name(state)]

    @abstractmethod
    def move_name(self, move: Any) -> str:
        """One of a result's `moves`, on one line that is safe to print."""

    def hint_name(self, hint: Any) -> str:
        """A move that `check` recommends."""
        return self.move_name(hint)

    def label_moved(self, move: Any) -> str:
        """The label of the piece that makes a move, where there are several to tell apart."""
        return ""

    def move_cost(self, move: Any) -> float | None:
        """What a move costs, where that is known and may be other than 1."""
        return None

    def moves_along(self, path: Sequence[Any]) -> Sequence[Any] | None:
        """The moves of a path from any state to the goal, if they have names."""
        return None

    def motions(self, before: Any, move: Any, after: Any) -> list[Motion]:
        """What a move on a board does to each piece, given the states before and after it."""
        label = move.get("becomes") or move["piece"]
        return [Motion(label, move["from"], move["to"], move.get("via", ()))]

    def is_free(self, move: Any) -> bool:
        """Whether one of a result's `moves` is not counted."""
        return False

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

    def game_rules(self) -> GameRules:
        """The rules that the play page runs on. Only a problem with a board has them."""
        raise NotImplementedError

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
    """`knight`, `2,3 leaper` or `octile king`."""
    if piece == "octile":
        return "octile king"
    return clip(piece, 30) + ("" if piece[0].isalpha() else " leaper")


def square_number(board: Board, square: Square) -> int:
    """A square's place in reading order, counting holes."""
    width, height = shape(board)
    return (height - 1 - square[1]) * width + square[0]


def listed_motion(board: Board, motion: Motion, places: Mapping[str, int]) -> list[int | None]:
    """A motion for the play page: its source, its target, its label's place, and any stops."""
    ends = [square and square_number(board, square) for square in (motion.source, motion.target)]
    return [*ends, places[motion.label], *(square_number(board, stop) for stop in motion.via)]


def move_squares(move: Move | NamedMove) -> list[Square]:
    """Every square that the piece stands on in a move or a play, or that a drawn move changes."""
    if "name" in move:
        return move["squares"]
    return [move["from"], *move.get("via", ()), move["to"]]


def move_text(board: Board, move: Move | NamedMove) -> str:
    """`a1-b3`, a play's `a1-b3-c1`, a promotion's `d3-d4=Q`, or a drawn move's `jump d2-d3-d4`.

    On a wide board the squares are written as in `(0,0)-(1,2)`.
    """
    names = (square_name(square, board.width) for square in move_squares(move))
    route = "-".join(f"({name})" if "," in name else name for name in names)
    if "name" in move:
        return f"{move['name']} {route}".strip()
    return f"{route}={move['becomes']}" if "becomes" in move else route
