"""The heuristics are plain Python until a kernel uses them, so these tests compile nothing."""

from itertools import permutations
from random import Random

import numpy as np
import pytest

from leaper import Puzzle
from leaper.puzzle.accelerators import fastest_domain
from leaper.puzzle.accelerators.flow import applies, flow_heuristic
from leaper.puzzle.compiled.matching import matching_heuristic
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.graph import UNREACHABLE
from leaper.puzzle.layout import layout_of

from oracle import square_distances


def space_of(layout, cells):
    return words_of(layout).kernel_space(cells, *fastest_domain(layout))


def board(random, width, height, cells, piece="knight"):
    cells = random.sample(cells, len(cells))
    text = "/".join("".join(cells[i : i + width]) for i in range(0, width * height, width))
    return layout_of(Puzzle(text, text, piece=piece))


def random_layout(random):
    width, height = random.choice([(8, 8), (random.randint(2, 8), random.randint(2, 8))])
    holes = random.choice([0, width * height // 5])
    pieces = random.randint(1, width * height - holes - 1)
    cells = random.choices("ABCDE"[: random.randint(1, 5)], k=pieces) + ["#"] * holes
    cells += ["."] * (width * height - len(cells))
    piece = random.choice(["knight", "knight", "wazir", "zebra", "camel", "1,2+0,1"])
    return board(random, width, height, cells, piece)


def general(layout, cells):
    heuristic, space = matching_heuristic(layout), space_of(layout, cells)
    return heuristic.begin(space.domain, space.start, np.zeros(heuristic.memo_size(), np.int64))


@pytest.mark.parametrize("seed", range(25))
def test_the_flow_agrees_with_the_general_method_afresh_and_move_by_move(seed):
    random = Random(seed)
    layout = random_layout(random)
    assert applies(layout)
    heuristic, words = flow_heuristic(layout), words_of(layout)
    size = heuristic.memo_size()
    memo, cells = np.zeros(2 * size, np.int32), bytearray(layout.goal.cells)
    for _ in range(2):  # The second time, the memo holds another position's flows.
        for squares in layout.graph.components:
            labels = random.sample([cells[s] for s in squares], len(squares))
            for square, label in zip(squares, labels, strict=True):
                cells[square] = label
        space = space_of(layout, bytes(cells))
        h, row = heuristic.begin(space.domain, space.start, memo), 0
        assert h == general(layout, bytes(cells))
        for _ in range(3):
            arcs = [(a, b) for a, links in enumerate(layout.graph.links) for b in links]
            legal = [(a, b) for a, b in arcs if cells[a] and not cells[b]]
            for a, b in random.sample(legal, min(1, len(legal))):
                move, state = a | b << 8 | cells[a] << 16, words.fields.pack(bytes(cells))
                h = heuristic.after(space.domain, state, move, h, memo, row, size - row)
                cells[a], cells[b], row = 0, cells[a], size - row
                assert h == general(layout, bytes(cells))


def test_the_flow_is_the_cheapest_of_all_assignments():
    random = Random(3)
    for _ in range(10):
        layout = board(random, 5, 4, list("AAAAA" + "." * 15))
        cells = bytes(random.sample(layout.goal.cells, 20))
        far = [square_distances(layout.squares[s], 5, 4) for s in range(20) if cells[s]]
        targets = [layout.squares[s] for s in layout.goal.targets[1]]
        least = min(sum(map(dict.get, far, order)) for order in permutations(targets))
        heuristic, space = flow_heuristic(layout), space_of(layout, cells)
        memo = np.zeros(heuristic.memo_size(), np.int32)
        assert heuristic.begin(space.domain, space.start, memo) == least


def test_a_piece_that_cannot_reach_a_target_makes_the_goal_unreachable():
    puzzle = Puzzle(".../.A./...", "A../.../...")
    layout = layout_of(puzzle)
    heuristic, space = (
        flow_heuristic(layout),
        space_of(layout, layout.encode(puzzle.start)),
    )
    memo = np.zeros(heuristic.memo_size(), np.int32)
    assert heuristic.begin(space.domain, space.start, memo) == UNREACHABLE


@pytest.mark.parametrize(("piece", "size"), [("king", 3), ("knight", 9)])
def test_an_odd_cycle_or_a_large_board_does_not_suit_a_flow(piece, size):
    layout = board(Random(0), size, size, list("A".ljust(size * size, ".")), piece)
    assert not applies(layout)
