"""IDA*'s expanders for one empty square and a cost table search the plain tier's tree."""

from random import Random

import pytest
from one_bound import assert_same_search, compiled, counts, made, new_context

from leaper import Puzzle
from leaper.puzzle.accelerators import costs, duplicates
from leaper.puzzle.accelerators.two_labels import expander
from leaper.solver.families import family_of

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


def prepared(family, name, lists=None):
    """The heuristic, its estimate of the start, and the expansion."""
    heuristic = family.heuristic(name, new_context().budget)
    assert expander.applies(heuristic.compiled(), family.layout)
    expansion = expander.expansion(
        family.layout, heuristic.compiled().costs.reshape(-1, 256), lists
    )
    return heuristic, heuristic.plain().of(family.space.start), expansion


@pytest.mark.parametrize("name", ["misplaced", "distance"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_each_bound_has_the_plain_tiers_nodes_and_next_bound(board, name):
    family = scrambled(*board, moves=2000)
    heuristic, bound, expansion = prepared(family, name)
    while not assert_same_search(family, heuristic, expansion, bound):
        bound += 1
        if counts(compiled(family, expansion, bound))[1] > 40_000:
            break


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_first_path_is_the_plain_tiers(board):
    for seed in range(5):
        family = scrambled(*board, moves=9, seed=seed)
        heuristic, bound, expansion = prepared(family, "misplaced")
        while not assert_same_search(family, heuristic, expansion, bound):
            bound += 1


@pytest.mark.parametrize("board", [(4, 4, "king"), (4, 8, "king"), (8, 8, "king")], ids=str)
def test_an_automaton_leaves_the_nodes_that_a_recursive_search_with_it_has(board):
    family = scrambled(*board, moves=2000)
    layout = family.layout
    links, goal = layout.graph.links, layout.goal.cells
    _, lists = new_context().finish(duplicates.learn(tuple(links), 20_000))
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

    _, h, expansion = prepared(family, "misplaced", lists)
    found = counts(compiled(family, expansion, h + 2, [7, 1000]))
    assert found == count(family.cells, family.cells.index(0), 2)
    assert found < counts(compiled(family, prepared(family, "misplaced")[2], h + 2))


@pytest.mark.parametrize("board", [(9, 9, "knight"), (5, 13, "wazir"), (9, 8, "king")], ids=str)
def test_a_board_past_64_squares_is_searched_a_byte_for_each_square(board):
    family, context = scrambled(*board, moves=14), new_context()
    heuristic = family.heuristic("distance", context.budget)
    assert costs.applies(heuristic.compiled(), family.layout)
    assert not expander.applies(heuristic.compiled(), family.layout)
    expansion = made(costs.recipe(family.layout, heuristic.compiled(), sequences=0))
    bound = heuristic.plain().of(family.space.start)
    while not assert_same_search(family, heuristic, expansion, bound):
        bound += 1
