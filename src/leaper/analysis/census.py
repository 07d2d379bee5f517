"""How many states lie at each distance."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from math import inf
from operator import itemgetter
from typing import Any, Unpack

from leaper.errors import InputError, Stopped, quote
from leaper.families import PuzzleFamily, family_of
from leaper.limits import MAX_FARTHEST
from leaper.model.board import shape
from leaper.model.journey import Journey
from leaper.model.pieces import parse_piece
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.reports import Census, CensusDetails
from leaper.model.result import AnyProblem
from leaper.notation.boards import batch_form
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.limits import LimitOptions, Limits
from leaper.search import traversal as flood
from leaper.solver.tuning import LOADING_SECONDS
from leaper.spaces.space import BACKWARD, Space
from leaper.tables.complete import (
    CompleteTable,
    obtain_table,
    plain_effort,
    stored_table,
    table_bytes,
    table_price,
    table_seconds,
)

Layer = tuple[int, Sequence[Any]]
"""How many states lie at one distance, and some of them."""

MAX_WEIGHTED_DISTANCE = 10**7

_PLAIN_ARRANGEMENTS = 400_000  # Plain Python finishes these about as soon as Numba has loaded.
_GLANCE_NODES, _PLAIN_NODES = 1500, 40_000
_SMALL_LAYER = 10_000
_BYTES_A_STATE, _MOST_GOALS = 150, 10**8


def census(problem: AnyProblem, **limits: Unpack[LimitOptions]) -> Census:
    """The states at each distance from a puzzle's goal, or from a journey's or problem's start.

    At a limit it holds the distances that were finished, and `complete` is false.

    >>> census(Journey("a1")).counts
    [1, 2, 9, 20, 21, 10, 1]
    """
    context = Context.under(Limits(**limits))
    if isinstance(problem, Journey):
        return _journey_census(problem, context)
    tally, reason = _Tally(context), None
    try:
        if isinstance(problem, Puzzle):
            _count_positions(PuzzleFamily(problem), tally, context)
        else:
            tally.count(_problem_layers(problem, context))
    except (Stopped, MemoryError) as error:
        reason = context.budget.reason_for(error)
    farthest, puzzle = list(tally.farthest), None
    if isinstance(problem, Puzzle):
        puzzle, width = problem, shape(problem.board).width
        farthest = sorted(batch_form(position, width) for position in farthest)
    details = CensusDetails(puzzle, reason, seconds=context.budget.clock.seconds)
    return Census(tally.counts, sum(tally.counts), tally.complete, farthest, details)


class _Tally:
    """The layers finished so far, which outlast an attempt that is given up."""

    def __init__(self, context: Context) -> None:
        self.counts: list[int] = []
        self.farthest: Sequence[Any] = []
        self.complete = False
        self._context = context

    def count(self, layers: Iterable[Layer]) -> None:
        """Take in the layers within `max_cost`, and look for one more unless that is dear."""
        max_cost, previous, depth = self._context.bounds.max_cost, 0, -1
        try:
            for depth, (size, some) in enumerate(layers):
                if size and depth > max_cost:
                    return
                if size and depth >= len(self.counts):
                    self.counts += [0] * (depth - len(self.counts)) + [size]
                    self.farthest, self._context.bounds.lower = some, depth
                if depth + 1 > max_cost and size > max(previous, _SMALL_LAYER):
                    return
                previous = size
            self.complete = True
        except (Stopped, MemoryError) as error:
            self._context.budget.reason_for(error)
            if depth + 1 <= max_cost:
                raise

    def attempt(self, layers: Iterable[Layer], **allowance: float) -> bool:
        """Count within an allowance, and say whether that was enough."""
        with self._context.attempt(**allowance):
            self.count(layers)
            return True
        return False

    def read(self, table: CompleteTable, family: PuzzleFamily) -> None:
        """Take the layers within `max_cost` from a table."""
        last = int(min(self._context.bounds.max_cost, len(table.counts) - 1))
        self.complete = not any(table.counts[last + 1 :])
        if last < 0:
            return  # Every position that fits the goal breaks no_attack.
        while not table.counts[last]:
            last -= 1
        self.counts = list(table.counts[: last + 1])
        picks = range(min(self.counts[last], MAX_FARTHEST))
        self.farthest = [family.layout.decode(cells) for cells in table.boards_at(last, picks)]


def _count_positions(family: PuzzleFamily, tally: _Tally, context: Context) -> None:
    """FieldSearch while that is cheaper than a table, and on if no table is within the limits."""
    layout, capped = family.layout, context.bounds.max_cost < inf
    if plain_effort(layout) <= _PLAIN_ARRANGEMENTS:
        return tally.count(_plain_layers(family, context))
    if not family.packing.goals:  # They are too many for a kernel's flood, but not for a table.
        if layout.goal.is_listed or not table_price(layout, context) < context.budget.deadline:
            if layout.goal.count > _MOST_GOALS:
                cause = "over 10^8 positions fit the goal, and no table is within the limits"
                raise InputError(f"census does not apply: {cause}")
            return tally.count(_plain_layers(family, context))
        return tally.read(context.finish(obtain_table(layout, context)), family)
    # Without a cap, a flood beats a table only where few of the arrangements can be reached.
    seconds = table_seconds(layout) * (1 if capped else 0.05)
    nodes = _PLAIN_NODES if capped or seconds > LOADING_SECONDS else _GLANCE_NODES
    if tally.attempt(_plain_layers(family, context), nodes=nodes, seconds=LOADING_SECONDS):
        return None
    if table := stored_table(layout):
        return tally.read(table, family)
    if not table_price(layout, context) < context.budget.deadline:
        return tally.count(family.compiled_layers(context))
    size = context.budget.memory.limit if capped else table_bytes(layout)
    layers = family.compiled_layers(context)
    if seconds > LOADING_SECONDS and tally.attempt(layers, seconds=seconds, size=size):
        return None
    return tally.read(context.finish(obtain_table(layout, context)), family)


def _plain_layers(family: PuzzleFamily, context: Context) -> Iterator[Layer]:
    packing = family.packing
    context.budget.memory.require(_BYTES_A_STATE * family.layout.goal.count)
    goals = packing.goals or packing.each_goal(context.budget.check)
    for layer in flood.layers(goals, packing.moves[BACKWARD], context):
        boards = [s for s in layer if not packing.turn(s)] if family.layout.turns else layer
        yield len(boards), [packing.position(state) for state in boards[:MAX_FARTHEST]]


def _problem_layers(problem: Problem[Any], context: Context) -> Iterable[Layer]:
    family = family_of(problem)
    if family.space.weighted:
        return _weighted_layers(family.space, context)
    if family.compilable:
        return family.compiled_layers(context)
    layers = flood.layers(family.space.starts, family.space.neighbors(), context)
    return ((len(layer), layer[:MAX_FARTHEST]) for layer in layers)


def _weighted_layers(space: Space, context: Context) -> Iterator[Layer]:
    """A layer for every whole cost, which is empty where no state lies."""
    depth = 0
    for g, group in groupby(
        flood.cheapest_first(space.starts, space.edges(), context), itemgetter(1)
    ):
        some = [state for state, _, _ in islice(group, MAX_FARTHEST)]
        if g > context.bounds.max_cost:
            g = int(context.bounds.max_cost) + 1  # It only shows that there is more.
        elif g != int(g) or g > MAX_WEIGHTED_DISTANCE:
            expected = "a census needs whole-number distances of at most 10^7"
            raise InputError(f"{quote(some[0])} lies at distance {quote(g)}; {expected}")
        size = len(some) + sum(1 for _ in group)
        yield from ((0, ()) for _ in range(depth, int(g)))
        yield size, some
        depth = int(g) + 1


def _journey_census(journey: Journey, context: Context) -> Census:
    with context.budget.paused():
        from leaper.analysis.arrays import histogram, squares_at
        from leaper.tables.fields import distance_field

    with memory_as_a_limit():
        field = distance_field(journey.board, parse_piece(journey.piece), journey.start, context)
    counts = histogram(field.array)
    farthest = sorted(islice(squares_at(field, len(counts) - 1), MAX_FARTHEST))
    details = CensusDetails(
        journey, field.reason, field.array, field.corner, context.budget.clock.seconds
    )
    return Census(counts, sum(counts), field.complete, farthest, details)
