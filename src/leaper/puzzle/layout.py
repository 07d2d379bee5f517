"""A puzzle as data: its pieces, its table of rewrites and its goal, and what follows from them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from copy import copy
from functools import cached_property, lru_cache
from math import comb, prod

from leaper.errors import InputError
from leaper.model.blocks import is_upright
from leaper.model.board import shape
from leaper.model.drawn import drawings
from leaper.model.puzzle import Puzzle, altered
from leaper.model.rules import has_open_goal, has_promotions, labels_of, side_of
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, shaped
from leaper.puzzle.facts import Facts
from leaper.puzzle.goal import Goal, SeveralGoals, completed
from leaper.puzzle.graph import UNREACHABLE, MoveGraph
from leaper.puzzle.movement import rewrites_of
from leaper.puzzle.pieces import Blocks, Cells, Covers, Pieces, covers_of
from leaper.puzzle.rewrites import OWN, RewriteTable

__all__ = ["Cells", "Layout", "layout_of"]

_MOST_LABELS = 255
"""A cell is a byte, and 0 is an empty square."""


class Layout:
    """A puzzle's board, rules and goal, with squares numbered from the top left, skipping holes.

    `stated` is the table of all the rules' rewrites, and `rewrites` has those for which there are
    enough empty squares. Three rules wrap its moves: `turns`, `plays`, and `forbids_positions`,
    which bans attacks between `sides[label]` along any stated rewrite. The last two are off where
    they would make no difference. A shared layout's `puzzle` has its start's cells in sorted order.

    `facts` is derived from the table alone. These also allow for the start and the goal:

        counts            how often the start has each label
        gaps              how many empty squares each position has; `None` if moves change that
        conserves_pieces  every position has the start's `counts`, and a goal asks for no more
        is_rankable       the positions are exactly the arrangements of those labels, which a
                          `Ranking` numbers and a complete table of distances covers
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.shape = shape(puzzle.board)
        self.piece = puzzle.piece
        self.blocks = puzzle.blocks
        self.squares = tuple([square for square, cell in puzzle.cells(puzzle.goal) if cell != HOLE])
        self.number = {square: i for i, square in enumerate(self.squares)}

        same_pieces = puzzle.blocks or _goals_have_the_starts_pieces(puzzle)
        self.pieces = pieces = Blocks(puzzle) if puzzle.blocks else _pieces(puzzle, same_pieces)
        self.counts = pieces.counts
        if drawings(puzzle) and len(labels_of(puzzle)) > _MOST_LABELS:
            raise InputError(f"moves: pictures allow at most {_MOST_LABELS} labels in all")

        self.stated = stated = rewrites_of(puzzle, self.squares, pieces)
        self.gaps = puzzle.start.count(EMPTY) if stated.keeps_gaps else None
        self.rewrites = stated if self.gaps is None else stated.possible_with(self.gaps)
        wanted = {pieces.codes.get(label, 0) for goal in puzzle.goals for label in goal}
        self.facts = Facts(self.rewrites, self.counts, wanted)
        self.conserves_pieces = same_pieces and self.facts.conserves_pieces
        self.is_rankable = self.conserves_pieces and not self.blocks

        goals = [Goal(goal, pieces, self.facts, self.is_rankable) for goal in puzzle.goals]
        self.goal = SeveralGoals(goals, self.facts, self.is_rankable) if goals[1:] else goals[0]

        self.turns = tuple(pieces.codes[label] for label in puzzle.turns or ())
        self.plays = puzzle.metric == "plays" and not (self.is_rankable and self.gaps in (0, 1))
        names = [side_of(puzzle, label) if label != EMPTY else None for label in pieces.labels]
        self.sides = [names.index(name) for name in names]
        self.forbids_positions = puzzle.no_attack and len(set(self.sides[1:])) > 1

    @property
    def is_frozen(self) -> bool:
        """Whether nothing can ever move, for want of an empty square."""
        return self.gaps == 0 and not self.rewrites.has_moves

    @property
    def is_reversible(self) -> bool:
        """Whether the next move can always undo the last."""
        return not self.turns and self.facts.is_reversible

    @property
    def is_explored_backwards(self) -> bool:
        """Whether a census and new levels take in every position that can reach the goal.

        Otherwise they keep to what the start leads to, which decides what the pieces are.
        """
        return self.is_rankable or bool(self.rewrites.names and self.goal.is_enumerable)

    @cached_property
    def is_pebble_motion(self) -> bool:
        """Whether the rules come to single squares that all step along `graph`, both ways.

        That leaves out blocks, pawns, plays, `no_attack`, one-way links, moves that something can
        block, and labels that move differently. It allows `turns`, and any goal.
        """
        wrapped = self.plays or self.forbids_positions
        return self.is_rankable and not wrapped and self.facts.is_pebble_motion

    @property
    def is_exact_pebble_motion(self) -> bool:
        """Whether it is pebble motion to one position, as patterns and most accelerators need."""
        return self.is_pebble_motion and self.goal.is_exact

    @cached_property
    def covers(self) -> list[Covers]:
        """For each label and first square, all the squares that its piece covers."""
        return [covers_of(self.squares, outline) for outline in self.pieces.outlines]

    @property
    def graph(self) -> MoveGraph:
        """Joins two squares if any piece can move between them, one way or the other."""
        return self.facts.graph

    @cached_property
    def graphs(self) -> list[MoveGraph]:
        """Each label's moves if nothing is in its way, with costs in the puzzle's metric."""
        if self.is_pebble_motion:
            return [self.graph] * len(self.counts)
        graphs = {
            arcs: MoveGraph([{target for _, target in row} for row in arcs], self.plays)
            for arcs in {*self.facts.arcs}
        }
        return [graphs[arcs] for arcs in self.facts.arcs]

    def role_of(self, label: str) -> Hashable:
        """A value that is equal for two labels only if no rule tells them apart."""
        code = self.pieces.codes[label]
        if code in self.facts.named or code in self.turns:
            return code
        return self.rewrites.sections[code], self.forbids_positions and self.sides[code]

    def distances_to(self, goal: Goal) -> list[list[int]]:
        """For each label and square, a lone piece's least cost to a place where it may end.

        It is 0 for a label whose pieces may vanish.
        """
        arcs = (self.facts if self.is_pebble_motion else self.facts.backward).arcs
        lasting = [label for label in self.pieces.movable if label not in self.facts.transient]
        costs = [[UNREACHABLE * (k in lasting)] * len(self.squares) for k in range(len(arcs))]
        frontier = [(label, square) for label in lasting for square in goal.ends(label)]
        for label, square in frontier:
            costs[label][square] = 0
        for label, square in frontier:
            cost = 1 if self.plays else costs[label][square] + 1
            for was, source in arcs[label][square]:
                was = label if was == OWN else was
                if costs[was][source] == UNREACHABLE:
                    costs[was][source] = cost
                    frontier.append((was, source))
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
        vars(back).pop("key", None)
        back.goal = Goal(start, self.pieces, self.facts, self.is_rankable)
        # A kernel takes the heuristics of both directions, so both must come in the same form.
        back.goal.is_exact = self.goal.is_exact
        if not self.is_pebble_motion:
            back.rewrites, back.facts = self.rewrites.backward, self.facts.backward
            vars(back).pop("graphs", None)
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
        """How many states there are, reachable or not. Unless it `is_rankable`, there are fewer."""
        pieces, count = self.pieces, self.pieces.arrangements
        if self.facts.transient:
            count = len(self.counts) ** len(self.squares)
        elif pieces.body:
            room = (sum(map(bool, covers)) for covers in self.covers[1 : pieces.body])
            count = min(count, prod(map(comb, room, self.counts[1:])))
        for kin in self.facts.kin:
            count *= len(kin) ** sum(self.counts[k] for k in kin if self.facts.becomes[k])
        return count * self.phases

    @cached_property
    def key(self) -> object:
        """All that decides a position's cost, as plain data. Stored tables are found by it."""
        if self.is_exact_pebble_motion:
            return self.graph.links, self.goal.cells, self.turns
        goals = [(goal.cells, goal.open) for goal in self.goal.options]
        attacks = self.forbids_positions and (_as_data(self.stated), self.sides)
        return _as_data(self.rewrites), goals, self.counts, self.turns, self.plays, attacks

    def parity(self, cells: Cells) -> int | None:
        """The length of every solution modulo 2, where the move graph and the goal fix it."""
        one_step = self.facts.moves_one_piece and not self.plays and not self.pieces.body
        if not one_step or self.goal.open or None in self.graph.colours:
            return None
        pairs = zip(self.graph.colours, cells, self.goal.cells, strict=True)
        return sum(bool(now) != bool(then) for colour, now, then in pairs if colour) % 2

    def _blocks(self, cells: Sequence[int]) -> list[str]:
        labels = [EMPTY] * len(cells)
        pieces = self.pieces
        firsts: list[list[int]] = [[] for _ in pieces.names]
        for square, code in enumerate(cells):
            firsts[code].append(square)
        for code in pieces.movable:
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
    common = puzzle if puzzle.blocks else altered(puzzle, start=tuple(sorted(puzzle.start)))
    return _shared(common, tuple(puzzle.moves))


