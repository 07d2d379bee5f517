"""A puzzle's rules as users give them: how each label moves, whose turn it is, and what counts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from leaper.errors import InputError, at, quote, unknown
from leaper.limits import MAX_TURNS
from leaper.model.drawn import METRICS, drawings
from leaper.model.pieces import STILL, Piece, PieceLike, parse_puzzle_piece
from leaper.notation.cells import ANY, EMPTY, HOLE, Position

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle

CHESS = "chess"
CHESSMEN = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight"}
SCATTERED = "scattered"
PROMOTIONS = {"P": ("Q", "R", "B", "N"), "p": ("q", "r", "b", "n")}
"""The labels that each colour's pawn may take on its last row."""

_PAWNS = {"P": Piece("pawn", (), pawn=1), "p": Piece("pawn", (), pawn=-1)}


def piece_of(puzzle: "Puzzle", label: str) -> Piece:
    """How the pieces with this label move."""
    name = puzzle.pieces.get(label, puzzle.piece)
    return _chessman(label) if name == CHESS else parse_puzzle_piece(name)


def has_own_moves(puzzle: "Puzzle") -> bool:
    """Whether any label moves as a piece, and not only by drawn moves."""
    return any(name != STILL for name in (puzzle.piece, *puzzle.pieces.values()))


def side_of(puzzle: "Puzzle", label: str) -> str:
    """The label's side, for `no_attack`: the label itself or, under `chess`, its colour."""
    if puzzle.piece != CHESS:
        return label
    return "white" if label.isupper() else "black"


def pawns_in(puzzle: "Puzzle", position: Collection[str]) -> list[str]:
    """The labels in the position that move as pawns."""
    if puzzle.piece != CHESS:
        return []
    return [label for label in PROMOTIONS if label in position and label not in puzzle.pieces]


def labels_of(puzzle: "Puzzle") -> list[str]:
    """The labels at the start, and then any others that the goals, drawings or promotions bring."""
    named = [*puzzle.start, *(cell for goal in puzzle.goals for cell in goal if cell != ANY)]
    named += puzzle.turns or ()
    cells = [cell for drawing in drawings(puzzle).values() for cell in drawing.cells()]
    named += [label for cell in cells for label in (cell.before, cell.after)]
    named += [new for pawn in pawns_in(puzzle, named) for new in PROMOTIONS[pawn]]
    return [label for label in dict.fromkeys(named) if label not in (EMPTY, HOLE)]


def has_promotions(puzzle: "Puzzle") -> bool:
    """Whether the puzzle has pawns, or is a later position of one that had them.

    The latter shows when a goal or the turns name a piece that the start does not have.
    """
    if puzzle.piece != CHESS:
        return False
    have = Counter(puzzle.start)
    lacking = ({*(Counter(goal) - have)} - {ANY} for goal in puzzle.goals)
    return bool(pawns_in(puzzle, have) or any(lacking) or {*(puzzle.turns or ())} - {*have})


def promotion_labels(puzzle: "Puzzle", position: Position) -> set[str]:
    """The labels of a pawn and of all that it may become, for each colour that has any of them."""
    kin = ({pawn, *PROMOTIONS[pawn]} for pawn in pawns_in(puzzle, PROMOTIONS))
    return {label for labels in kin if not labels.isdisjoint(position) for label in labels}


def has_open_goal(puzzle: "Puzzle") -> bool:
    """Whether a `?` in a goal stands for anything. If the start has one too, it is a label."""
    return ANY not in puzzle.start and any(ANY in goal for goal in puzzle.goals)


def at_goal(puzzle: "Puzzle", position: Position) -> bool:
    """Whether the position solves the puzzle."""
    if not has_open_goal(puzzle):
        return position in puzzle.goals
    return any(
        all(want in (ANY, cell) for cell, want in zip(position, goal, strict=True))
        for goal in puzzle.goals
    )


def parse_default_piece(piece: PieceLike) -> str:
    """The name of the piece that covers the labels not in `pieces`, which may be `chess`."""
    is_chess = isinstance(piece, str) and piece.strip().lower() == CHESS
    return CHESS if is_chess else parse_puzzle_piece(piece).name


