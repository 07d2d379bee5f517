"""A puzzle as data: its pieces, each label's moves and its goal. None depends on the start."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from leaper.model.board import shape
from leaper.model.pieces import parse_piece
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.rules import has_open_goal, piece_of, side_of
from leaper.notation.cells import EMPTY, HOLE, Position, shaped
from leaper.spaces.puzzle.arcs import MoveTable, joined, move_table, reversed_table
from leaper.spaces.puzzle.goal import Cells, Goal, Pieces, completed
from leaper.spaces.puzzle.graph import MoveGraph

__all__ = ["Cells", "Layout", "layout_of"]

_ANY_PIECE = parse_piece("knight")  # For a board with no pieces.


class Layout:
    """Squares are numbered from the top left, skipping holes.

    The rules are `tables[label]` (the moves of `kinds[label]`), `turns`, `plays`, and `no_attack`
    between `sides[label]`. Both switches are off where they would make no difference. `leaping`
    says that all labels leap along `graph` both ways, and that nothing but `turns` forbids a leap
    to an empty square. `simple` adds that the goal is one position.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.shape = shape(puzzle.board)
        self.piece = puzzle.piece
        self.squares = [square for square, cell in puzzle.cells(puzzle.goal) if cell != HOLE]
        self.number = {square: i for i, square in enumerate(self.squares)}
        example = completed(puzzle.goal, puzzle.start) if has_open_goal(puzzle) else puzzle.goal
        self.pieces = Pieces(example)
        self.goal = Goal(puzzle.goal, example, self.pieces)
        self.turns = tuple(self.pieces.codes[label] for label in puzzle.turns or ())
        labels = self.pieces.labels
        movers = [piece_of(puzzle, label) for label in labels if label != EMPTY] or [_ANY_PIECE]
        self.kinds = [movers[0], *movers][-len(labels) :]  # No piece is labelled 0.
        self._tables = {kind: move_table(kind, self.number) for kind in set(movers)}
        self.tables = [self._tables[kind] for kind in self.kinds]
        names = [side_of(puzzle, label) if label != EMPTY else None for label in labels]
        self.sides = [names.index(name) for name in names]
        self.no_attack = puzzle.no_attack and len(set(self.sides[1:])) > 1
        self.plays = puzzle.metric == "plays" and self.pieces.empties > 1
        self.leaping = not (self.plays or self.no_attack) and _all_leap_alike(
            [*self._tables.values()]
        )
        self.simple = self.leaping and not self.goal.open

    @cached_property
    def backward_tables(self) -> list[MoveTable]:
        """Each label's moves, taken back."""
        back = {kind: reversed_table(table) for kind, table in self._tables.items()}
        return [back[kind] for kind in self.kinds]

    @cached_property
    def graph(self) -> MoveGraph:
        """Joins two squares if any piece can move between them, one way or the other."""
        return MoveGraph(joined(self._tables.values()))

    @cached_property
    def graphs(self) -> list[MoveGraph]:
        """Each label's moves when it is alone on the board, with costs in the puzzle's metric."""
        if self.leaping:
            return [self.graph] * len(self.kinds)
        graphs = {
            kind: MoveGraph([[arc.target for arc in arcs] for arcs in table], self.plays)
            for kind, table in self._tables.items()
        }
        return [graphs[kind] for kind in self.kinds]

    def target_costs(self, label: int) -> list[list[int]]:
        """For each of the label's targets, a lone piece's cost to get there from each square.

        Then for each of its pieces that the goal does not name, the cost to any open square.
        """
        apart, goal = self.graphs[label].apart, self.goal
        named = [[row[target] for row in apart] for target in goal.targets[label]]
        if not (spare := goal.spare.count(label)):
            return named
        return named + [[min(row[square] for square in goal.open) for row in apart]] * spare

    def encode(self, position: Position) -> Cells:
        """The cells of a position."""
        return self.pieces.encode(position)

    def decode(self, cells: Sequence[int]) -> Position:
        """The position, holes included, that the cells stand for."""
        labels, written = map(self.pieces.labels.__getitem__, cells), self.goal.position
        if len(cells) == len(written):
            return shaped(labels, self.shape.width)
        return shaped(
            [HOLE if cell == HOLE else next(labels) for cell in written], self.shape.width
        )

    @property
    def phases(self) -> int:
        """How many values whose turn it is can take."""
        return len(self.turns) or 1

    @property
    def size(self) -> int:
        """How many states there are, reachable or not."""
        return self.pieces.arrangements * self.phases

    @property
    def key(self) -> object:
        """All that decides a position's cost, as plain data."""
        usual = self.graph.links, self.goal.cells, self.turns
        if self.simple:
            return usual
        kinds = list(dict.fromkeys(self.kinds))
        tables = [[list(map(tuple, arcs)) for arcs in self._tables[kind]] for kind in kinds]
        moves = tables, list(map(kinds.index, self.kinds))
        return *usual, self.goal.open, moves, self.plays, self.no_attack and self.sides

    def parity(self, cells: Cells) -> int | None:
        """The length of every solution modulo 2, where the move graph and the goal fix it."""
        if self.plays or self.goal.open or None in self.graph.colours:
            return None
        pairs = zip(self.graph.colours, cells, self.goal.cells, strict=True)
        return sum(bool(now) != bool(then) for colour, now, then in pairs if colour) % 2


def layout_of(puzzle: Puzzle) -> Layout:
    """The layout, which is one object for all puzzles that differ only in where pieces start."""
    pieces = tuple(sorted(puzzle.start)) if has_open_goal(puzzle) else puzzle.goal
    return _shared(with_start(puzzle, pieces))


@lru_cache(maxsize=64)
def _shared(puzzle: Puzzle) -> Layout:
    return Layout(puzzle)


def _all_leap_alike(tables: Sequence[MoveTable]) -> bool:
    blockable = any(arc.between for table in tables for arcs in table for arc in arcs)
    return not blockable and all(table == tables[0] for table in tables)
