"""Drawn moves stated square by square, apart from the placements and rewrites that searches read.

Replaying a solution relies on this alone, so it turns and lays the pictures by its own means.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from leaper.model.barriers import divides
from leaper.model.board import Board, shape
from leaper.model.drawn import Drawing, Permutation, is_free
from leaper.model.legality import after_move, objection
from leaper.model.pieces import STILL
from leaper.model.puzzle import Puzzle
from leaper.model.result import Move, NamedMove
from leaper.model.rules import has_own_moves, piece_of
from leaper.notation.cells import ANY, EMPTY, HOLE, Position
from leaper.notation.squares import Square


class Step(NamedTuple):
    """A legal move, and the position that it leads to."""

    move: Move | NamedMove
    position: Position

    @property
    def name(self) -> str | None:
        """The move's name, or `None` for a piece's own move."""
        return self.move["name"] if "name" in self.move else None  # noqa: SIM401 (for mypy)


class _Spot(NamedTuple):
    """A square of a turned picture, by its offset from the square on which the picture is hung."""

    dx: int
    dy: int
    before: str
    after: str


def move_names(puzzle: Puzzle, *, free: bool) -> list[str | None]:
    """The free or the counted moves, in order. `None` stands for the pieces' own moves."""
    names = [None, *puzzle.moves] if has_own_moves(puzzle) else [*puzzle.moves]
    return [name for name in names if is_free(puzzle, name) == free]


def steps(puzzle: Puzzle, position: Position, name: str | None) -> Iterator[Step]:
    """Each way to make the move with this name or, for `None`, a piece's own move."""
    if name is None:
        yield from _own_steps(puzzle, position)
    elif isinstance(move := puzzle.moves[name], Permutation):
        yield _permuted(puzzle, position, name, move)
    else:
        yield from _drawn_steps(puzzle, position, name, move)


def free_walks(puzzle: Puzzle, position: Position) -> Iterator[tuple[Position, tuple[Step, ...]]]:
    """Each position that free moves reach, with the fewest that do. The nearest come first."""
    names = move_names(puzzle, free=True)
    reached = {position}
    frontier: deque[tuple[Position, tuple[Step, ...]]] = deque([(position, ())])
    while frontier:
        here, walk = frontier.popleft()
        yield here, walk
        for name in names:
            for step in steps(puzzle, here, name):
                if step.position not in reached:
                    reached.add(step.position)
                    frontier.append((step.position, (*walk, step)))


def _own_steps(puzzle: Puzzle, position: Position) -> Iterator[Step]:
    cells = list(puzzle.cells(position))
    pieces = [(square, label) for square, label in cells if label not in (EMPTY, HOLE)]
    movers = [(square, label) for square, label in pieces if piece_of(puzzle, label).name != STILL]
    targets = [square for square, cell in cells if cell == EMPTY]
    for (source, label), target in product(movers, targets):
        if not objection(puzzle, position, source, target):
            move: Move = {"piece": label, "from": source, "to": target}
            yield Step(move, after_move(puzzle, position, source, target))


def _permuted(puzzle: Puzzle, position: Position, name: str, permutation: Permutation) -> Step:
    cells = list(position)
    changed = []
    for square, target, source in _carried(permutation, puzzle.board):
        if position[source] != position[target]:
            cells[target] = position[source]
            changed.append(square)
    return Step({"name": name, "squares": changed}, tuple(cells))


@lru_cache(maxsize=256)
def _carried(permutation: Permutation, board: Board) -> list[tuple[Square, int, int]]:
    """Each square that gets another's contents, with its own index and that of the other."""
    sides = shape(board)
    floor = [i for i in range(sides.width * sides.height) if sides.square_at(i) in board]
    return [
        (sides.square_at(target), target, floor[source])
        for target, source in zip(floor, permutation.sources, strict=True)
        if target != floor[source]
    ]


def _drawn_steps(puzzle: Puzzle, position: Position, name: str, drawing: Drawing) -> Iterator[Step]:
    sides = shape(puzzle.board)
    hook, pictures = _hung(drawing)
    for x, y in [sides.square_at(i) for i, cell in enumerate(position) if cell == hook]:
        for picture in pictures:
            laid = {(x + spot.dx, y + spot.dy): spot for spot in picture}
            found = (position[sides.index_of(at)] if sides.holds(at) else HOLE for at in laid)
            if any(cell != spot.before for cell, spot in zip(found, picture, strict=True)):
                continue
            if divides(puzzle.barriers, [at for at, spot in laid.items() if spot.before != HOLE]):
                continue
            changed = [at for at, spot in laid.items() if spot.before != spot.after]
            if laid[changed[0]].before == EMPTY != laid[changed[-1]].before:
                changed.reverse()  # Pieces go from full squares to empty ones.
            cells = list(position)
            for square in changed:
                cells[sides.index_of(square)] = laid[square].after
            yield Step({"name": name, "squares": changed}, tuple(cells))


@lru_cache(maxsize=256)
def _hung(drawing: Drawing) -> tuple[str, list[list[_Spot]]]:
    """What the square holds on which the drawing is hung, and its spots in each orientation.

    That square has a piece if any has, since few squares of a board then need to be tried.
    """
    drawn = [
        _Spot(column, -row, old, new)
        for row, (olds, news) in enumerate(zip(drawing.before, drawing.after, strict=True))
        for column, (old, new) in enumerate(zip(olds, news, strict=True))
        if old != ANY
    ]
    hook = min(drawn, key=lambda spot: (spot.before == HOLE, spot.before == EMPTY))
    spots = [spot._replace(dx=spot.dx - hook.dx, dy=spot.dy - hook.dy) for spot in drawn]
    pictures = [spots]
    for across, up in product((1, -1), repeat=2) if drawing.turned else ():
        for picture in (
            [_Spot(across * dx, up * dy, old, new) for dx, dy, old, new in spots],
            [_Spot(across * dy, up * dx, old, new) for dx, dy, old, new in spots],
        ):
            if picture not in pictures:
                pictures.append(picture)
    return hook.before, pictures
