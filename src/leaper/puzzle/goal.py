"""Where a puzzle's pieces must end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from leaper.notation.cells import ANY, EMPTY, HOLE, Position
from leaper.puzzle.facts import Facts
from leaper.puzzle.pieces import Cells, Pieces, count_permutations

MAX_LISTED_GOALS = 10_000
"""Past this many positions that fit the goal, nothing searches back from a list of them."""


class Goal:
    """One goal. `position` is as the user wrote it, and `cells` has what each `named` square needs.

    `targets` has the squares that name each label. The `spare` pieces and empty squares may end
    on the `open` squares in any order, which makes `count` goal positions. If the puzzle is not
    `rankable` that does not hold: then `is_enumerable` is false, and `count` is an estimate.
    It `is_exact` if just one position fits it.
    """

    def __init__(self, position: Position, pieces: Pieces, facts: Facts, rankable: bool) -> None:
        self.position = position
        written = () if ANY in pieces.codes else (cell for cell in position if cell != HOLE)
        unnamed = [square for square, cell in enumerate(written) if cell == ANY]
        if unnamed:
            at_start = Counter(dict(zip(pieces.labels, pieces.counts, strict=True)))
            position = completed(position, at_start) if rankable else _emptied(position)
        self.cells = pieces.encode(position)
        self._divide(unnamed, facts, rankable)

    @property
    def options(self) -> "Sequence[Goal]":
        """The goals of which a solution must meet any one."""
        return (self,)

    @cached_property
    def count(self) -> int:
        """How many positions fit, or at most fit."""
        return count_permutations(Counter(self.spare).values())

    @property
    def is_listed(self) -> bool:
        """Whether few enough positions fit it for a search to start from them all."""
        return self.is_enumerable and self.count <= MAX_LISTED_GOALS

    def ends(self, label: int) -> list[int]:
        """The squares on which a piece with this label may end."""
        return self.targets[label] + (self.open if label in self._may_be_spare else [])

    def fits(self, cells: Cells) -> bool:
        """Whether every named square holds what it should."""
        return all(cells[square] == self.cells[square] for square in self.named)

    def filled(self, spare: Iterable[int]) -> Cells:
        """The goal position that has the `spare` labels on the open squares in this order."""
        cells = bytearray(self.cells)
        for square, label in zip(self.open, spare, strict=True):
            cells[square] = label
        return bytes(cells)

    def arrangements(self) -> Iterator[Cells]:
        """Every position that fits, legal or not."""
        assert self.is_enumerable
        return _place(bytearray(self.cells), self.open, sorted(Counter(self.spare).items()))

    def _divide(self, unnamed: list[int], facts: Facts, rankable: bool) -> None:
        """Sort the squares into named and open. Where only one label can be, it is named."""
        self.spare = [self.cells[square] for square in unnamed]
        if rankable:
            has_choice = len(set(self.spare)) > 1
        else:
            left = Counter(dict(enumerate(facts.counts))) + Counter(self.spare)
            self.spare = sorted((left - Counter(self.cells)).elements())
            has_choice = any(self.spare) or bool(facts.transient)
        if not (unnamed and has_choice):
            unnamed, self.spare = [], []
        self.open = unnamed
        self.is_exact = not unnamed
        self.is_enumerable = rankable or self.is_exact
        self.named = sorted({*range(len(self.cells))} - {*unnamed})
        self.targets: list[list[int]] = [[] for _ in facts.counts]
        for square in self.named:
            self.targets[self.cells[square]].append(square)
        self._may_be_spare = {*self.spare, *facts.transient}
        for kin in facts.kin:
            if len(kin) > 1 and facts.transient.isdisjoint(kin):
                self._allow_for_changes(kin, facts)

    def _allow_for_changes(self, kin: Sequence[int], facts: Facts) -> None:
        """Settle which may be spare, of some labels that moves turn into one another.

        If only one of them changes, as a pawn does, the goal may need all its pieces to do so.
        """
        changing = [label for label in kin if facts.becomes[label]]
        if len(changing) == 1:
            pawn = changing[0]
            counts = facts.counts
            needed = sum(max(0, len(self.targets[k]) - counts[k]) for k in facts.becomes[pawn])
            if counts[pawn] <= len(self.targets[pawn]) + needed:
                self._may_be_spare.discard(pawn)
                return
        self._may_be_spare.update(kin)


class SeveralGoals(Goal):
    """Goals of which any one will do.

    `named` has only the squares on which they all agree, so whatever follows from `named`, `open`,
    `targets` and `spare` holds for each of them.
    """

    def __init__(self, options: Sequence[Goal], facts: Facts, rankable: bool) -> None:
        self._options = options
        self.position, self.cells = options[0].position, options[0].cells
        agreed = {
            square
            for square in set.intersection(*({*goal.named} for goal in options))
            if all(goal.cells[square] == self.cells[square] for goal in options)
        }
        self._divide([s for s in range(len(self.cells)) if s not in agreed], facts, rankable)
        self.is_enumerable = all(goal.is_enumerable for goal in options)

    @property
    def options(self) -> Sequence[Goal]:
        return self._options

    @cached_property
    def count(self) -> int:
        return sum(goal.count for goal in self._options)

    def ends(self, label: int) -> list[int]:
        return sorted({square for goal in self._options for square in goal.ends(label)})

    def fits(self, cells: Cells) -> bool:
        return any(goal.fits(cells) for goal in self._options)

    def arrangements(self) -> Iterator[Cells]:
        for number, goal in enumerate(self._options):
            earlier = self._options[:number]
            yield from (c for c in goal.arrangements() if not any(g.fits(c) for g in earlier))


def completed(goal: Position, start: Counter[str]) -> Position:
    """The goal with what it does not name of the start's, in sorted order, in place of each `?`."""
    spare = iter(sorted((start - Counter(goal)).elements()))
    return tuple(next(spare) if cell == ANY else cell for cell in goal)


def _emptied(goal: Position) -> Position:
    """The goal with an empty square in place of each `?`."""
    return tuple([EMPTY if cell == ANY else cell for cell in goal])


def _place(cells: bytearray, free: Sequence[int], left: list[tuple[int, int]]) -> Iterator[Cells]:
    if not left:
        yield bytes(cells)
        return
    label, count = left[0]
    for chosen in combinations(free, count):
        for square in chosen:
            cells[square] = label
        yield from _place(cells, [square for square in free if square not in chosen], left[1:])
