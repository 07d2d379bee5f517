"""The finite part of the proof in docs/knight-formula.md, and that the code is that formula."""

from itertools import product
from random import Random

import numpy as np
import pytest

from leaper.limits import MAX_COORDINATE
from leaper.model.knight import open_distance, rectangle_distance

import oracle


def meets_the_conditions(n, x, y):
    return 2 * n >= x and 2 * n >= y and 3 * n >= x + y and (n - x - y) % 2 == 0


def offsets():
    """Small offsets, and ones of every size near the lines where the binding condition changes."""
    yield from product(range(40), repeat=2)
    random = Random(439)
    for digits in range(2, 19):
        x = random.randrange(10 ** (digits - 1), 10**digits)
        for y, shift in product((6, x // 2, x - 6, random.randint(6, x)), range(-6, 7)):
            yield x, abs(y + shift)


@pytest.mark.parametrize("sides", [*product(range(4, 13), repeat=2), (4, 40), (45, 5)])
def test_every_pair_on_the_base_cases_rectangles_from_4_to_8_and_on_larger_ones(sides):
    squares = [*product(*map(range, sides))]
    for start in squares:
        by_formula = {goal: rectangle_distance(*sides, *start, *goal) for goal in squares}
        assert by_formula == oracle.square_distances(start, *sides)


def test_the_code_gives_the_least_number_that_meets_the_conditions():
    for x, y in offsets():
        n = open_distance(x, y) - 2 * (sorted((x, y)) in ([0, 1], [2, 2]))
        assert meets_the_conditions(n, x, y)
        assert not meets_the_conditions(n - 2, x, y)
        assert open_distance(-y, x) == open_distance(x, -y) == open_distance(x, y)


def test_the_induction_step_saves_a_move():
    for x, y in offsets():
        if x >= max(6, y):
            assert open_distance(x - 2, y - 1) == open_distance(x, y) - 1


def test_arrays_agree_with_integers_up_to_the_largest_coordinates():
    far = 2 * MAX_COORDINATE
    pairs = [*offsets(), (far, far), (far, 0), (-far, far - 1)]
    assert open_distance(*np.array(pairs).T).tolist() == [open_distance(*pair) for pair in pairs]
