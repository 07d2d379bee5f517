import pickle
import re
from functools import partial
from random import Random

import mixes_oracle
import numpy as np
import pytest

from leaper import Board, Journey, Problem, Puzzle, census, compare, solve
from leaper.render.html import notebook
from leaper.render.svg.layers import HOLE

DOUBLING = Problem(1, goal=10, neighbors=lambda n: (n + 1, n * 2))


def holes_drawn(cell):
    path = re.search(f'<path fill="{HOLE}" d="([^"]*)"', cell)[1]
    runs = (map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", path))
    return {(row, x + i) for x, row, length in runs for i in range(length)}


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: Board(5, 4), "5x4 board"),
        (Board.infinite, "Only part of the infinite board"),
        (lambda: Board(10**18, 1), "stretched"),
        (lambda: Journey("a1"), "Knight from a1"),
        (lambda: Journey("a1", "h8", piece="2,5"), "2,5 leaper from a1 to h8"),
        (lambda: Puzzle.load("eleventh-hour"), "The 11th Hour"),
        (lambda: solve(Journey("b1", "c3")), "Solved in 1 move."),
        (lambda: solve(DOUBLING), "4. 10"),
        (lambda: compare(DOUBLING), "Iterative deepening"),
        (lambda: census(Journey("a1")), "64 squares"),
        (lambda: census(Journey("a1", board=Board(1, 1))), "1 square within"),
        (lambda: census(Puzzle.load("guarini")), "280 positions"),
        (lambda: census(DOUBLING, max_cost=2), "Cut at --max-cost"),
        (lambda: census(DOUBLING, max_nodes=0), "Stopped at the node limit"),
    ],
)
def test_objects_show_as_cells_without_scripts(make, said):
    cell = make()._repr_html_()
    assert said in cell
    assert "<script" not in cell


def test_styles_apply_only_inside_the_cell():
    style = re.search(r"(?s)<style>(.*)</style>", Board(2, 2)._repr_html_())[1]
    selectors = re.findall(r"(?m)^ *([^@/\n{]+)\{", style)
    assert len(selectors) > 10
    assert all(part.strip().startswith(".leaper") for s in selectors for part in s.split(","))


def test_holes_are_drawn_with_the_top_row_first():
    assert holes_drawn(Board.parse("#.../..##/....")._repr_html_()) == {(0, 0), (1, 2), (1, 3)}


def test_a_map_at_the_size_limit_is_merged_into_blocks_and_says_so():
    free = np.ones((10_000, 10_000), bool)
    free[:5000, :2500] = False
    cell = Board.from_mask(free)._repr_html_()
    assert holes_drawn(cell) == {(row, column) for row in range(80) for column in range(40)}
    assert "merged into blocks" in cell
    assert len(cell) < 100_000


def test_other_objects_are_left_to_the_notebook():
    assert notebook.html(DOUBLING) is None


@pytest.mark.filterwarnings("ignore")
def test_puzzles_under_every_mix_of_rules_show_with_their_results_and_censuses():
    random = Random(22)
    for _ in range(15):
        start, keywords = mixes_oracle.random_mix(random, most_states=100).arguments()
        puzzle = Puzzle(start, **keywords)
        result, found = solve(puzzle, algorithm="bfs"), census(puzzle)
        assert puzzle._repr_html_().count('class="board"') == 1 + len(puzzle.goals)
        assert result._repr_html_().count('class="arrow"') == (result.cost or 0)
        assert f"{found.total:,} position" in found._repr_html_()


@pytest.mark.parametrize("work", [solve, partial(census, max_cost=4)])
def test_a_problems_states_are_shown_as_it_says_and_the_record_still_pickles(work):
    problem = Problem(
        1, goal=10, neighbors=lambda n, _: (n + 1, n * 2), data="<b>", show=lambda n, d: f"{n}{d}"
    )
    record = work(problem)
    assert "10&lt;b&gt;" in record._repr_html_()
    copy = pickle.loads(pickle.dumps(record))
    assert copy == record
    assert "&lt;b&gt;" not in copy._repr_html_()
