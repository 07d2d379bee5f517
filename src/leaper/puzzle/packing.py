"""A puzzle in the plain tier: its states as Python integers, and its rewrites packed to match."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from leaper.notation.cells import EMPTY, Position
from leaper.puzzle import pebbles
from leaper.puzzle.attacks import Attacks
from leaper.puzzle.drawn import DrawnMoves
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.rewrites import BODY, OWN, RewriteTable
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import Space

Piece = tuple[int, int]
"""A square and the label on it."""


class PackedRewrite(NamedTuple):
    """It applies if `state & mask == value`, and leads to `state ^ change`.

    The piece that it is filed under has then become `piece`.
    """

    mask: int
    value: int
    change: int
    piece: Piece


class Packing:
    """A layout's states as integers, which are quick to move in and to hash.

    From the low end: a bit for each empty square, whose turn it is, then each square's label.
    `moves[side](state)` gives the states after one move or, backwards, before one. Free moves are
    no steps of a search: `drawn` folds them into the counted ones.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.squares = size = len(layout.squares)
        self.empty_bits = (1 << size) - 1
        bits = max(1, (len(layout.pieces.labels) - 1).bit_length())
        self.label_bits = (1 << bits) - 1
        self._turn_bits = (1 << (layout.phases - 1).bit_length()) - 1
        self.shifts = [size + self._turn_bits.bit_length() + bits * i for i in range(size)]
        self._has_empty_label = layout.pieces.labels[0] == EMPTY

    @property
    def moves(self) -> list[Callable[[int], Iterable[int]]]:
        """For each side, the function that gives a state's neighbours."""
        if self.layout.rewrites.names:
            return self.listed_moves
        return self._pebbles.moves if pebbles.is_chosen(self.layout) else self.listed_moves

    @property
    def listed_moves(self) -> list[Callable[[int], Iterable[int]]]:
        """The same as `moves`, in the order of the table of rewrites and with no accelerator."""
        return self.drawn.moves if self.layout.rewrites.names else self._table_moves

    @cached_property
    def drawn(self) -> DrawnMoves:
        """The moves of a puzzle that has drawn ones."""
        return DrawnMoves(self)

    @cached_property
    def goals(self) -> Sequence[int]:
        """The legal goal states, on every turn. None are given if they are too many to list."""
        return list(self.each_goal()) if self.layout.goal.is_listed else []

    def each_goal(self, check: Callable[[], None] = lambda: None) -> Iterator[int]:
        """The legal goal states, on every turn, however many. `check` may raise to end it."""
        states: Iterable[int] = map(self.pack, self.layout.goal.arrangements())
        if self.layout.facts.joins_positions:
            states = self.drawn.distinct(states)
        for number, state in enumerate(states, 1):
            if not number % 1024:
                check()
            if self.is_legal(state):
                yield from (state | turn << self.squares for turn in range(self.layout.phases))

    @cached_property
    def is_goal(self) -> Callable[[int], bool]:
        """The test for a goal, among legal states."""
        goal = self.layout.goal
        if not any(option.open for option in goal.options):
            return frozenset(self.goals).__contains__
        tests = []
        for option in goal.options:
            named = sum(self.label_bits << self.shifts[square] for square in option.named)
            tests.append((named, self.pack(option.cells) & named))
        if len(tests) > 1:
            return lambda state: any(state & mask == value for mask, value in tests)
        mask, value = tests[0]
        return lambda state: state & mask == value

    def is_legal(self, state: int) -> bool:
        """Whether the state keeps `no_attack`. Moves lead only to states that do."""
        return not self._attacks or self._attacks.is_peaceful(self._pieces(state))

    def pack(self, cells: Cells, turn: int = 0) -> int:
        """The state with these cells."""
        state = turn << self.squares
        for square, label in enumerate(cells):
            state |= label << self.shifts[square] if label else self._has_empty_label << square
        return state

    def state_of(self, cells: Cells, turn: int = 0) -> int:
        """The state that stands for these cells in searches and tables.

        It is another position if free moves lead there and back, and it is the least of those.
        """
        state = self.pack(cells, turn)
        return min(self.drawn.within_reach(state)) if self.layout.facts.joins_positions else state

    def cells(self, state: int) -> Cells:
        """The state's cells."""
        mask = self.label_bits
        return bytes([state >> shift & mask for shift in self.shifts])

    def turn(self, state: int) -> int:
        """The place in the rotation of the label that moves next."""
        return state >> self.squares & self._turn_bits

    def position(self, state: int) -> Position:
        """The state as users see it."""
        return self.layout.decode(self.cells(state))

    def space(self, start: Cells) -> Space:
        """The search from `start` to the goal."""
        parity = self.layout.parity(start)
        return Space(self.state_of(start), self.goals, self.is_goal, self.moves, parity=parity)

    def hand_on(self, side: int, state: int) -> tuple[int, int]:
        """The state on the next turn or the last, and the label that moves between the two."""
        turns = self.layout.turns
        turn = self.turn(state)
        other = (turn + (1 if side == FORWARD else -1)) % len(turns)
        return state ^ (turn ^ other) << self.squares, turns[turn if side == FORWARD else other]

    @cached_property
    def _pebbles(self) -> pebbles.PlainPebbles:
        return pebbles.PlainPebbles(self)

    @cached_property
    def _table_moves(self) -> list[Callable[[int], Iterable[int]]]:
        tables = self.layout.rewrites, self.layout.rewrites.backward
        # Only a rewrite that brings a piece from nowhere is filed under an empty square.
        return [
            partial(self._moves, side, cache(partial(self.row, table)), any(table.sections[0].rows))
            for side, table in zip((FORWARD, BACKWARD), tables, strict=True)
        ]

    def _moves(
        self, side: int, row: Callable[[Piece], list[PackedRewrite]], from_empty: bool, state: int
    ) -> list[int]:
        """The states after one move or play, found piece by piece."""
        layout, attacks = self.layout, self._attacks
        pieces = list(enumerate(self.cells(state))) if from_empty else self._pieces(state)
        if not (layout.turns or layout.plays or attacks):
            return [
                state ^ change
                for piece in pieces
                for mask, value, change, _ in row(piece)
                if state & mask == value
            ]
        state, mover = self.hand_on(side, state) if layout.turns else (state, 0)
        # Backwards, the label whose turn it was may be one that the move replaced.
        check_after = mover and side == BACKWARD and self._relabels
        found = []
        for source, label in pieces:
            if label == mover or not mover or check_after:
                safe = attacks.safe(pieces, source, label) if attacks else -1
                ends = self._ends(row, state, (source, label), safe)
                found += [end for end, (_, was) in ends if not check_after or was == mover]
        return found

    def _ends(
        self, row: Callable[[Piece], list[PackedRewrite]], state: int, piece: Piece, safe: int
    ) -> list[tuple[int, Piece]]:
        """Each state that the piece can bring about by stopping on `safe` squares, with the piece
        as it then is. For plays this is a breadth-first search.
        """
        frontier = [(state, piece)]
        reached = {state}
        for here, moving in frontier if self.layout.plays else [(state, piece)]:
            for mask, value, change, moved in row(moving):
                if here & mask == value and safe >> moved[0] & 1 and here ^ change not in reached:
                    reached.add(here ^ change)
                    frontier.append((here ^ change, moved))
        return frontier[1:]

    def _pieces(self, state: int) -> list[Piece]:
        mask = self.label_bits
        fields = enumerate(self.shifts)
        return [(square, label) for square, shift in fields if (label := state >> shift & mask)]

    def row(self, table: RewriteTable, piece: Piece) -> list[PackedRewrite]:
        """The packed rewrites that are filed under a piece."""
        source, label = piece
        section = table.sections[label]
        meanings = {OWN: label, BODY: self.layout.pieces.body}

        def bits(square: int, held: int) -> int:
            return meanings.get(held, held) << self.shifts[square] if held else 1 << square

        packed = []
        for rewrite, step in zip(section.rows[source], section.steps[source], strict=True):
            mask = sum(1 << square for square in rewrite.occupied)
            value = change = 0
            for square, before, after in zip(*rewrite[:3], strict=True):
                change |= bits(square, before) ^ bits(square, after)
                if square != source and before != BODY:  # The piece itself is known to be there.
                    mask |= bits(square, before and self.label_bits)
                    value |= bits(square, before)
            moved = step.target, meanings.get(step.becomes, step.becomes)
            packed.append(PackedRewrite(mask, value, change, moved))
        return packed

    @cached_property
    def _relabels(self) -> bool:
        return any(section.strays for section in self.layout.rewrites.sections)

    @cached_property
    def _attacks(self) -> Attacks | None:
        layout = self.layout
        return Attacks(layout.stated, layout.sides) if layout.forbids_positions else None


packing_of = lru_cache(maxsize=64)(Packing)
