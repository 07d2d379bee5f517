"""With `jit=True`, a user's functions mean what they mean in plain Python."""

import math
import operator
from dataclasses import replace

import numba
import numpy as np
import pytest

from leaper import InputError, Problem, census, distances, solve
from leaper.problem.compiled.space import CompiledFault, CompiledProblem
from leaper.problem.moves import problem_space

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
    """From `first` on the product overflows when compiled."""
    if n < 6000 and (n < first or n * 2**62 * 4 > 0):
        yield n + 1


@pytest.mark.parametrize("first", [1, 700])
def test_every_verb_goes_on_in_plain_python_after_an_overflow(first):
    problem = Problem(0, goal=6000, neighbors=past_64_bits, data=first, jit=True)
    with pytest.warns(UserWarning, match=f"fails at {max(first, 1)} only when compiled"):
        assert solve(problem).cost == 6000
    with pytest.warns(UserWarning, match="jit=True"):
        assert census(problem).total == 6001
    with pytest.warns(UserWarning, match="jit=True"):
        assert len(distances(problem)) == 6001


def test_an_overflow_at_one_state_of_a_long_search_is_caught():
    def neighbors(n):
        yield n + 1
        if n == 3000 and n**6 > 10**18 * 9:
            yield 5000

    with pytest.warns(UserWarning, match="fails at 3000 only when compiled"):
        result = solve(Problem(0, goal=5000, neighbors=neighbors, jit=True))
    assert (result.cost, result.compiled) == (3001, False)


ALL_BITS = 2**64 - 1


def product(a, b):
    return a * b


def operate(which, a, b):
    if which == 0:
        a += b
        return a
    if which == 1:
        return a - b
    if which == 2:
        return product(a, b)
    if which == 3:
        return a ** (b % 70)
    if which == 4:
        return a << b % 70
    if which == 5:
        return a >> b % 70
    if which == 6:
        return -a
    if which == 7:
        return abs(a)
    if which == 8:
        return a // (b | 1)
    if which == 9:
        return divmod(a, b | 1)[0]
    if which == 10:
        return sum([a, b])
    if which == 11:
        return int(a * 2.0)
    if which == 12:
        return math.floor(a * 1.5)
    if which == 13:
        return round(a * 1.5)
    if which == 14:
        return a & ALL_BITS
    if which == 15:
        return operator.mul(*(a, b))
    if which == 16:
        return pow(a, 3)
    if which == 17:
        return sorted([a, b], key=lambda n: n * n)[0]
    if which == 18:
        return int(min(a, math.inf))
    if which == 19:
        return int(a == float(a))
    if which == 20:
        return int(a if b else 0.5)
    if which == 21:
        return math.gcd(a, a)
    if which == 22:
        narrow = np.zeros(1, np.int8)
        narrow[0] = a
        return int(narrow[0])
    try:
        return product(a, b)
    except Exception:
        return 0


@pytest.mark.parametrize("which", range(24))
def test_a_compiled_operation_gives_pythons_integer_or_a_fault(which):
    def neighbors(state):
        return ((0, operate(*state), 0),)

    problem = Problem((0, 0, 0), goals=(), neighbors=neighbors, jit=True)
    compiled = CompiledProblem(problem, problem_space(problem))
    small = [0, 1, -1, 2, -2, 3, 7]
    large = [62, 63, 64, 2**21, 2**32, -(2**31), 2**53 + 1, 2**62, 2**63 - 1, -(2**63)]
    for a in small + large:
        for b in small + large:
            try:
                [((_, found, _), _)] = compiled.edges((which, a, b), 0)
            except CompiledFault:
                assert not (0 <= a <= 7 and 0 <= b <= 7)
            else:
                assert found == operate(which, a, b), (a, b)


def test_a_state_of_more_than_63_bits_is_left_to_plain_python():
    problem = Problem(0, is_goal=lambda n: n > 0, neighbors=lambda n: (ALL_BITS,), jit=True)
    with pytest.warns(UserWarning, match="fails at 0 only when compiled"):
        assert solve(problem).path == [0, ALL_BITS]


@pytest.mark.parametrize("kind", [list, tuple])
def test_every_item_of_a_nested_constant_counts_towards_the_limit(kind):
    grid = kind(kind([1] * 141) for _ in range(141))
    with pytest.raises(InputError, match=r"grid is a \w+ of 19,881 items.*pass an array as data="):
        solve(Problem(0, goal=2, neighbors=lambda n: (n + grid[n][n],), jit=True))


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
