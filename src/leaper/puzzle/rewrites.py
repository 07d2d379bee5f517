"""The table of rewrites: every move that a puzzle can ever allow, listed as data.

Searches in both tiers, heuristics, proofs, the table builders and the play page know the rules only
from this table. `movement.py` fills it, and `facts.py` derives what is true of it. Squares and
labels are a layout's numbers, and the label 0 is an empty square.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

OWN = -1
"""Stands for the label of the piece under which a rewrite is filed, at the two ends of its step.

It lets labels that move alike share their rewrites.
"""

BODY = -2
"""Stands for a square of a block other than its first. It is part of the piece that moves."""


class Step(NamedTuple):
    """The piece with `label` leaves `source`, and one with the label `becomes` is on `target`."""

    label: int
    source: int
    becomes: int
    target: int


class Rewrite(NamedTuple):
    """The `squares` hold the labels `before`, and come to hold the labels `after`.

    The `occupied` squares must hold some piece, whichever it is, and do not change. `name` is that
    of the drawn move that it comes from, and `None` for a piece's own move.

        Rewrite((4, 5), (a, 0), (0, a))              a steps from square 4 to square 5
        Rewrite((4, 5), (a, b), (0, a))              a captures b
        Rewrite((4, 5, 6), (a, b, 0), (0, a, b))     a pushes b
        Rewrite((4, 5), (a, 0), (0, a), (6,))        a slides until the piece on 6 stops it
    """

    squares: tuple[int, ...]
    before: tuple[int, ...]
    after: tuple[int, ...]
    occupied: tuple[int, ...] = ()
    name: str | None = None

    @property
    def lifted(self) -> list[tuple[int, int]]:
        """The label and the square of each piece that it takes off the board."""
        return [(self.before[i], self.squares[i]) for i in _changes(self.before, self.after)[0]]

    @property
    def placed(self) -> list[tuple[int, int]]:
        """The label and the square of each piece that it puts on the board."""
        return [(self.after[i], self.squares[i]) for i in _changes(self.before, self.after)[1]]

    @property
    def is_compound(self) -> bool:
        """Whether it does other than lift one piece and place one, as a push and a capture do."""
        lifted, placed = _changes(self.before, self.after)
        return len(lifted) != 1 or len(placed) != 1

    @property
    def step(self) -> Step:
        """The first piece that it lifts and the first that it places.

        It is filed under the former, and its reverse under the latter. Where there is no such
        piece, the empty square that gains or loses one takes its place.
        """
        squares, before, after = self[:3]
        lifted, placed = _changes(before, after)
        first = (lifted or placed)[0]
        last = (placed or lifted)[0]
        return Step(before[first], squares[first], after[last], squares[last])

    @property
    def empty(self) -> list[int]:
        """The squares that must be empty."""
        return [s for s, label in zip(self.squares, self.before, strict=True) if not label]

    def reversed(self) -> "Rewrite":
        """The rewrite that takes this one back."""
        return Rewrite(self.squares, self.after, self.before, self.occupied, self.name)

    def for_label(self, label: int) -> "Rewrite":
        """The same rewrite with a label in place of `OWN`."""
        before = tuple([label if k == OWN else k for k in self.before])
        after = tuple([label if k == OWN else k for k in self.after])
        return Rewrite(self.squares, before, after, self.occupied, self.name)


class Permutation(NamedTuple):
    """A move that is always possible: square `i` gets what was on square `sources[i]`."""

    sources: tuple[int, ...]
    name: str

    def reversed(self) -> "Permutation":
        """The permutation that takes this one back."""
        inverse = sorted(range(len(self.sources)), key=self.sources.__getitem__)
        return Permutation(tuple(inverse), self.name)


@lru_cache(maxsize=4096)  # A table has the same few patterns all over the board.
def _changes(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """The places in a rewrite's squares from which a piece is lifted, and where one is placed."""
    changed = [i for i, label in enumerate(before) if label != after[i]]
    lifted = [i for i in changed if before[i] not in (0, BODY)]
    placed = [i for i in changed if after[i] not in (0, BODY)]
    return lifted, placed


