"""With `jit=True`, a user's functions mean what they mean in plain Python."""

from dataclasses import replace

import numba
import numpy as np
import pytest

from leaper import InputError, Problem, census, distances, solve

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def compiled_cost(problem, **options):
    result = solve(replace(problem, jit=True), **options)
    assert result.compiled
    return result.cost


@pytest.mark.parametrize("kind", [np.uint8, np.uint64])
def test_int_widens_an_item_of_an_array(kind):
    def climb(a, h):
        if a < 2 and int(h[a + 1]) - int(h[a]) <= 1:
            yield a + 1

    assert compiled_cost(Problem(0, goal=2, neighbors=climb, data=np.array([1, 0, 1], kind))) == 2


def test_a_jitted_helper_keeps_its_signature_and_options_and_returns_a_python_integer():
    low_byte = numba.njit("uint8(int64)")(lambda n: n)
    quotient = numba.njit(error_model="numpy")(lambda n: 1 // n)

    @numba.njit(locals={"byte": numba.uint8})
    def wrapped(n):
        byte = n
        return byte  # noqa: RET504

    def neighbors(n):
        fell = low_byte(n + 100) - wrapped(n) < 0
        return (low_byte(n + 100) + fell + quotient(0),)

    problem = Problem(0, goal=45, neighbors=neighbors)
    assert compiled_cost(problem) == solve(problem).cost == 3  # 100, 200, and 300 - 256 + 1.


def test_arguments_may_have_defaults():
    def step(n, k=3, *, sign=1):
        yield n + sign * k

    assert compiled_cost(Problem(0, goal=9, neighbors=step)) == 3


def test_a_negative_power_is_left_to_plain_python():
    def neighbors(n):
        if n != 2500 or 2 ** (2499 - n) > 0:
            yield n + 1

    with pytest.warns(UserWarning, match="fails at 2500 only when compiled"):
        assert solve(Problem(0, goal=2600, neighbors=neighbors, jit=True)).cost == 2600


def past_64_bits(n, first):
    """From `first` on the product overflows when compiled, so there is no move."""
    if n < 6000 and (n < first or n * 2**62 * 4 > 0):
        yield n + 1


@pytest.mark.parametrize("first", [1, 700])
def test_every_verb_goes_on_in_plain_python_if_compiled_moves_are_missing(first):
    problem = Problem(0, goal=6000, neighbors=past_64_bits, data=first, jit=True)
    with pytest.warns(UserWarning, match=f"from {first} to {first + 1} exists only in plain"):
        assert solve(problem).cost == 6000
    with pytest.warns(UserWarning, match="jit=True"):
        assert census(problem).total == 6001
    with pytest.warns(UserWarning, match="jit=True"):
        assert len(distances(problem)) == 6001


def test_states_are_sampled_from_all_through_a_search():
    def neighbors(n):
        yield n + 1
        if n >= 5000 and n * 2**62 * 4 > 0:
            yield n + 2

    with pytest.warns(UserWarning, match="exists only in plain Python"):
        result = solve(Problem(0, is_goal=lambda n: n >= 9000, neighbors=neighbors, jit=True))
    assert (result.cost, result.compiled) == (5000 + 2000, False)


def test_collections_that_numba_cannot_read_point_to_data():
    roads = [[1, 2], [2], []]
    with pytest.raises(InputError, match=r"roads is a list of lists.*pass an array as data="):
        solve(Problem(0, goal=2, neighbors=lambda n: roads[n], jit=True))


def test_object_mode_is_an_input_error():
    @numba.njit
    def helper(n):
        with numba.objmode(m="int64"):
            m = n + 1
        return int(m)

    with pytest.raises(InputError, match="helper uses Numba's object mode"):
        solve(Problem(0, goal=2, neighbors=lambda n: (helper(n),), jit=True))


def test_a_beam_on_float_costs_ends_when_there_is_no_solution():
    problem = Problem(0, goal=9, edges=lambda n: (((n + 1) % 3, 0.5),), jit=True)
    assert solve(problem, algorithm="beam", max_nodes=1000).status == "unsolvable"


@pytest.mark.parametrize("algorithm", ["astar", "beam"])
def test_an_estimate_that_is_rounded_up_does_not_make_a_goal_too_far(algorithm):
    problem = Problem(
        0, goal=3, edges=lambda n: ((n + 1, 1.0),), heuristic=lambda n: (3 - n) * 0.1 * 10
    )
    assert compiled_cost(problem, algorithm=algorithm, max_cost=3) == 3
