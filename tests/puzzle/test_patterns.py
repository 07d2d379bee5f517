"""Patterns give a consistent heuristic, are chosen well, and are shared and kept."""

from random import Random

import numpy as np
import pytest

from leaper import Puzzle
from leaper.distance import cache
from leaper.kernels.idastar.search import idastar
from leaper.puzzle.accelerators import duplicates
from leaper.puzzle.accelerators.tiles.recipe import is_worth_packing
from leaper.puzzle.heuristics.patterns import heuristic_table
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of
from leaper.puzzle.patterns.partition import partition
from leaper.puzzle.patterns.tables import Partition, partitions_by_size
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.subtrees import RemainingWork, Subtrees
from leaper.solver.families import family_of

import oracle


def sliding(side):
    tiles = [".", *map(str, range(1, side * side))]
    goal = "/".join(" ".join(tiles[i : i + side]) for i in range(0, len(tiles), side))
    return layout_of(Puzzle(goal, goal, piece="wazir"))


def partitions(side, memory):
    context = Context.under(Limits(memory_limit=memory))
    return context.finish(partitions_by_size(sliding(side), context.budget))


def build(table):
    context = Context.under(Limits())
    return context.finish(table.build(context))


def patterns(layout, most):
    return build(heuristic_table(Partition(layout, partition(layout, most))))


@pytest.mark.parametrize(("goal", "piece"), [("123/4.5/678", "wazir"), ("ABA/C.C/ABA", "king")])
def test_a_move_changes_the_estimate_by_at_most_one(goal, piece):
    layout, random = layout_of(Puzzle(goal, goal, piece=piece)), Random(2)
    heuristic, packing = patterns(layout, 600).plain(), packing_of(layout)
    state, h = packing.goals[0], 0
    for _ in range(2000):
        state = random.choice(list(packing.moves[0](state)))
        assert abs(h - (h := heuristic.of(state))) <= 1


@pytest.mark.parametrize(
    ("goal", "piece", "most"),
    [("123/4.5/678", "wazir", 600), (".12/345", "king", 130), ("1#2/3.4/56#", "king", 50)],
)
def test_a_long_search_skips_duplicates_and_packs_entries_without_harm(goal, piece, most):
    distances = oracle.puzzle_distances(puzzle := Puzzle(goal, goal, piece=piece))
    heuristic = patterns(layout_of(puzzle), most)
    for board in Random(3).sample(list(distances), 20):
        family = family_of(Puzzle(board, goal, piece=piece))
        context = Context.under(Limits(workers=1))
        space, h = family.kernel_space(context.budget), heuristic.plain().of(family.space.start)
        late = RemainingWork(Subtrees(h, np.inf, [[board]], effort=10**4))
        path = context.finish(idastar(space, context, heuristic.compiled(), h, late))
        assert family.replay(path).cost == distances[board]
    assert duplicates.sequences_for(family.layout, heuristic.compiled(), 10**4, context.budget)
    packs = is_worth_packing(family.layout, heuristic.compiled().table, 10**4, context.budget)
    assert packs == (piece == "wazir")  # A king's move may leave an entry as it is.


def test_the_24_puzzle_gets_korf_and_felners_groups_in_two_tables():
    split = next(each for each in partitions(5, "1G") if each.name == "6-6-6-6")
    published = [
        (1, 5, 6, 10, 11, 12),
        (2, 3, 4, 7, 8, 9),
        (13, 14, 18, 19, 23, 24),
        (15, 16, 17, 20, 21, 22),
    ]
    groups = [sorted(tuple(sorted(each.labels)) for each in image) for image in split.symmetric]
    assert published in groups
    assert (len(split.symmetric), len(split.patterns)) == (2, 2)


def test_the_partitions_end_where_memory_does():
    assert [each.name for each in partitions(4, "20M")] == ["4-4-4-3", "5-5-5"]
    names = [each.name for each in partitions(4, "8G")]
    assert names == ["4-4-4-3", "5-5-5", "6-6-3", "7-7-1", "8-7"]


def test_an_index_past_31_bits_is_exact():
    largest = partitions(5, "100G")[-1]
    pattern = max(largest.patterns, key=lambda pattern: pattern.pieces)._replace(home=None)
    last = [[square] for square in range(24, 17, -1)]
    assert pattern.indexer(memoryview(b""))(last, 0) == 25 * 24 * 23 * 22 * 21 * 20 * 19 - 1


def test_a_table_that_was_finished_outlives_a_stopped_run():
    split = Partition(sliding(3), ((1, 2, 3), (4, 5, 6, 7, 8)))
    whole = split.table()
    steps = whole.build(Context.under(Limits()))
    while not cache.entries():
        next(steps)
    steps.close()
    assert len(cache.entries()) == 1
    assert split.table().builder
    assert split.table().work < whole.work
    build(split.table())
    assert split.table().builder is None
