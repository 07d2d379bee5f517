"""Faster ways to search narrow kinds of puzzle, and the one place where they are chosen.

Each accelerator has a name by which `LEAPER_WITHOUT` switches it off, and a function that says
where it applies. This module imports their kernels only when they are wanted. The plain half
of `pebbles` lies in `puzzle/pebbles.py`, because `Packing`, on which all of these build, uses it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from leaper.distance import Damaged
from leaper.model.puzzle import Puzzle
from leaper.puzzle.accelerators import cars, lookup, two_labels
from leaper.puzzle.layout import Cells, Layout, layout_of
from leaper.puzzle.pebbles import is_chosen as has_pebble_moves
from leaper.runtime.accelerators import is_on
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps

if TYPE_CHECKING:
    from leaper.distance.ranked import Method
    from leaper.family.census import Layer
    from leaper.family.lines import Batch, LineAnswer
    from leaper.jit.interface import Domain, KernelHeuristic, KernelSpace
    from leaper.kernels.idastar.expander import Recipe
    from leaper.layers.problem import BidirectionalProblem


def fastest_domain(layout: Layout) -> "tuple[Domain, int]":
    """The fastest compiled domain that has the puzzle's moves, and its fanout."""
    from leaper.puzzle.accelerators.pebbles import pebble_domain
    from leaper.puzzle.accelerators.walker import walker_domain, walker_of
    from leaper.puzzle.compiled.words import words_of

    if is_on("walker") and (walker := walker_of(layout)):
        return walker_domain(layout, walker)
    return pebble_domain(layout) if has_pebble_moves(layout) else words_of(layout).general_domain


def kernel_space(layout: Layout, start: Cells, budget: Budget) -> "KernelSpace":
    """The compiled search from `start` to the goal, with the accelerators that apply to it."""
    with budget.paused():
        from leaper.puzzle.compiled.words import words_of
    space = words_of(layout).kernel_space(start, *fastest_domain(layout))
    return space._replace(choose_expansion=partial(choose_expansion, layout))


def choose_expansion(
    layout: Layout, space: "KernelSpace", heuristic: "KernelHeuristic", effort: int, budget: Budget
) -> "Recipe | None":
    """How IDA* is to expand its nodes once it has expanded `effort`, unless in the general way."""
    with budget.paused():
        from leaper.puzzle.accelerators import costs, duplicates
        from leaper.puzzle.accelerators.tiles import recipe as tiles
        from leaper.puzzle.accelerators.two_labels import expander as vectors
    prunes = is_on("duplicate-pruning") and duplicates.applies(layout)

    def sequences(node_cost: float = 1) -> int:
        work = effort * node_cost
        return duplicates.sequences_for(layout, heuristic, work, budget) if prunes else 0

    if is_on("two-label-expander") and vectors.applies(heuristic, layout):
        return vectors.recipe(layout, heuristic, sequences(vectors.NODE_COST))
    if is_on("cost-expander") and costs.applies(heuristic, layout):
        return costs.recipe(layout, heuristic, sequences())
    if is_on("tile-expander") and tiles.applies(heuristic, layout):
        packs = is_on("packed-patterns")
        packed = packs and tiles.is_worth_packing(layout, heuristic.table, effort, budget)
        return tiles.recipe(layout, heuristic, sequences(), packed)
    return duplicates.recipe(layout, space, heuristic, due) if (due := sequences()) else None


def faster_matching(layout: Layout) -> "KernelHeuristic | None":
    """A compiled `matching` that is faster than the Hungarian method, if there is one."""
    from leaper.puzzle.accelerators import flow

    return flow.flow_heuristic(layout) if is_on("flow") and flow.applies(layout) else None


def has_faster_layers(layout: Layout, heuristic: str = "matching") -> bool:
    """Whether searches in sorted layers have a faster step than the general one."""
    return heuristic == "matching" and is_on("two-label-step") and two_labels.step_applies(layout)


def faster_layered_problem(
    layout: Layout, start: Cells, heuristic: str, budget: Budget
) -> "BidirectionalProblem | None":
    """The puzzle with that faster step, if it `has_faster_layers`."""
    if not has_faster_layers(layout, heuristic):
        return None
    with budget.paused():
        from leaper.puzzle.accelerators.two_labels.layered import two_label_problem
    return two_label_problem(layout, start)


def faster_beam(
    layout: Layout, start: Cells, heuristic: str
) -> Callable[[int, Context], Steps[None]] | None:
    """A compiled beam that is faster than the general one. It takes the start's estimate."""

    def beam(h: int, context: Context) -> Steps[None]:
        with context.budget.paused():
            from leaper.puzzle.accelerators.two_labels.beam import layered_beam
        yield from layered_beam(layout, start, h, context)

    applies = has_faster_layers(layout, heuristic) and start != layout.goal.cells
    return beam if is_on("two-label-beam") and applies else None


def faster_table_method(layout: Layout) -> "Method[Layout] | None":
    """A faster way to fill the complete table than the general builder's."""
    applies = is_on("bitwise-builder") and two_labels.builder_applies(layout)
    return two_labels.builder_method(layout) if applies else None


def faster_census(layout: Layout, context: Context) -> "Iterator[Layer] | None":
    """The layers of a faster search from the listed goals than the general one, in memory."""
    has_rewrites = any(any(section.rows) for section in layout.rewrites.sections)
    if has_rewrites or not (layout.rewrites.permutations and is_on("orbit")):
        return None
    with context.budget.paused():
        from leaper.puzzle.accelerators.orbit import Orbit
    orbit = Orbit(layout, list(layout.goal.arrangements()))
    return orbit.layers(context) if orbit.fits else None


def batch_answers(
    puzzle: Puzzle, batch: "Batch", lines: Sequence[str], detailed: bool
) -> "Sequence[LineAnswer | None]":
    """Many lines' answers at once, as `Lines.answer_together` describes them."""
    if not detailed and cars.applies(puzzle, batch, len(lines)) and is_on("cars"):
        from leaper.puzzle.accelerators.cars.batch import car_costs

        return car_costs(puzzle, lines)
    if not (lookup.applies(puzzle, batch, len(lines)) and is_on("lookup")):
        return ()
    layout = layout_of(puzzle)
    if not detailed:
        from leaper.puzzle.accelerators.lookup.costs import answers
    elif lookup.descent_applies(puzzle, len(lines)) and is_on("descent"):
        from leaper.puzzle.accelerators.lookup.descent import answers
    else:
        return ()
    with suppress(Damaged):  # Solving a line by itself then drops the table.
        return answers(puzzle, batch.shared(layout).table, lines, batch.limits.max_cost)
    return ()
