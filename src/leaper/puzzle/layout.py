"""A puzzle as data: its pieces, each label's rewrites and its goal."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache
from math import comb, prod

from leaper.model.blocks import is_upright
from leaper.model.board import shape
from leaper.model.pieces import Piece, parse_piece
from leaper.model.puzzle import Puzzle, altered
from leaper.model.rules import (
    PROMOTIONS,
    has_open_goal,
    has_promotions,
    labels_of,
    pawns_in,
    piece_of,
    side_of,
)
from leaper.notation.cells import EMPTY, HOLE, Position, shaped
from leaper.puzzle.goal import Goal, SeveralGoals, completed, emptied
from leaper.puzzle.graph import UNREACHABLE, MoveGraph, joined
from leaper.puzzle.pieces import Blocks, Cells, Pieces
from leaper.puzzle.rewrites import (
    Covers,
    Movement,
    Rewrite,
    RewriteTable,
    covers_of,
    possible_with,
    rewrite_table,
)

__all__ = ["Cells", "Layout", "layout_of"]

_ANY_PIECE = parse_piece("knight")  # For a board with no pieces.
_NO_PIECE = Piece("", ())


class Layout:
    """A puzzle's board, rules and goal, with squares numbered from the top left, skipping holes.

    The rules are `move_tables[label]` (the rewrites of `movements[label]`), `turns`, `plays`, and
    `no_attack` between `sides[label]`. Both switches are off where they would make no difference.

    It is `ranked` if it has no `blocks` and `promotes` no pawns. Its positions are then exactly the
    arrangements of a fixed set of labels, which a `Ranking` numbers and a complete table of
    distances covers. Otherwise a table of distances covers only what one start can reach.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.shape, self.piece = shape(puzzle.board), puzzle.piece
        self.squares = tuple([square for square, cell in puzzle.cells(puzzle.goal) if cell != HOLE])
        self.number = {square: i for i, square in enumerate(self.squares)}
        self.blocks, self.promotes = puzzle.blocks, has_promotions(puzzle)
        self.pieces, self.goal = _pieces_and_goal(puzzle, self.promotes)
        self.ranked = self.pieces.ranked
        labels = self.pieces.labels
        self.turns = tuple(self.pieces.codes[label] for label in puzzle.turns or ())
        movements = [self._movement(puzzle, k) for k, label in enumerate(labels) if label != EMPTY]
        movements = movements or [Movement(_ANY_PIECE, self.pieces.outlines[0])]
        self.movements = [movements[0], *movements][-len(labels) :]  # No piece is labelled 0.
        self.kinds = [movement.piece for movement in self.movements]
        names = [side_of(puzzle, label) if label != EMPTY else None for label in labels]
        self.sides = [names.index(name) for name in names]
        self.no_attack = puzzle.no_attack and len(set(self.sides[1:])) > 1
        self.plays = puzzle.metric == "plays" and (self.pieces.empties > 1 or not self.ranked)
        self.is_rankable = self.ranked
        self.conserves_pieces = not self.promotes
        self.moves_one_piece = True
        self.counts = self.pieces.copies
        self.gaps: int | None = self.pieces.empties
        self.is_frozen = not self.gaps
        self.forbids_positions = self.no_attack

    @property
    def is_pebble_motion(self) -> bool:
        """Whether every piece steps along the one `graph`, both ways, onto any empty square."""
        return self.leaping

    @cached_property
    def attacks(self) -> list[RewriteTable]:
        """Each label's rewrites, however many empty squares they need. `no_attack` reads these."""
        return [rewrite_table(self.squares, movement) for movement in self.movements]

    @cached_property
    def move_tables(self) -> list[RewriteTable]:
        """Each label's rewrites that the empty squares allow. Equal movements share one table."""
        return [possible_with(table, self.pieces.empties) for table in self.attacks]

    @cached_property
    def backward_move_tables(self) -> list[RewriteTable]:
        """Each label's rewrites that take back a move."""
        tables = [table.backward for table in self.move_tables]
        for pawn, movement in enumerate(self.movements):
            for label in movement.promotions if pawn else ():
                rows = [*tables[label]]
                for leaves, fills, between, becomes in self.move_tables[pawn].rewrites():
                    if becomes == label:
                        rows[fills[0]] = (*rows[fills[0]], Rewrite(fills, leaves, between, pawn))
                tables[label] = RewriteTable(rows)
        return tables

    @cached_property
    def covers(self) -> list[Covers]:
        """For each label and first square, all the squares that its piece covers."""
        return [covers_of(self.squares, outline) for outline in self.pieces.outlines]

    @cached_property
    def leaping(self) -> bool:
        """Whether the rules come to single squares that all leap along `graph`, both ways.

        That leaves out blocks, pawns, plays, `no_attack`, one-way links, moves that something can
        block, and labels that move differently. It allows `turns`, and any goal.
        """
        if self.plays or self.no_attack or not self.ranked:
            return False
        first = self.move_tables[0]
        alike = all(table.rows == first.rows for table in {*self.move_tables, first.backward})
        return alike and first.most_empty <= 1

    @cached_property
    def simple(self) -> bool:
        """Whether it is `leaping` and has one goal with no `?`, as sliding tiles and knights do.

        Pattern databases and the fastest kernels serve only such a layout.
        """
        return self.leaping and not self.goal.open

    @cached_property
    def graph(self) -> MoveGraph:
        """Joins two squares if any piece can move between them, one way or the other."""
        return joined(
            len(self.squares), (r for table in {*self.move_tables} for r in table.rewrites())
        )

    @cached_property
    def graphs(self) -> list[MoveGraph]:
        """Each label's moves when it is alone on the board, with costs in the puzzle's metric."""
        if self.leaping:
            return [self.graph] * len(self.move_tables)
        graphs = {
            table: MoveGraph([{rewrite.target for rewrite in row} for row in table], self.plays)
            for table in {*self.move_tables}
        }
        return [graphs[table] for table in self.move_tables]

    def distances_to(self, goal: Goal) -> list[list[int]]:
        """For each label and square, a lone piece's least cost to a place where it may end."""
        pieces, tables = self.pieces, self.backward_move_tables
        moving = range(1, pieces.body or len(tables))
        costs = [[UNREACHABLE * (k in moving)] * len(self.squares) for k in range(len(tables))]
        frontier = [(label, square) for label in moving for square in goal.ends(label)]
        for label, square in frontier:
            costs[label][square] = 0
        for label, square in frontier:
            cost = 1 if self.plays else costs[label][square] + 1
            for _, fills, _, becomes in tables[label][square]:
                if costs[becomes or label][fills[0]] == UNREACHABLE:
                    costs[becomes or label][fills[0]] = cost
                    frontier.append((becomes or label, fills[0]))
        return costs

    def target_costs(self, label: int, goal: Goal) -> list[list[int]]:
        """For each of the label's targets, a lone piece's cost to get there from each square.

        Then for each of its pieces that the goal does not name, the cost to any open square.
        """
        apart = self.graphs[label].apart
        named = [[row[target] for row in apart] for target in goal.targets[label]]
        if not (spare := goal.spare.count(label)):
            return named
        return named + [[min(row[square] for square in goal.open) for row in apart]] * spare

    def reversed_to(self, start: Position) -> "Layout":
        """The layout with every move taken back and `start` as its goal, for a heuristic."""
        back = copy(self)
        back.goal = Goal(start, start, self.pieces)
        if not self.leaping:
            back.move_tables, back.backward_move_tables = (
                self.backward_move_tables,
                self.move_tables,
            )
            vars(back).pop("graphs", None)
        back.simple = self.simple
        return back

    def encode(self, position: Position) -> Cells:
        """The cells of a position."""
        return self.pieces.encode(position)

    def decode(self, cells: Sequence[int]) -> Position:
        """The position, holes included, that the cells stand for.

        Alike blocks get their labels in the order of `pieces.names`.
        """
        pieces, written = self.pieces, self.goal.position
        labels = self._blocks(cells) if self.blocks else map(pieces.labels.__getitem__, cells)
        if len(cells) == len(written):
            return shaped(labels, self.shape.width)
        rest = iter(labels)
        return shaped([HOLE if cell == HOLE else next(rest) for cell in written], self.shape.width)

    @property
    def phases(self) -> int:
        """How many values whose turn it is can take."""
        return len(self.turns) or 1

    @cached_property
    def size(self) -> int:
        """How many states there are, reachable or not. Unless it is `ranked`, there are fewer."""
        pieces, count = self.pieces, self.pieces.arrangements
        if pieces.body:
            room = (sum(map(bool, covers)) for covers in self.covers[1 : pieces.body])
            count = min(count, prod(map(comb, room, pieces.copies[1:])))
        for movement, copies in zip(self.movements[1:], pieces.copies[1:], strict=True):
            count *= (1 + len(movement.promotions)) ** copies
        return count * self.phases

    @property
    def key(self) -> object:
        """All that decides a position's cost, as plain data. Stored tables are found by it."""
        usual = self.graph.links, self.goal.cells, self.turns
        if self.simple:
            return usual
        tables = dict(zip(self.movements, self.move_tables, strict=True))
        arcs = [[[(r.target, r.between) for r in row] for row in t] for t in tables.values()]
        moves = arcs, [[*tables].index(movement) for movement in self.movements]
        key: tuple[object, ...]
        key = *usual, self.goal.open, moves, self.plays, self.no_attack and self.sides
        if len(self.goal.options) > 1:
            key += ([(goal.cells, goal.open) for goal in self.goal.options],)
        if not self.ranked or (self.no_attack and self.attacks != self.move_tables):
            key += (self.pieces.copies, [list(map(tuple, t.rewrites())) for t in self.attacks])
        return key

    def parity(self, cells: Cells) -> int | None:
        """The length of every solution modulo 2, where the move graph and the goal fix it."""
        if self.plays or self.goal.open or self.pieces.body or None in self.graph.colours:
            return None
        pairs = zip(self.graph.colours, cells, self.goal.cells, strict=True)
        return sum(bool(now) != bool(then) for colour, now, then in pairs if colour) % 2

    def _movement(self, puzzle: Puzzle, code: int) -> Movement:
        label, outline = self.pieces.labels[code], self.pieces.outlines[code]
        piece = _NO_PIECE if code and code == self.pieces.body else piece_of(puzzle, label)
        if not piece.pawn:
            return Movement(piece, outline, puzzle.links if piece.link else ())
        promotions = tuple(self.pieces.codes[new] for new in PROMOTIONS[label])
        last_row = self.shape.height - 1 if piece.pawn > 0 else 0
        return Movement(piece, outline, (), promotions, last_row)

    def _blocks(self, cells: Sequence[int]) -> list[str]:
        labels, pieces = [EMPTY] * len(cells), self.pieces
        firsts: list[list[int]] = [[] for _ in pieces.names]
        for square, code in enumerate(cells):
            firsts[code].append(square)
        for code in range(1, pieces.body or len(firsts)):
            if is_upright(pieces.outlines[code]):
                firsts[code].sort(key=lambda square: self.squares[square][0])
            for label, first in zip(pieces.names[code], firsts[code], strict=True):
                for square in self.covers[code][first] or ():
                    labels[square] = label
        return labels


