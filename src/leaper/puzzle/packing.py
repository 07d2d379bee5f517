"""A puzzle's states as Python integers, which are quick to move in and to hash."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from leaper.notation.cells import Position
from leaper.puzzle.general import GeneralMoves
from leaper.puzzle.layout import Cells, Layout
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import Space


class Packing:
    """From the low end: a bit for each empty square, whose turn it is, then each square's label.

    A move is one exclusive or. A leap flips two squares' empty bits and, since an empty square's
    label is 0, flips the moving label into one field and out of the other. Where all pieces leap
    alike that is all there is to do, and otherwise the moves come from the rewrites.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.squares = size = len(layout.squares)
        self.empty_bits = (1 << size) - 1
        bits = max(1, (len(layout.pieces.labels) - 1).bit_length())
        self.label_bits = (1 << bits) - 1
        self._turn_bits = (1 << (layout.phases - 1).bit_length()) - 1
        self.shifts = [size + self._turn_bits.bit_length() + bits * i for i in range(size)]
        self._from_pieces = 2 * layout.pieces.empties > size  # Else from the empty squares.
        slides = layout.pieces.empties == 1 and not layout.turns and not self._from_pieces
        general = self._leaps if layout.leaping else self._rewritten
        self.moves: list[Callable[[int], Iterable[int]]] = [
            self._slides if slides and layout.leaping else partial(general, side)
            for side in (FORWARD, BACKWARD)
        ]

    @cached_property
    def goals(self) -> Sequence[int]:
        """The legal goal states, on every turn. None are given if they are too many to list."""
        return list(self.each_goal()) if self.layout.goal.is_listed else []

    def each_goal(self, check: Callable[[], None] = lambda: None) -> Iterator[int]:
        """The legal goal states, on every turn, however many. `check` may raise to end it."""
        for number, state in enumerate(map(self.pack, self.layout.goal.arrangements()), 1):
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
        return not self.layout.no_attack or self._general.is_peaceful(state)

    def pack(self, cells: Cells, turn: int = 0) -> int:
        """The state with these cells."""
        state = turn << self.squares
        for square, label in enumerate(cells):
            state |= (
                label << self.shifts[square]
                if label or not self.layout.pieces.empties
                else 1 << square
            )
        return state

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
        return Space(self.pack(start), self.goals, self.is_goal, self.moves, parity=parity)

    def _arc(self, source: int, target: int) -> tuple[int, int, int, int]:
        fields = 1 << self.shifts[source] | 1 << self.shifts[target]
        return 1 << source | 1 << target, 1 << target, self.shifts[source], fields

    def _slides(self, state: int) -> list[int]:
        """With one empty square and no turns, every arc into it is a move."""
        mask = self.label_bits
        return [
            state ^ ends ^ (state >> shift & mask) * fields
            for ends, _, shift, fields in self._arcs[state & self.empty_bits]
        ]

    def _leaps(self, side: int, state: int) -> Iterator[int]:
        empty, mask, mover = state & self.empty_bits, self.label_bits, 0
        if self.layout.turns:
            state, mover = self._hand_on(side, state)
        pivots = empty ^ self.empty_bits if self._from_pieces else empty
        while pivots:
            pivot = pivots & -pivots
            pivots ^= pivot
            for ends, target, shift, fields in self._arcs[pivot]:
                if empty & ends == target:
                    label = state >> shift & mask
                    if label == mover or not mover:
                        yield state ^ ends ^ label * fields

    def _rewritten(self, side: int, state: int) -> list[int]:
        state, mover = self._hand_on(side, state) if self.layout.turns else (state, 0)
        return self._general.moves(side, state, mover)

    def _hand_on(self, side: int, state: int) -> tuple[int, int]:
        """The state on the next turn or the last, and the label that moves between the two."""
        turns, turn = self.layout.turns, self.turn(state)
        other = (turn + (1 if side == FORWARD else -1)) % len(turns)
        return state ^ (turn ^ other) << self.squares, turns[turn if side == FORWARD else other]

    @cached_property
    def _arcs(self) -> dict[int, list[tuple[int, int, int, int]]]:
        """The leaps, by the bit of the square that they are found from."""
        return {
            1 << pivot: [
                self._arc(pivot, other) if self._from_pieces else self._arc(other, pivot)
                for other in links
            ]
            for pivot, links in enumerate(self.layout.graph.links)
        }

    @cached_property
    def _general(self) -> GeneralMoves:
        return GeneralMoves(self.layout, self.shifts, self.label_bits)


packing_of = lru_cache(maxsize=64)(Packing)
