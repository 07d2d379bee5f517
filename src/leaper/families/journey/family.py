"""A journey as a family."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Any

from leaper.families import heuristic as heuristics
from leaper.families.base import Family
from leaper.families.heuristic import Heuristic
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.board import area
from leaper.model.journey import Journey, goal_of
from leaper.model.replay import JourneyMoves, check_journey
from leaper.model.result import Proof, Solution
from leaper.runtime.budget import Budget
from leaper.solver import tuning
from leaper.spaces.journey.states import JourneyStates
from leaper.spaces.space import ZERO, Space, State


class JourneyFamily(Family):
    """A `Journey`."""

    problem: Journey

    def __init__(self, journey: Journey) -> None:
        self.problem, self.states, self.size = journey, JourneyStates(journey), area(journey.board)
        self.heuristics = heuristics.names(Journey)
        if journey.goal and self.size > tuning.LARGE_BOARD:
            apart = max(abs(a - b) for a, b in zip(journey.start, journey.goal, strict=True))
            self.plain_odds = 0.01 if apart**2 > tuning.LARGE_BOARD else 1
        if self.states.infinite:
            self.compilable = (
                bool(journey.goal) and prod(self.states.window[1]) <= MAX_SEARCHED_SQUARES
            )

    @cached_property
    def space(self) -> Space:
        return self.states.space()

    def kernel_space(self, budget: Budget) -> Any:
        with budget.paused():
            from leaper.kernels.domains.grid import grid_space
        states = self.states
        return grid_space(states.grid, self.problem.start, goal_of(self.problem), states.parity)

    def show(self, state: State) -> Any:
        return self.states.square(state)

    def disproof(self) -> Proof | None:
        (u, v), (x, y) = self.problem.start, goal_of(self.problem)
        return None if self.states.piece.reaches(x - u, y - v) else "component"

    def replay(self, path: Sequence[Any]) -> Solution:
        check_journey(self.problem, path)
        moves = JourneyMoves(self.problem.piece, path)
        return Solution(len(moves), path, list(moves) if len(moves) <= 10_000 else moves)

    def _named(self, name: str, budget: Budget) -> Heuristic:
        if name == "none":
            return Heuristic(name, lambda: ZERO, self._no_heuristic)
        return heuristics.prepare(
            Journey, "open-board" if name == "auto" else name, self.states, budget
        )

    def _no_heuristic(self) -> Any:
        from leaper.kernels.domains.grid import grid_heuristic

        return grid_heuristic(self.states.grid, goal_of(self.problem))
