"""Every store gives the same distances, layers and walks, on graphs that are no puzzle."""

from itertools import pairwise
from random import Random

import pytest

from leaper.distance import hashed, ranked
from leaper.distance.table import walk_down
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.sides import BACKWARD
from leaper.search.space import Space

import oracle

SIZE = 30


def random_spaces():
    """Directed graphs with two goals, each with its distances to the nearer by a brute force."""
    random = Random(1)
    for _ in range(40):
        after = {n: random.sample(range(SIZE), random.randint(0, 3)) for n in range(SIZE)}
        before = {n: [m for m in after if n in after[m]] for n in after}
        goals = random.sample(range(SIZE), 2)
        space = Space(0, goals, goals.__contains__, [after.get, before.get])
        yield space, oracle.breadth_first(goals, before.get)


def in_a_dictionary(space, context):
    search = hashed.search_from(space.goals, space, BACKWARD, context)
    return hashed.HashedDistances(context.finish(search))


def at_their_ranks(space, context):
    ranking = ranked.Numbers(SIZE)
    builder = ranked.PlainBuilder(space.goals, space.neighbors(BACKWARD), ranking, SIZE, context)
    return ranked.StoredDistances(context.finish(ranked.build(builder, "", context)), ranking)


@pytest.mark.parametrize("fill", [in_a_dictionary, at_their_ranks])
def test_a_store_matches_a_brute_force(fill):
    for space, expected in random_spaces():
        table = fill(space, Context.under(Limits()))
        assert list(map(table.distance, range(SIZE))) == list(map(expected.get, range(SIZE)))
        layers = [table.states_at(d, range(count)) for d, count in enumerate(table.counts)]
        assert {state: d for d, layer in enumerate(layers) for state in layer} == expected
        for start, cost in expected.items():
            path = walk_down(table.distance, space.edges(), start)
            assert [expected[state] for state in path] == list(range(cost, -1, -1))
            assert all(b in space.neighbors()(a) for a, b in pairwise(path))


def test_only_what_the_start_reaches_is_listed_and_only_up_to_a_size():
    for space, expected in random_spaces():
        reached, context = oracle.breadth_first([0], space.neighbors()), Context.under(Limits())
        known = context.finish(hashed.reachable_distances(space, context, len(reached)))
        assert known == {state: cost for state, cost in expected.items() if state in reached}
        assert context.finish(hashed.reachable_distances(space, context, len(reached) - 1)) is None
