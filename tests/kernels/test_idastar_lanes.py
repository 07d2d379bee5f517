"""IDA* in vectors, for two labels and one empty square, searches the plain tier's tree."""

from math import inf
from random import Random

import pytest

from leaper import Puzzle
from leaper.families import family_of
from leaper.kernels.algorithms.idastar import duplicates
from leaper.kernels.algorithms.idastar.expanders.two_labels import suits, two_labels
from leaper.kernels.algorithms.idastar.worker import Worker
from leaper.kernels.interface import EXHAUSTED, EXPANDED, FULL, GENERATED, PAUSED
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.search.idastar import idastar
from leaper.spaces.subtrees import RemainingWork, Subtrees

# The boards fill 32 and 64 bits or fall short of them, and have from 2 to 16 links a square.
BOARDS = [
    (5, 5, "knight"),
    (4, 8, "knight"),
    (3, 4, "wazir"),
    (3, 11, "king"),
    (8, 8, "knight"),
    (5, 5, "knight+king"),
    (7, 7, "knight+wazir"),
]


def scrambled(rows, columns, piece, moves, seed=0):
    """The family of a puzzle whose start is a random walk away from its goal."""
    random, size = Random(seed), rows * columns

    def text(cells):
        return "/".join("".join(cells[i : i + columns]) for i in range(0, size, columns))

    cells = [*"A" * (size // 2 - 1), ".", *"B" * (size - size // 2)]
    goal = text(cells)
    links = family_of(Puzzle(goal, goal, piece=piece)).layout.graph.links
    for _ in range(moves):
        other = random.choice(links[empty := cells.index(".")])
        cells[empty], cells[other] = cells[other], "."
    return family_of(Puzzle(text(cells), goal, piece=piece))


def in_vectors(family, name, bound, lists=None, quotas=(2**40,)):
    """A worker that has searched within the bound, pausing after each of the quotas in turn."""
    budget, random = Context.under(Limits()).budget, Random(0)
    space, heuristic = family.kernel_space(budget), family.heuristic(name, budget).compiled()
    assert suits(space.layout, heuristic)
    expansion = two_labels(space.layout, heuristic.costs.reshape(-1, 256), lists)
    worker = Worker(space, expansion, bound)
    worker.enter([family.problem.start], effort=10**9)
    while worker.outcome in (PAUSED, FULL):
        if worker.outcome == FULL:
            worker.grow()
        worker.advance(random.choice(quotas))
    return worker


def in_python(family, name, bound):
    """The plain tier's path, counters and least cut within the bound."""
    context = Context.under(Limits())
    work = RemainingWork(
        Subtrees(bound, inf, [[family.problem.start]]), last=True, show=family.show
    )
    steps = idastar(family.space, context, family.heuristic(name, context.budget).plain(), work)
    path = context.finish(steps)
    return path and list(map(family.show, path)), context.counters, work.read().least_cut


def estimate(family, name):
    heuristic = family.heuristic(name, Context.under(Limits()).budget)
    return heuristic.plain().of(family.space.starts[0])


@pytest.mark.parametrize("name", ["misplaced", "distance"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_each_bound_has_the_plain_tiers_nodes_and_next_bound(board, name):
    family = scrambled(*board, moves=2000)
    for bound in range(estimate(family, name), 99):
        path, counters, least_cut = in_python(family, name, bound)
        for quotas in [2**40], [1, 15, 16, 17, 100]:
            worker = in_vectors(family, name, bound, quotas=quotas)
            if path:
                assert worker.path() == path
                continue
            assert (worker.outcome, worker.least_cut) == (EXHAUSTED, least_cut)
            tally = worker.scratch.tally
            assert (tally[EXPANDED], tally[GENERATED]) == (counters.expanded, counters.generated)
        if path or counters.generated > 5000:
            break


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_first_path_is_the_plain_tiers(board):
    for seed in range(5):
        family = scrambled(*board, moves=9, seed=seed)
        bound = estimate(family, "misplaced")
        while not (path := in_python(family, "misplaced", bound)[0]):
            bound += 1
        assert in_vectors(family, "misplaced", bound).path() == path


@pytest.mark.parametrize("board", [(4, 4, "king"), (4, 8, "king"), (8, 8, "king")], ids=str)
def test_an_automaton_leaves_the_nodes_that_a_recursive_search_with_it_has(board):
    family = scrambled(*board, moves=2000)
    layout, bound = family.layout, estimate(family, "misplaced") + 2
    links, goal = layout.graph.links, layout.goal.cells
    _, lists = Context.under(Limits()).finish(duplicates.learn(tuple(links), 20_000))
    sources, targets = duplicates.moves_of(links)

    def count(cells, state, slack):
        """The nodes that are expanded and generated."""
        transitions = range(lists.firsts[state], lists.firsts[state + 1])
        expanded, generated = 1, len(transitions)
        for n in transitions:
            source, target, child = sources[lists.moves[n]], targets[lists.moves[n]], [*cells]
            label = child[target] = cells[source]
            child[source], rise = 0, 1 + (label != goal[target]) - (label != goal[source])
            if rise <= slack:
                below = count(child, lists.after[n], slack - rise)
                expanded, generated = expanded + below[0], generated + below[1]
        return expanded, generated

    tally = in_vectors(family, "misplaced", bound, lists, [7, 1000]).scratch.tally
    cells = layout.encode(family.problem.start)
    assert (tally[EXPANDED], tally[GENERATED]) == count(cells, cells.index(0), 2)
    assert tally[EXPANDED] < in_vectors(family, "misplaced", bound).scratch.tally[EXPANDED]