def layout_of(puzzle: Puzzle) -> Layout:
    """The layout. It is one object for all puzzles that differ only in where pieces start, unless
    they are blocks, whose shapes and labels come from the start.
    """
    if puzzle.blocks:
        return _shared(puzzle)
    by_start = has_open_goal(puzzle) or has_promotions(puzzle)
    return _shared(altered(puzzle, start=tuple(sorted(puzzle.start)) if by_start else puzzle.goal))


@lru_cache(maxsize=64)
def _shared(puzzle: Puzzle) -> Layout:
    return Layout(puzzle)


def _pieces_and_goal(puzzle: Puzzle, promotes: bool) -> tuple[Pieces, Goal]:
    goals = examples = puzzle.goals
    if has_open_goal(puzzle):
        ranked = not (puzzle.blocks or promotes)
        examples = tuple(completed(g, puzzle.start) if ranked else emptied(g) for g in goals)
    pieces: Pieces
    pawns: list[str] = []
    if puzzle.blocks:
        pieces = Blocks(puzzle)
    elif promotes:
        pieces = Pieces(puzzle.start, labels_of(puzzle))
        pawns = pawns_in(puzzle, pieces.labels)
    else:
        pieces = Pieces(examples[0])
    options = [Goal(*pair, pieces, pawns) for pair in zip(goals, examples, strict=True)]
    return pieces, options[0] if len(options) == 1 else SeveralGoals(options, pieces, pawns)
