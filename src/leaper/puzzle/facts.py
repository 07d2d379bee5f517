"""What is true of a puzzle's moves, derived from its table of rewrites and from nothing else."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from leaper.puzzle.graph import MoveGraph, joined
from leaper.puzzle.rewrites import OWN, Rewrite, RewriteTable, Section, Step

Arcs = tuple[tuple[tuple[int, int], ...], ...]
"""For each square, the label (or `OWN`) and the square that one move can give a piece there."""


class Facts:
    """The facts of a table, for a start that has each label `counts[label]` times.

    `moves_one_piece` holds if each step of a search carries one piece: there is no compound
    rewrite, as a push or a capture is, no permutation and no free move.
    `becomes[label]` has the other labels that a move of one piece can give it.
    The `wanted` labels, which a goal names, are the first to be `tracked`.
    """

    def __init__(
        self, table: RewriteTable, counts: Sequence[int], wanted: Collection[int] = ()
    ) -> None:
        self.table = table
        self.counts = counts
        self._wanted = wanted
        self._surveys = [_survey(section) for section in table.sections]
        surveys = list(enumerate(self._surveys))
        self._compound = [r.for_label(label) for label, each in surveys for r in each.compound]
        self.becomes = [sorted(each.labels_after - {OWN, label}) for label, each in surveys]
        self.moves_one_piece = not (self._compound or table.permutations or table.has_free_moves)

    @cached_property
    def backward(self) -> "Facts":
        """The facts of the moves that take these back."""
        return Facts(self.table.backward, self.counts, self._wanted)

    @property
    def conserves_pieces(self) -> bool:
        """Whether no move changes how many pieces have each label."""
        return not (self.transient or any(self.becomes))

    @cached_property
    def is_reversible(self) -> bool:
        """Whether the reverse of each move is in the table too, at the same cost."""
        if self.is_pebble_motion:
            return True
        # A swap and its reverse are alike, but filed under different labels.
        if not self.moves_one_piece:
            return _is_own_reverse(self.table.counted_moves) and _is_own_reverse(
                self.table.free_moves
            )
        pairs = {*zip(self.table.sections, self.table.backward.sections, strict=True)}
        return all(_are_alike(forward, backward) for forward, backward in pairs)

    @cached_property
    def joins_positions(self) -> bool:
        """Whether there are free moves, and free moves can take each of them back.

        The positions that they join then have the same cost and the same counted moves to make,
        so searches keep one state for them all.
        """
        return self.table.has_free_moves and _is_own_reverse(self.table.free_moves)

    @cached_property
    def is_pebble_motion(self) -> bool:
        """Whether each move takes any piece along a link of `graph` to an empty square, and needs
        nothing more. Sliding tiles and knights move so.
        """
        surveys = self._surveys[1:]
        has_conditions = any(each.has_conditions for each in surveys)
        if not self.moves_one_piece or any(self.becomes) or has_conditions:
            return False
        links = {_targets(section) for section in self.table.sections[1:]}
        return links <= {tuple(self.graph.links)}

    @property
    def needs_other_pieces(self) -> bool:
        """Whether some move needs a piece besides the one that it is filed under."""
        return any(survey.needs_other_pieces for survey in self._surveys)

    @cached_property
    def kin(self) -> list[list[int]]:
        """The labels, grouped so that a piece keeps to its group however its label changes."""
        if not any(self.becomes):
            return [[label] for label in range(len(self.becomes))]
        return MoveGraph(self.becomes).components

    @cached_property
    def named(self) -> set[int]:
        """The labels that some rewrite spells out, and so tells from any other."""
        return set().union(*(survey.named for survey in self._surveys))

    @cached_property
    def transient(self) -> set[int]:
        """The labels whose pieces may appear or vanish."""
        found: set[int] = set()
        for rewrite in self._compound:
            lifted = Counter(label for label, _ in rewrite.lifted)
            placed = Counter(label for label, _ in rewrite.placed)
            found.update(lifted - placed, placed - lifted)
        return {label for kin in self.kin if not found.isdisjoint(kin) for label in kin}

    @cached_property
    def tracked(self) -> set[int]:
        """Labels of which a move takes at most one piece anywhere, so that their distances add up
        to a lower bound. Of labels that move together, the wanted are chosen, and then those with
        more pieces. A free move takes none of them anywhere, and a permutation may take any piece.
        """
        if self.table.permutations:
            return set()
        free = self.table.free_moves if self.table.free else ()
        left_out = self.transient | {label for rewrite in free for label, _ in rewrite.lifted}

        def priority(kin: list[int]) -> tuple[bool, int]:
            return any(k in self._wanted for k in kin), sum(self.counts[k] for k in kin)

        together = {tuple(sorted(label for label, _ in r.lifted)) for r in self._compound}
        chosen: set[int] = set()
        for kin in sorted(self.kin[1:], key=priority, reverse=True):
            if left_out.isdisjoint(kin):
                chosen.update(kin)
                if any(sum(label in chosen for label in labels) > 1 for labels in together):
                    chosen.difference_update(kin)
        return chosen

    def tracked_step(self, rewrite: Rewrite) -> Step:
        """The step of the tracked piece that a compound rewrite moves, or else its first step."""
        lifted = [piece for piece in rewrite.lifted if piece[0] in self.tracked]
        placed = [piece for piece in rewrite.placed if piece[0] in self.tracked]
        return Step(*lifted[0], *placed[0]) if lifted else rewrite.step

    @cached_property
    def arcs(self) -> list[Arcs]:
        """Where one move can take a piece of each label, if the other pieces stand as it needs."""
        if not (self._compound or self.table.permutations):
            return [survey.arcs for survey in self._surveys]
        arcs = [[{*row} for row in survey.arcs] for survey in self._surveys]
        for rewrite in self._compound:
            for label, source in rewrite.lifted:
                arcs[label][source].update(piece for piece in rewrite.placed if piece[0] == label)
        for permutation in self.table.permutations:
            for target, source in enumerate(permutation.sources):
                for rows in arcs[1:] if source != target else ():
                    rows[source].add((OWN, target))
        return [tuple(tuple(sorted(row)) for row in rows) for rows in arcs]

    @cached_property
    def graph(self) -> MoveGraph:
        """Joins two squares if any piece can move between them, one way or the other."""
        distinct = {id(arcs): arcs for arcs in self.arcs}.values()
        pairs = ((a, b) for arcs in distinct for a, row in enumerate(arcs) for _, b in row)
        return joined(self.table.size, pairs)


class _Survey(NamedTuple):
    """One section's `compound` rewrites, and what its others do.

    It `has_conditions` if one of those looks at more than the two squares that it changes.
    `named` has every label in any of them.
    """

    compound: list[Rewrite]
    arcs: Arcs
    labels_after: set[int]
    named: set[int]
    has_conditions: bool
    needs_other_pieces: bool


@lru_cache(maxsize=512)
def _survey(section: Section) -> _Survey:
    compound = []
    arcs: list[list[tuple[int, int]]] = [[] for _ in section.rows]
    has_conditions = False
    for rewrite, step in section.with_steps():
        if rewrite.is_compound:
            compound.append(rewrite)
        else:
            arcs[step.source].append((step.becomes, step.target))
            has_conditions |= len(rewrite.squares) > 2 or bool(rewrite.occupied)
    labels_after = {label for row in arcs for label, _ in row}
    named = set().union(*{rewrite.before + rewrite.after for rewrite in section})
    needs = any(r.occupied or sum(label > 0 for label in r.before) > 1 for r in section)
    return _Survey(compound, tuple(map(tuple, arcs)), labels_after, named, has_conditions, needs)


@lru_cache(maxsize=64)
def _targets(section: Section) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(sorted(step.target for step in row)) for row in section.steps)


def _is_own_reverse(table: RewriteTable) -> bool:
    permutations = {each.sources for each in table.permutations}
    inverses = {each.reversed().sources for each in table.permutations}
    return permutations == inverses and effects(table) == effects(map(Rewrite.reversed, table))


def effects(rewrites: Iterable[Rewrite]) -> frozenset[object]:
    """The rewrites in a form that no order affects, so that two sets of them can be compared."""
    return frozenset(
        (frozenset(zip(squares, before, after, strict=True)), *sorted(occupied))
        for squares, before, after, occupied, _ in rewrites
    )


@lru_cache(maxsize=512)
def _are_alike(section: Section, other: Section) -> bool:
    return effects(section) == effects(other)
