"""The kernels that build patterns and search with them, against plain Python."""

from collections import deque
from random import Random

import numpy as np
import pytest
from one_bound import assert_same_search, made, new_context

from leaper import Puzzle
from leaper.puzzle.accelerators.tiles import recipe as tile_recipe
from leaper.puzzle.heuristics.patterns import heuristic_from
from leaper.puzzle.layout import layout_of
from leaper.puzzle.patterns.partition import partition
from leaper.puzzle.patterns.tables import Partition, PatternTables
from leaper.solver.families import family_of

import oracle


def build(split):
    context = new_context()
    return context.finish(split.table().build(context))


def costs_of_a_group(layout, group):
    """The fewest moves of the group's pieces, for each position with the others as 255."""
    others = 255 if layout.gaps == 1 else 0  # With several empty squares, they vanish.
    goal = tuple(label if label in (0, *group) else others for label in layout.goal.cells)
    costs, queue = {}, deque([(goal, 0)])
    while queue:
        cells, cost = queue.popleft()
        if cells in costs:
            continue
        costs[cells] = cost
        for a, targets in enumerate(layout.graph.links):
            for b in (b for b in targets if cells[a] and not cells[b]):
                moved = list(cells)
                moved[a], moved[b] = 0, cells[a]
                free = cells[a] == 255
                (queue.appendleft if free else queue.append)((tuple(moved), cost + (not free)))
    return costs


def test_every_entry_is_what_a_search_of_the_group_alone_finds():
    random, compared = Random(1), 0
    # Rows of 24 and 120 entries fill some vectors and then part of one.
    cases = [(layout_of(Puzzle(*["123/4.5/678"] * 2, piece="wazir")), (1, 2, 3, 4))]
    cases.append((layout_of(Puzzle(*["12/3./45"] * 2, piece="king")), (1, 2, 3, 4, 5)))
    for _ in range(40):
        layout = layout_of(oracle.random_puzzle(random, turns=False))
        labels = range(1, len(layout.pieces.labels))
        group = random.sample(labels, random.randint(1, min(3, len(labels))))
        cases.append((layout, tuple(sorted(group))))
    for layout, group in cases:
        split = Partition(layout, (group,))
        (pattern, order, moved), tables = split.symmetric[0][0], build(split)
        table = tables.data[tables.starts[pattern] :]
        index = pattern.indexer(table)
        for cells, cost in costs_of_a_group(layout, group).items():
            squares = [[moved[s] for s, cell in enumerate(cells) if cell == k] for k in order]
            assert table[index(squares, moved[cells.index(0)])] == cost, (layout.key, group)
            compared += 1
    assert compared > 5000


def assert_same_searches(family, heuristic, pack):
    assert tile_recipe.applies(heuristic.compiled(), family.layout)
    expansion = made(tile_recipe.recipe(family.layout, heuristic.compiled(), 0, pack))
    bound = heuristic.plain().of(family.space.start)
    while not assert_same_search(family, heuristic, expansion, bound):
        bound += 1


@pytest.mark.parametrize(
    ("goal", "piece", "most", "pack"),
    [
        (".12/345/678", "wazir", 600, False),
        ("123/4.5/678", "wazir", 600, True),
        ("123/4.5/67#", "king", 400, False),
        ("1#2/3.4/56#", "king", 50, False),
    ],
)
def test_each_bound_has_the_plain_tiers_nodes_and_next_bound(goal, piece, most, pack):
    layout, random = layout_of(Puzzle(goal, goal, piece=piece)), Random(3)
    split = Partition(layout, partition(layout, most))
    heuristic, family = (
        heuristic_from(split, build(split)),
        family_of(Puzzle(goal, goal, piece=piece)),
    )
    state = family.space.start
    for _ in range(6):
        for _ in range(60):
            state = random.choice(list(family.space.edges()(state)))[0]
        scrambled = family_of(Puzzle(family.show(state), family.problem.goal, piece=piece))
        assert_same_searches(scrambled, heuristic, pack)


@pytest.mark.parametrize("pack", [False, True])
def test_entries_and_links_past_32_bits_are_read(pack):
    family, far = family_of(Puzzle.load("eight")), 2**32
    split = Partition(family.layout, partition(family.layout, 600))
    tables, memory = build(split), np.zeros(far + 2**16, np.uint8)  # Zeros take no room until used.
    memory[far : far + len(tables.data)] = tables.data
    moved = PatternTables(memory.data, {each: far + at for each, at in tables.starts.items()})
    heuristic, context = heuristic_from(split, moved), new_context()
    expansion = made(tile_recipe.recipe(family.layout, heuristic.compiled(), 0, packed=False))
    if pack:
        bits = np.zeros(len(memory) // 8, np.uint8)
        bits[far // 8 :] = context.finish(tile_recipe.pack(memory[far:]))
        expansion = expansion._replace(expander=expansion.expander._replace(bits=bits))
    assert not assert_same_search(family, heuristic, expansion, 29)
    path = assert_same_search(family, heuristic, expansion, 31)
    assert len(path) - 1 == 31  # Reinefeld (1993): the most that an 8-puzzle takes.