@lru_cache(maxsize=64)
def _shared(puzzle: Puzzle, order_of_moves: tuple[str, ...]) -> Layout:
    """Equal puzzles may list their moves in different orders, which their layouts keep."""
    return Layout(puzzle)


def _goals_have_the_starts_pieces(puzzle: Puzzle) -> bool:
    """Whether each goal can be made by rearranging the start, and no pawns say otherwise."""
    start = Counter(puzzle.start)
    lacking = {label for goal in puzzle.goals for label in Counter(goal) - start}
    return lacking <= {ANY} and not has_promotions(puzzle)


def _pieces(puzzle: Puzzle, same_pieces: bool) -> Pieces:
    """The labels, numbered by the first goal if it has the `same_pieces`, and else by the start.

    Saved layers hold these numbers, so the order must stay as it is.
    """
    if not same_pieces:
        return Pieces(puzzle.start, labels_of(puzzle))
    goal = completed(puzzle.goal, Counter(puzzle.start)) if has_open_goal(puzzle) else puzzle.goal
    return Pieces(goal, labels_of(puzzle))


def _as_data(table: RewriteTable) -> object:
    distinct = list(dict.fromkeys(table.sections))
    rewrites = [[tuple(rewrite[:4]) for rewrite in section] for section in distinct]
    data: list[object] = [rewrites, [distinct.index(section) for section in table.sections]]
    data += [each.sources for each in table.permutations]
    data += [_as_data(table.free_moves)] if table.has_free_moves else []
    return tuple(data)
