"""The step for boards of two labels, against the plain tier's moves and `matching`."""

import pickle
from itertools import product
from random import Random

import numpy as np
import pytest

from leaper import Puzzle
from leaper.layers.step import ANY, ChildBounds, expand, step_for
from leaper.layers.sums import Field, tabulate
from leaper.puzzle.accelerators.two_labels import step_applies
from leaper.puzzle.accelerators.two_labels.beam import tie_breaker
from leaper.puzzle.accelerators.two_labels.domain import pack
from leaper.puzzle.accelerators.two_labels.layered import two_label_problem
from leaper.puzzle.compiled.costs import tie_costs
from leaper.puzzle.heuristics import matching
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of
from leaper.puzzle.symmetry import fixing
from leaper.runtime.sides import BACKWARD, FORWARD

SWAP = "BBBBBBB/WBBBBBB/WWBBBBB/WWW.BBB/WWWWWBB/WWWWWWB/WWWWWWW"


def shuffled(width, height, holes=0, piece="knight"):
    random, size = Random(width), width * height - holes
    labels = [*("A" * random.randint(1, size - 2)).ljust(size - 1, "B"), "."]
    text = "/".join(["?" * width] * height)
    for square in random.sample([i for i, mark in enumerate(text) if mark == "?"], holes):
        text = f"{text[:square]}#{text[square + 1 :]}"
    ends = (text.replace("?", "{}").format(*random.sample(labels, size)) for _ in range(2))
    return Puzzle(*ends, piece=piece)


def swap(start, piece="knight"):
    return Puzzle(start, start.translate(str.maketrans("BW", "WB")), piece=piece)


def plain_children(puzzle, positions):
    """Each child's class, and its estimates to the goal and to the start."""
    layout = layout_of(puzzle)
    packing, symmetries = packing_of(layout), fixing(layout, layout.encode(puzzle.start))
    ends = layout, layout.reversed_to(puzzle.start)
    heuristics = [matching.prepare(end, None).plain() for end in ends]
    for cells in positions:
        for child in packing.moves[FORWARD](packing.pack(cells)):
            images = [pack(each.image(packing.cells(child))) for each in symmetries]
            yield min(images), [each.of(child) for each in heuristics]


def check(puzzle, counts, compiled=True):
    layout, random = layout_of(puzzle), Random(0)
    assert step_applies(layout)
    start = layout.encode(puzzle.start)
    problem = pickle.loads(pickle.dumps(two_label_problem(layout, start)))
    step = step_for(problem)
    if not compiled:
        step = step._replace(kernel=getattr(step.kernel, "__wrapped__", step.kernel))
    for count in counts:
        positions = [start, *(bytes(random.sample(start, len(start))) for _ in range(count))]
        parents = np.array([pack(cells) for cells in positions[:count]], np.int64)
        children = list(plain_children(puzzle, positions[:count]))
        h = random.choice(children)[1] if children else [0, 0]
        choices = product((FORWARD, BACKWARD), (-1, 0, 1, None), (-3, -2, -1, 0, 1, 2, None))
        for side, more, lead in choices if compiled else [(BACKWARD, None, 0)]:
            most_ahead = ANY if more is None else h[side] + more
            most_lead = ANY if lead is None else h[side] - h[1 - side] + lead
            near = [child for child in children if child[1][side] <= most_ahead]
            kept = [(key, e[side]) for key, e in near if e[side] - e[1 - side] <= most_lead]
            beyond = [key for key, e in near if e[side] - e[1 - side] > most_lead]
            for lists_beyond in [True, False][: 1 + compiled]:
                bounds = ChildBounds(side, most_ahead, most_lead, lists_beyond)
                found = expand(problem, parents, bounds, step)
                assert found.generated == len(children)
                assert sorted(zip(found.kept, found.estimates, strict=True)) == sorted(kept)
                assert sorted(found.beyond) == (sorted(beyond) if lists_beyond else [])


@pytest.mark.parametrize(
    "puzzle",
    [
        shuffled(4, 4),
        shuffled(6, 6, holes=2),
        shuffled(7, 8),
        swap(SWAP),
        swap("BBBBB/WBBBB/WW.BB/WWWWB/WWWWW"),
    ],
)
def test_the_children_are_those_of_the_plain_tier(puzzle):
    check(puzzle, [0, 1, 15, 17, 35])


@pytest.mark.parametrize(
    "puzzle",
    [
        shuffled(8, 8, holes=7),  # It has more groups of edges than a knight's usual eight.
        shuffled(14, 2, piece="wazir"),
        swap("/".join("B" * 28 + "." + "W" * 28), piece="wazir"),  # The most pieces cross one edge.
    ],
)
def test_so_they_are_on_boards_of_other_shapes_without_compiling(puzzle):
    check(puzzle, [1 if puzzle.board.width == 1 else 3], compiled=False)


def test_a_colour_with_more_than_half_a_word_of_squares_is_left_to_the_general_kernel():
    comb = f"{'A#' * 11}A/.{'B' * 22}/{'A#' * 11}A"
    assert not step_applies(layout_of(Puzzle(comb, comb, piece="wazir")))


def test_the_tie_breaker_adds_up_each_square():
    layout, random = layout_of(swap(SWAP)), Random(0)
    positions = [bytes(random.sample(layout.goal.cells, 49)) for _ in range(19)]
    costs = tie_costs(layout)
    found = tie_breaker(layout).of(np.array(list(map(pack, positions))), 1)
    assert list(found) == [sum(costs[k][s] for s, k in enumerate(cells)) for cells in positions]


def test_sums_read_narrow_and_broad_fields_from_several_words():
    random = np.random.default_rng(0)
    shapes = [(0, 2), (2, 2), (4, 8), (58, 6), (64, 1), (65, 3), (124, 4)]
    fields = [Field(place, random.integers(-99, 99, (2**bits, 3))) for place, bits in shapes]
    states = random.integers(-(2**63), 2**63, (21, 2))
    wanted = sum(terms[(states[:, at // 64] >> at % 64) % len(terms)] for at, terms in fields)
    assert list(tabulate(fields).of(states.ravel(), 2)) == list(wanted.ravel())
