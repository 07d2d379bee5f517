"""A puzzle as a family."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from leaper.errors import InputError
from leaper.families import heuristic as heuristics
from leaper.families.base import Family, HeuristicLike
from leaper.families.heuristic import Heuristic
from leaper.families.puzzle.proofs import disproof
from leaper.model.dont_care import with_dont_cares_alike, with_own_labels
from leaper.model.puzzle import Puzzle
from leaper.model.replay import puzzle_moves
from leaper.model.result import Proof, Solution
from leaper.runtime.budget import Budget
from leaper.spaces.puzzle.goal import MAX_LISTED_GOALS
from leaper.spaces.puzzle.layout import layout_of
from leaper.spaces.puzzle.packing import packing_of
from leaper.spaces.space import ZERO, Space, State


class PuzzleFamily(Family):
    """A `Puzzle`."""

    problem: Puzzle
    way_back = f"a goal that at most {MAX_LISTED_GOALS:,} positions fit"

    def __init__(self, puzzle: Puzzle) -> None:
        self.problem, self.layout = puzzle, layout_of(puzzle)
        self.packing, self.cells = packing_of(self.layout), self.layout.encode(puzzle.start)
        names = heuristics.names(Puzzle)
        self.heuristics = names if self.layout.simple else [n for n in names if n != "patterns"]
        self.size = self.layout.size

    @cached_property
    def space(self) -> Space:
        return self.packing.space(self.cells)

    @property
    def reduced(self) -> "PuzzleFamily":
        """A family with the same solutions and perhaps fewer states. `replay` takes its paths."""
        return self._with_dont_cares_alike or self

    @cached_property
    def _with_dont_cares_alike(self) -> "PuzzleFamily | None":
        alike = with_dont_cares_alike(self.problem) if self.layout.goal.open else None
        return PuzzleFamily(alike) if alike else None

    def kernel_space(self, budget: Budget) -> Any:
        with budget.paused():
            from leaper.kernels.domains.words import words_of
        return words_of(self.layout).kernel_space(self.cells)

    def show(self, state: State) -> Any:
        return self.packing.position(state)

    def require(self, heuristic: HeuristicLike) -> None:
        if heuristic == "patterns" and not self.layout.simple:
            needs = "pieces that all leap alike, a goal with no '?', and no plays or no_attack"
            raise InputError(f"patterns does not apply: it needs {needs}")
        super().require(heuristic)

    def disproof(self) -> Proof | None:
        return disproof(self.reduced.layout, self.reduced.cells)

    def replay(self, path: Sequence[Any]) -> Solution:
        if self.reduced is not self:
            path = with_own_labels(self.problem, path)
        return Solution(len(path) - 1, path, puzzle_moves(self.problem, path))

    def _counted(self, layer: Any) -> Any:
        from leaper.kernels.domains.words import words_of

        return words_of(self.layout).first_to_move(layer)

    def _named(self, name: str, budget: Budget) -> Heuristic:
        if name == "none":
            from leaper.families.puzzle.costs import additive_heuristic

            return additive_heuristic(name, self.layout, lambda label, square: 0)._replace(
                plain=lambda: ZERO
            )
        if name == "auto":
            name = "matching" if max(self.layout.pieces.copies[1:], default=0) > 1 else "distance"
        return heuristics.prepare(Puzzle, name, self.layout, budget)