def parse_pieces(
    pieces: Mapping[str, PieceLike] | None, labels: Collection[str] | None
) -> dict[str, str]:
    """The name of the piece for each label that has its own."""
    if pieces is None:
        return {}
    if not isinstance(pieces, Mapping):
        raise InputError(f"pieces is {quote(pieces)}, expected one such as {{'B': 'bishop'}}")
    names = {}
    for label, piece in pieces.items():
        require_label("pieces", str(label), labels)
        with at(f"pieces, {quote(label)}"):
            names[str(label)] = parse_puzzle_piece(piece).name
    return names


def parse_blocks(blocks: object, names: Collection[str | None]) -> bool:
    """Whether labels are blocks, which a car among the named pieces implies."""
    has_cars = any(parse_puzzle_piece(name).car for name in names if name and name != CHESS)
    if blocks is None:
        return has_cars
    if isinstance(blocks, str):
        if blocks != SCATTERED:
            raise InputError(f"blocks is {quote(blocks)}, expected true or false, or {SCATTERED!r}")
        return True
    if not parse_switch("blocks", blocks) and has_cars:
        raise InputError("blocks is false, but a car is a block; leave blocks out")
    return bool(blocks)


def require_links_in_use(has_links: bool, names: Collection[str]) -> None:
    """Refuse links that no piece follows, and the piece `link` where there are none."""
    in_use = any(parse_puzzle_piece(name).link for name in names if name != CHESS)
    if in_use and not has_links:
        raise InputError("the piece link needs lines to follow: give links= (--links 'a1-b2')")
    if has_links and not in_use:
        raise InputError("links: no piece follows them, expected a piece such as wazir+link")


def require_no_slider(names: Collection[str]) -> None:
    """Refuse a slider under `no_attack`."""
    if any(parse_puzzle_piece(name).slider for name in names if name != CHESS):
        raise InputError("no_attack does not apply to a slider, which stops short of any piece")


def parse_turns(
    turns: str | Sequence[str] | None, labels: Collection[str] | None
) -> tuple[str, ...] | None:
    """The labels that move in rotation."""
    if turns is None:
        return None
    rotation = turns.replace(",", " ").split() if isinstance(turns, str) else turns
    if not isinstance(rotation, list | tuple) or not rotation:
        raise InputError(f"turns is {quote(turns)}, expected labels such as W,B")
    if len(rotation) > MAX_TURNS:
        raise InputError(f"turns: {len(rotation)} labels are past the limit of {MAX_TURNS}")
    for label in rotation:
        require_label("turns", str(label), labels)
    return tuple(map(str, rotation))


def parse_metric(metric: str | Sequence[str], moves: Collection[str]) -> str:
    """The metric: `moves`, `plays`, or the names of the drawn moves that count, with commas."""
    names = metric.replace(",", " ").split() if isinstance(metric, str) else metric
    if not isinstance(names, list | tuple) or not names:
        raise unknown("metric", metric, [*METRICS, *moves])
    names = [str(name) for name in names]
    if len(names) == 1 and names[0].lower() in METRICS:
        return names[0].lower()
    if len(by_lower_case := {name.lower(): name for name in moves}) == len(moves):
        names = [by_lower_case.get(name.lower(), name) for name in names]
    if others := [name for name in names if name not in moves]:
        raise unknown("metric", others[0], [*METRICS, *moves] if len(names) == 1 else [*moves])
    return ",".join(name for name in moves if name in names)


def parse_switch(name: str, value: object) -> bool:
    """A rule that is on or off. Text such as `"false"` would count as on, so it is refused."""
    if value not in (True, False):
        raise InputError(f"{name} is {quote(value)}, expected true or false")
    return bool(value)


def _chessman(label: str) -> Piece:
    if label in _PAWNS:
        return _PAWNS[label]
    if label.upper() not in CHESSMEN:
        remedy = f"or say how it moves with pieces= (--piece {label}=PIECE)"
        raise InputError(f"{quote(label)} is no chess piece, expected K, Q, R, B, N or P, {remedy}")
    return parse_puzzle_piece(CHESSMEN[label.upper()])


def require_label(rule: str, label: str, labels: Collection[str] | None) -> None:
    """Refuse a rule about a label that is not on the board, if the labels are known."""
    if labels is not None and label not in labels:
        raise InputError(f"{rule}: no piece is labelled {quote(label)}")
