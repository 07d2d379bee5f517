"""Checking that drawn moves suit the board, the goals and the other rules."""

from collections import Counter
from typing import TYPE_CHECKING

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_REWRITES
from leaper.model.board import shape
from leaper.model.drawn import Drawing, Permutation, drawings, free_moves, is_free, placements
from leaper.model.pieces import STILL
from leaper.model.rules import has_open_goal, has_own_moves, labels_of, pawns_in, piece_of
from leaper.notation.cells import ANY, EMPTY, HOLE

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle

_NEVER_EMPTY = (
    "no square is ever empty; if a label stands for an empty square, name it with empty= (--empty)"
)


def require_rules_that_combine(puzzle: "Puzzle") -> None:
    """Refuse drawn moves beside a rule that needs each move to be the move of one piece."""
    rules = {
        "turns": puzzle.turns,
        "the metric plays": puzzle.metric == "plays",
        "no_attack": puzzle.no_attack,
        "blocks": puzzle.blocks,
    }
    for rule, is_given in rules.items():
        if puzzle.moves and is_given:
            raise InputError(
                f"{rule} does not go with drawn moves, in which no one piece is the mover"
            )


def require_usable_moves(puzzle: "Puzzle", *, on_its_own_board: bool) -> None:
    """Refuse too many rewrites, and free moves that bear on the goal.

    If the moves were written for this board, refuse also one that can never be made on it.
    """
    if pawns := pawns_in(puzzle, labels_of(puzzle)):
        remedy = f"say how it moves with pieces= (--piece {pawns[0]}=PIECE)"
        raise InputError(f"pawns do not go with drawn moves; {remedy}")
    _require_harmless_free_moves(puzzle)
    possible = _possible_cells(puzzle)
    if on_its_own_board and has_own_moves(puzzle) and EMPTY not in possible:
        raise InputError(f"the pieces' own moves fit nowhere, since {_NEVER_EMPTY}")
    total = 0
    for name, drawing in drawings(puzzle).items():
        with at(f"move {quote(name)}"):
            count = sum(1 for _ in placements(puzzle, drawing))
            total += count
            if total > MAX_REWRITES:
                raise InputError(
                    "with this move, the ways to lay the pictures on the board are past the limit"
                    f" of {MAX_REWRITES:,} rewrites"
                )
            if on_its_own_board:
                _require_a_fit(puzzle, drawing, count, possible)


def varying_cells(puzzle: "Puzzle") -> set[str]:
    """The labels whose number some drawn move changes, and `.` if that of the empty squares."""
    varying = set()
    for drawing in drawings(puzzle).values():
        gains = Counter(cell.after for cell in drawing.cells())
        gains.subtract(cell.before for cell in drawing.cells())
        varying |= {label for label, gain in gains.items() if gain}
    return varying


def _require_a_fit(puzzle: "Puzzle", drawing: Drawing, places: int, possible: set[str]) -> None:
    if not places:
        as_drawn = "" if drawing.turned else ", as it is drawn"
        raise InputError(f"the picture fits nowhere on the {shape(puzzle.board)} board{as_drawn}")
    lacking = [cell.before for cell in drawing.cells() if cell.before not in possible]
    if EMPTY in lacking:
        raise InputError(f"the picture fits nowhere, since {_NEVER_EMPTY}")
    if lacking:
        raise InputError(
            f"the picture fits nowhere, since no piece is labelled {quote(lacking[0])}"
        )


def _possible_cells(puzzle: "Puzzle") -> set[str]:
    """What the start and the goals have, and all that drawn moves might make of that."""
    possible = {HOLE, *puzzle.start}.union(*puzzle.goals)
    waiting = [
        ({cell.before for cell in cells}, {cell.after for cell in cells})
        for cells in map(Drawing.cells, drawings(puzzle).values())
    ]
    while ready := [made for needed, made in waiting if needed <= possible]:
        waiting = [(needed, made) for needed, made in waiting if not needed <= possible]
        possible.update(*ready)
    return possible


def _require_harmless_free_moves(puzzle: "Puzzle") -> None:
    """Refuse a free move that could reach a goal or leave one, as only a counted move may."""
    for name in free_moves(puzzle):
        with at(f"move {quote(name)}"):
            move = puzzle.moves[name]
            if isinstance(move, Permutation):
                raise InputError(
                    "a permutation may move any piece, so it cannot be free; name it in metric="
                    " (--metric)"
                )
            pairs = [(cell.before, cell.after) for cell in move.cells()]
            changed = [label for old, new in pairs if old != new for label in (old, new)]
            _require_unnamed(puzzle, changed, "name the move in metric= (--metric)")
    for label in labels_of(puzzle) if is_free(puzzle, None) else ():
        if (piece := piece_of(puzzle, label).name) != STILL:
            with at(f"the moves of {quote(label)} as a {piece}, which the metric leaves free"):
                _require_unnamed(puzzle, [label, EMPTY], "draw those moves and count them")


def _require_unnamed(puzzle: "Puzzle", changed: list[str], remedy: str) -> None:
    named = {alias for _, alias in puzzle._written.aliases}.union(*puzzle.goals)
    if has_open_goal(puzzle):
        named.discard(ANY)
    if pieces := [label for label in changed if label in named and label != EMPTY]:
        raise InputError(
            f"a free move may not move {quote(pieces[0])}, which the goal names; write '?' for it"
            f" in the goal, or {remedy}"
        )
    if EMPTY in changed and EMPTY in named:
        raise InputError(
            "a free move may not fill or empty a square while the goal names empty squares; write"
            f" '?' for them in the goal, or {remedy}"
        )
