"""Pattern tables hold exact costs, are planned well, and are shared and kept."""

from collections import deque
from random import Random

import numpy as np
import pytest

from leaper import Puzzle
from leaper.families import family_of
from leaper.families.puzzle.heuristics.patterns import _guide, obtain
from leaper.kernels.algorithms.idastar.expanders import choice, tile_tables
from leaper.kernels.algorithms.idastar.search import idastar
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.spaces.puzzle.layout import layout_of
from leaper.spaces.puzzle.packing import packing_of
from leaper.tables import cache
from leaper.tables.partition import partition
from leaper.tables.patterns import Plan, Tables, ladder, obtain_tables

import oracle


def sliding(side):
    tiles = [".", *map(str, range(1, side * side))]
    goal = "/".join(" ".join(tiles[i : i + side]) for i in range(0, len(tiles), side))
    return layout_of(Puzzle(goal, goal, piece="wazir"))


def finish(work, *arguments, **limits):
    context = Context.under(Limits(**limits))
    return context.finish(work(*arguments, context.budget))


def costs_of_a_group(layout, group):
    """The fewest moves of the group's pieces, for each position with the others as 255."""
    others = 255 if layout.pieces.empties == 1 else 0  # With several empty squares, they vanish.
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
    for _ in range(40):
        layout = layout_of(oracle.random_puzzle(random, turns=False))
        labels = range(1, len(layout.pieces.labels))
        group = tuple(sorted(random.sample(labels, random.randint(1, min(3, len(labels))))))
        plan = Plan(layout, (group,))
        (pattern, order, moved), tables = plan.views[0][0], finish(obtain_tables, plan)
        table = tables.data[tables.starts[pattern] :]
        index = pattern.indexer(table)
        for cells, cost in costs_of_a_group(layout, group).items():
            squares = [[moved[s] for s, cell in enumerate(cells) if cell == k] for k in order]
            assert table[index(squares, moved[cells.index(0)])] == cost, (layout.key, group)
            compared += 1
    assert compared > 5000


@pytest.mark.parametrize(("goal", "piece"), [("123/4.5/678", "wazir"), ("ABA/C.C/ABA", "king")])
def test_a_move_changes_the_estimate_by_at_most_one(goal, piece):
    layout, random = layout_of(Puzzle(goal, goal, piece=piece)), Random(2)
    estimate, packing = (
        finish(obtain, Plan(layout, partition(layout, 600))).plain(),
        packing_of(layout),
    )
    state, h = packing.goals[0], 0
    for _ in range(2000):
        state = random.choice(list(packing.moves[0](state)))
        assert abs(h - (h := estimate.of(state))) <= 1


@pytest.mark.parametrize(
    ("goal", "piece", "most"),
    [("123/4.5/678", "wazir", 600), (".12/345", "king", 130), ("1#2/3.4/56#", "king", 50)],
)
def test_fetching_entries_in_blocks_searches_the_same_tree(goal, piece, most, monkeypatch):
    monkeypatch.setattr(choice, "_LESSONS", {30: 3000})
    distances = oracle.puzzle_distances(puzzle := Puzzle(goal, goal, piece=piece))
    layout = layout_of(puzzle)
    heuristic = finish(obtain, Plan(layout, partition(layout, most)))
    assert tile_tables.suits(layout, heuristic.compiled())

    def search(board):
        family, context = (
            family_of(Puzzle(board, goal, piece=piece)),
            Context.under(Limits(workers=1)),
        )
        space, h = family.kernel_space(context.budget), heuristic.plain().of(family.space.start)
        path = context.finish(idastar(space, context, heuristic.compiled(), h))
        assert family.replay(path).cost == distances[board]
        return path, context.counters.expanded, context.counters.generated

    boards = Random(3).sample(list(distances), 20)
    in_blocks = list(map(search, boards))
    monkeypatch.setattr(tile_tables, "suits", lambda *_: False)
    assert in_blocks == list(map(search, boards))


def test_the_24_puzzle_gets_korf_and_felners_groups_in_two_tables():
    plan = next(
        plan for plan in finish(ladder, sliding(5), memory_limit="1G") if plan.name == "6-6-6-6"
    )
    published = [
        (1, 5, 6, 10, 11, 12),
        (2, 3, 4, 7, 8, 9),
        (13, 14, 18, 19, 23, 24),
        (15, 16, 17, 20, 21, 22),
    ]
    assert published in [sorted(tuple(sorted(e.labels)) for e in view) for view in plan.views]
    assert (len(plan.views), len(plan.patterns)) == (2, 2)


def test_the_ladder_ends_where_memory_does():
    def names(memory):
        return [plan.name for plan in finish(ladder, sliding(4), memory_limit=memory)]

    assert names("20M") == ["4-4-4-3", "5-5-5"]
    assert names("8G") == ["4-4-4-3", "5-5-5", "6-6-3", "7-7-1", "8-7"]


def test_an_index_past_32_bits_is_exact():
    plan = finish(ladder, sliding(5), memory_limit="100G")[-1]
    pattern = max(plan.patterns, key=lambda pattern: pattern.pieces)._replace(home=None)
    last = [[square] for square in range(24, 17, -1)]
    assert pattern.indexer(memoryview(b""))(last, 0) == 25 * 24 * 23 * 22 * 21 * 20 * 19 - 1


def test_kernels_read_entries_past_32_bits():
    puzzle, far = Puzzle.load("eight"), 2**32
    family, context = family_of(puzzle), Context.under(Limits(workers=1))
    plan = Plan(family.layout, partition(family.layout, 600))
    tables, memory = finish(obtain_tables, plan), np.zeros(far + 2**16, np.uint8)  # Never touched.
    memory[far : far + len(tables.data)] = tables.data
    moved = Tables(memory.data, {pattern: far + at for pattern, at in tables.starts.items()})
    search = idastar(family.kernel_space(context.budget), context, _guide(plan, moved), 31)
    assert family.replay(context.finish(search)).cost == 31  # Reinefeld (1993): the most there is.
    assert context.counters.expanded < 10_000


def test_a_table_that_was_finished_outlives_a_stopped_run():
    layout, context = sliding(3), Context.under(Limits())
    plan = Plan(layout, ((1, 2, 3), (4, 5, 6, 7, 8)))
    steps, price = obtain_tables(plan, context.budget), plan.seconds
    while not cache.entries():
        next(steps)
    steps.close()
    assert len(cache.entries()) == 1
    assert 0 < plan.seconds < price
    finish(obtain_tables, plan)
    assert plan.seconds == 0


def test_more_cores_do_not_make_stored_tables_cheaper(monkeypatch):
    monkeypatch.setattr("leaper.runtime.machine.available_cores", lambda: 8)
    plan = Plan(sliding(3), ((1, 2, 3), (4, 5, 6, 7, 8)))
    one, many = (Context.under(Limits(workers=n)).budget for n in (1, 8))
    assert plan.price(many) < plan.price(one)
    finish(obtain_tables, plan)
    assert plan.price(many) == plan.price(one) > 0