class Section:
    """The rewrites that are filed under one label, with a row for each square.

    Labels that move alike share one section, which must then name no label but `OWN`.
    `steps` has each rewrite's step, in the same rows.
    """

    def __init__(self, size: int, rewrites: Iterable[Rewrite] = ()) -> None:
        self.rows: list[list[Rewrite]] = [[] for _ in range(size)]
        self.steps: list[list[Step]] = [[] for _ in range(size)]
        for rewrite in rewrites:
            step = rewrite.step
            self.rows[step.source].append(rewrite)
            self.steps[step.source].append(step)

    def __iter__(self) -> Iterator[Rewrite]:
        return chain.from_iterable(self.rows)

    def with_steps(self) -> Iterator[tuple[Rewrite, Step]]:
        """Each rewrite with its step."""
        return zip(self, chain.from_iterable(self.steps), strict=True)

    @cached_property
    def backward(self) -> "Section":
        """The reverses of its rewrites, apart from the `strays`."""
        kept = (r for r, step in self.with_steps() if step.becomes == step.label)
        return Section(len(self.rows), map(Rewrite.reversed, kept))

    @cached_property
    def strays(self) -> list[Rewrite]:
        """Its rewrites whose reverses are filed under another label, as a promotion's is."""
        return [r for r, step in self.with_steps() if step.becomes != step.label]

    @cached_property
    def keeps_gaps(self) -> bool:
        """Whether each rewrite leaves as many squares empty as it found."""
        return all(r.before.count(0) == r.after.count(0) for r in self)

    @cached_property
    def most_empty(self) -> int:
        """The most empty squares that one rewrite needs."""
        return max((rewrite.before.count(0) for rewrite in self), default=0)


class RewriteTable:
    """A puzzle's rewrites, with a section for each label. A state's moves are among the rewrites
    in `sections[label].rows[square]`, for each label on its square, and the `permutations`.

    `names` has the drawn moves' names in the order in which they were written. The moves whose
    names are in `free` cost nothing, and `None` there stands for the pieces' own moves.
    """

    def __init__(
        self,
        sections: Iterable[Section],
        permutations: Iterable[Permutation] = (),
        names: Iterable[str] = (),
        free: Iterable[str | None] = (),
    ) -> None:
        self.sections = tuple(sections)
        self.size = len(self.sections[0].rows)
        self.permutations = tuple(permutations)
        self.names = tuple(names)
        self.free = frozenset(free)

    def __iter__(self) -> Iterator[Rewrite]:
        """Every rewrite, with its label in place of `OWN`."""
        for label, section in enumerate(self.sections):
            yield from (rewrite.for_label(label) for rewrite in section)

    def only(self, names: Collection[str | None]) -> "RewriteTable":
        """The table of the moves with these names."""
        kept = {
            section: Section(self.size, (r for r in section if r.name in names))
            for section in {*self.sections}
        }
        permutations = (each for each in self.permutations if each.name in names)
        return RewriteTable(map(kept.__getitem__, self.sections), permutations, self.names)

    @cached_property
    def counted_moves(self) -> "RewriteTable":
        """The table of the moves that cost 1."""
        return self.only({None, *self.names} - self.free) if self.free else self

    @cached_property
    def free_moves(self) -> "RewriteTable":
        """The table of the moves that cost nothing. It has no permutation."""
        return self.only(self.free)

    @property
    def has_moves(self) -> bool:
        """Whether it has any rewrite or permutation."""
        return bool(self.permutations) or any(any(section.rows) for section in self.sections)

    @property
    def has_free_moves(self) -> bool:
        """Whether any of its rewrites costs nothing."""
        return bool(self.free) and self.free_moves.has_moves

    def plus(self, rewrites: Iterable[Rewrite]) -> "RewriteTable":
        """This table with some more rewrites, which spell out their labels."""
        filed: list[list[Rewrite]] = [[] for _ in self.sections]
        for rewrite in rewrites:
            filed[rewrite.step.label].append(rewrite)
        sections = (
            Section(self.size, chain(section, more)) if more else section
            for section, more in zip(self.sections, filed, strict=True)
        )
        return RewriteTable(sections, self.permutations, self.names, self.free)

    @cached_property
    def backward(self) -> "RewriteTable":
        """The moves that take these back."""
        strays = (r.for_label(k) for k, section in enumerate(self.sections) for r in section.strays)
        sections = (section.backward for section in self.sections)
        inverses = map(Permutation.reversed, self.permutations)
        others = RewriteTable(sections, inverses, self.names, self.free)
        return others.plus(map(Rewrite.reversed, strays))

    @property
    def keeps_gaps(self) -> bool:
        """Whether every position has as many empty squares as the start."""
        return all(section.keeps_gaps for section in self.sections)

    def possible_with(self, gaps: int) -> "RewriteTable":
        """The rewrites that so many empty squares allow. With one, a rider only steps."""
        sections = (_possible_with(section, gaps) for section in self.sections)
        return RewriteTable(sections, self.permutations, self.names, self.free)


@lru_cache(maxsize=256)
def _possible_with(section: Section, gaps: int) -> Section:
    if gaps >= section.most_empty:
        return section
    return Section(len(section.rows), (r for r in section if r.before.count(0) <= gaps))
