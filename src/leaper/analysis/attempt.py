"""Somebody's moves, played from the start for as long as they are legal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from leaper.errors import InputError, quote
from leaper.model.journey import Journey, goal_of
from leaper.model.legality import moved, objection, via
from leaper.model.problem import Problem, starting_at, starts_of
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.result import AnyProblem
from leaper.model.rules import at_goal
from leaper.notation.cells import EMPTY, HOLE, Position
from leaper.notation.moves import WrittenMove, read_moves
from leaper.notation.squares import Square, square_name
from leaper.notation.steps import Steps
from leaper.render.words.problems import state_name
from leaper.spaces.problem.moves import named_moves, problem_space


class Stage(NamedTuple):
    """The `state` reached at `cost` by the move numbered `move`, or the play that it began."""

    move: int
    cost: float
    state: Any


class IllegalMove(NamedTuple):
    """The number of an illegal move, and a clause on what is wrong with it."""

    move: int
    reason: str


@dataclass(frozen=True)
class Attempt:
    """The start and each stage after it, up to the `illegal` if there is one."""

    problem: AnyProblem
    stages: list[Stage]
    illegal: IllegalMove | None

    @property
    def solved(self) -> bool:
        """Whether every move is legal, and the last ends at the goal."""
        problem, state = self.problem, self.stages[-1].state
        if self.illegal:
            return False
        if isinstance(problem, Puzzle):
            return at_goal(problem, state)
        if isinstance(problem, Journey):
            return bool(state == problem.goal)
        return bool(problem_space(problem).is_goal(state))

    def onward(self, stage: Stage) -> AnyProblem:
        """The problem that is left at a stage."""
        problem = self.problem
        if isinstance(problem, Puzzle):
            return with_start(problem, stage.state, turn=int(stage.cost))
        if isinstance(problem, Journey):
            return Journey(stage.state, problem.goal, board=problem.board, piece=problem.piece)
        return starting_at(problem, stage.state)


def attempt(problem: AnyProblem, moves: object) -> Attempt:
    """Read the moves and play them. A malformed list is an `InputError`."""
    stages: list[Stage] = []
    if isinstance(problem, Puzzle):
        written = read_moves(moves, sorted({*problem.start} - {EMPTY, HOLE}))
        illegal = _play_puzzle(problem, written, stages)
        illegal = (_pass_among(stages) if problem.turns else None) or illegal
    elif isinstance(problem, Journey):
        goal_of(problem)
        illegal = _play_journey(problem, read_moves(moves), stages)
    elif isinstance(problem, Problem):
        illegal = _play_problem(problem, moves, stages)
    else:
        raise InputError(f"found {quote(problem)}, expected a Journey, a Puzzle or a Problem")
    return Attempt(problem, stages, illegal)


def _hops(moves: Iterable[WrittenMove]) -> Iterator[WrittenMove]:
    """Where plays do not count, `a1-b3-c1` is two moves."""
    return (WrittenMove(hop, move.label) for move in moves for hop in pairwise(move.squares))


def _play_journey(
    journey: Journey, moves: list[WrittenMove], stages: list[Stage]
) -> IllegalMove | None:
    stages.append(Stage(0, 0, journey.start))
    for number, ((source, target), _) in enumerate(_hops(moves), 1):
        if source != (here := stages[-1].state):
            names = (square_name(square, journey.board.width) for square in (here, source))
            return IllegalMove(number, "the piece is on {}, not {}".format(*names))
        if reason := objection(journey, (), source, target):
            return IllegalMove(number, reason)
        stages.append(Stage(number, number, target))
    return None


def _play_puzzle(
    puzzle: Puzzle, moves: list[WrittenMove], stages: list[Stage]
) -> IllegalMove | None:
    stages.append(Stage(0, 0, puzzle.start))
    plays, turns, landed = puzzle.metric == "plays", puzzle.turns or (), None
    for number, move in enumerate(moves if plays else _hops(moves), 1):
        last, source, target = stages[-1], move.squares[0], move.squares[-1]
        label = dict(puzzle.cells(last.state)).get(source, EMPTY)
        due = turns[int(last.cost) % len(turns)] if turns else None
        # The same piece goes on with its play, unless the rotation gives its label a second one.
        goes_on = plays and source == landed and (label != due or len(set(turns)) == 1)
        reason = _route_fault(puzzle, last.state, move.squares)
        if move.label and label not in (EMPTY, HOLE) and move.label.lower() != label.lower():
            reason = f"{label} is on {square_name(source, puzzle.board.width)}, not {move.label}"
        elif not reason and due not in (None, label) and not goes_on:
            reason = f"it is {due}'s turn, not {label}'s"
        if reason:
            return IllegalMove(number, reason)
        position, landed = moved(puzzle.board, last.state, source, target), target
        if goes_on:
            stages[-1] = last._replace(state=position)
        else:
            stages.append(Stage(number, last.cost + 1, position))
    return None


def _route_fault(puzzle: Puzzle, position: Position, squares: Sequence[Square]) -> str | None:
    """Why a piece cannot visit these squares. A play may give its two ends alone."""
    for source, target in pairwise(squares):
        if reason := objection(puzzle, position, source, target):
            cells = dict(puzzle.cells(position))
            movable = cells.get(source, HOLE) not in (EMPTY, HOLE) and cells.get(target) == EMPTY
            if not (puzzle.metric == "plays" and len(squares) == 2 and movable):
                return reason
            if via(puzzle, position, source, target) is None:
                return f"{reason}, and no run of moves leads there"
        position = moved(puzzle.board, position, source, target)
    return None


def _pass_among(stages: list[Stage]) -> IllegalMove | None:
    """A play that ends where it began would pass the turn. The stages from there on are dropped."""
    for index, (before, after) in enumerate(pairwise(stages), 1):
        if before.state == after.state:
            del stages[index:]
            return IllegalMove(after.move, "the play ends where it began, and nobody may pass")
    return None


def _play_problem(problem: Problem[Any], moves: object, stages: list[Stage]) -> IllegalMove | None:
    """The moves are names or states. The start may come first, and must if there are several."""
    starts, moves_from, named = starts_of(problem), named_moves(problem), problem.moves is not None
    steps = Steps(moves, partial(state_name, problem), as_path=len(starts) > 1 or not named)
    start = max(starts, key=lambda state: steps.length([state]))
    by_name = named and len(starts) == 1 and any(steps.length([m[0]]) for m in moves_from(start))
    listed = 0 if by_name else steps.length([start])
    if len(starts) > 1 and not listed:
        raise InputError("the problem has several starts, so give the states, from the start on")
    if listed:
        steps.skip(listed)
    # A move's spellings, as places in (name, state, cost), with the likeliest first.
    forms = [(1,)] if not named else [(0, 1), (1,), (0,)] if listed else [(0,)]
    stages.append(Stage(0, 0, start))
    while steps:
        number, (_, cost, state) = len(stages), stages[-1]
        found = _take(steps, list(moves_from(state)), forms)
        if not found:
            here = state_name(problem, state)
            return IllegalMove(number, f"{quote(steps.next)} is no move from {here}")
        if len({child for _, child, _ in found}) > 1:
            several = f"{quote(found[0][0])} names moves to several states"
            raise InputError(f"move {number}: {several}, so give the states, from the start on")
        stages.append(Stage(number, cost + min(move[2] for move in found), found[0][1]))
    return None


def _take(steps: Steps, moves: list[Any], forms: Sequence[Sequence[int]]) -> list[Any]:
    """The moves that the next step spells, which is then passed."""
    for form in forms:
        lengths = [steps.length([move[place] for place in form]) for move in moves]
        if longest := max(lengths, default=0):
            steps.skip(longest)
            return [move for move, length in zip(moves, lengths, strict=True) if length == longest]
    return []
