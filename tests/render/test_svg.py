import re
from dataclasses import replace
from math import dist
from xml.etree import ElementTree

import numpy as np
import pytest

from leaper import Board, Journey, Problem, Puzzle, Status, solve
from leaper.render.svg import sheet as svg

import oracle

INFINITE = Board.infinite()


def picture(problem, **options):
    text = svg.solution(problem, solve(problem, **options))
    assert len(text) < 1_000_000
    return ElementTree.fromstring(text.encode("utf-8"))


def of_class(root, name):
    return [element for element in root.iter() if element.get("class") == name]


def words(root):
    return " ".join(element.text for element in root.findall(".//{*}text"))


def labels(figure):
    return [piece.find("{*}title").text for piece in of_class(figure, "piece")]


def test_a_route_is_drawn_as_legal_moves_from_the_piece_to_the_ring():
    journey = Journey("a1", "h7")
    root = picture(journey)
    points = [
        tuple(map(float, p.split(","))) for p in of_class(root, "route")[0].get("points").split()
    ]
    cell = 2 * points[0][0]
    squares = [(int(x / cell), 7 - int(y / cell)) for x, y in points]
    assert (squares[0], squares[-1]) == ((0, 0), (7, 6))
    assert len(squares) == oracle.journey_cost(journey) + 1
    assert {tuple(step) for step in np.diff(squares, axis=0)} <= oracle.steps("knight")
    ring = of_class(root, "goal")[0]
    assert (float(ring.get("cx")), float(ring.get("cy"))) == points[-1]


def test_a_puzzle_has_a_board_for_each_move_and_ends_at_the_goal():
    puzzle = Puzzle.load("guarini")
    root = picture(puzzle)
    figures = of_class(root, "figure")
    assert len(figures) - 1 == oracle.puzzle_distances(puzzle)[puzzle.start]
    assert len(of_class(root, "arrow")) == len(figures) - 1
    assert (labels(figures[0]), labels(figures[-1])) == (list("WWBB"), list("BBWW"))


def test_pieces_are_paths_and_need_no_chess_font():
    root = picture(Puzzle.load("guarini"))
    used = {use.get("href") for use in root.findall(".//{*}use")}
    assert used == {"#leaper-knight"}
    assert root.find(".//*[@id='leaper-knight']/{*}path") is not None
    assert not re.search("[\u2654-\u265f]", "".join(root.itertext()))


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("<script>", "<script>"),
        ("[red]", "[red]"),
        ("a&b\"'", "a&b\"'"),
        ("]]>", "]]>"),
        ("{{7*7}}", "{{7*7}}"),
        ("a\x00\x1b", r"a\x00\x1b"),
        ("\ud800\uffff", r"\ud800\uffff"),
    ],
)
def test_labels_and_names_stay_text(label, shown):
    root = picture(Puzzle(f"{label} .", f". {label}", piece="wazir", shape="2x1", name=label))
    assert labels(root) == [shown, shown]
    assert root.find("{*}title").text.startswith(shown)
    assert root.find(".//{*}script") is None


def test_long_labels_keep_the_ends_that_tell_them_apart():
    a, b = "x" * 100_000 + "1", "x" * 100_000 + "2"
    root = picture(Puzzle(f"{a} {b} .", f"{a} . {b}", piece="wazir"))
    first, second = (words(piece) for piece in of_class(root, "piece")[:2])
    assert (first[-1], second[-1]) == ("1", "2")
    assert len(first) < 20


@pytest.mark.parametrize(
    ("problem", "options", "said"),
    [
        (Journey("f6", "f6"), {}, "Solved in 0 moves"),
        (Puzzle("W.", "W."), {}, "Solved in 0 moves"),
        (Puzzle("..", ".."), {}, "Solved in 0 moves"),
        (Journey("a1", "b2", board=Board(3, 3)), {}, "Unsolvable"),
        (Journey((0, 0), (10**18, 1), board=INFINITE, piece="ferz"), {}, "Unsolvable"),
        (Puzzle("W.W/.../B.B", "W.B/.../B.W"), {}, "Unsolvable"),
        (Journey("a1", "h8"), {"max_cost": 2}, "Too far"),
        (Puzzle.load("guarini"), {"algorithm": "bfs", "max_nodes": 3}, "Stopped at the node limit"),
        (Problem(0, goal=-1, neighbors=lambda n: [n + 1]), {"max_nodes": 3}, "Stopped"),
        (Problem(0, goal=2, edges=lambda n: [(n + 1, 1.25)]), {}, "at cost 2.5, in 2 moves"),
    ],
)
def test_every_ending_is_named(problem, options, said):
    assert said in words(picture(problem, **options))


def test_a_route_of_any_length_is_sampled_and_says_so():
    text = words(picture(Journey((0, 0), (10**18, 5 * 10**17), board=INFINITE)))
    assert "500,000,000,000,000,000 moves" in text
    assert "evenly spaced squares" in text
    assert "Only part of the infinite board" in text


def test_squares_far_from_the_origin_are_drawn_as_precisely_as_those_near_it():
    def route(x):
        root = picture(Journey((x, x), (x + 2, x + 1), board=INFINITE))
        return of_class(root, "route")[0].get("points")

    assert route(10**18 - 2) == route(0)


def test_a_long_puzzle_solution_shows_its_two_ends():
    root = picture(
        Puzzle("A" + "." * 255, "." * 255 + "A", piece="wazir", shape=(256, 1)), algorithm="bfs"
    )
    assert f"leaving out {256 - len(of_class(root, 'figure'))} moves" in words(root)
    assert "255. (254,0)-(255,0)" in words(root)


def test_a_users_states_are_listed_however_large():
    huge = 10**5000
    moves = {"<a>": [("b", huge)], ("b", huge): [huge], huge: [None]}
    text = words(picture(Problem("<a>", goal=None, neighbors=moves.get)))
    assert "0. '<a>'" in text
    assert "3. None" in text
    assert len(text) < 1000


def test_chess_pieces_are_drawn_as_themselves_in_their_colours():
    root = picture(Puzzle("KQRB/Nkq./rbn.", "KQRB/Nkq./rb??", piece="chess"))
    start, goal = (of_class(figure, "piece") for figure in of_class(root, "figure"))
    uses = [piece.find(".//{*}use") for piece in start]
    names = ["king", "queen", "rook", "bishop", "knight"]
    assert [use.get("href") for use in uses] == [f"#leaper-{name}" for name in names] * 2
    assert [use.get("fill") == "#ffffff" for use in uses] == [True] * 5 + [False] * 5
    assert all(root.find(f".//*[@id='leaper-{name}']/{{*}}path") is not None for name in names)
    assert [words(piece) for piece in goal] == [""] * 9 + ["?", "?"]


def test_a_play_is_one_arrow_through_all_its_squares():
    root = picture(Puzzle("A../.../...", ".../.../..A", metric="plays"))
    (arrow,) = of_class(root, "arrow")
    assert len(arrow[-1].get("points").split()) == 5


def test_a_best_solution_is_drawn_and_marked():
    journey = Journey("a1", "h8")
    stop = {"cost": None, "path": None, "moves": None, "lower_bound": 4, "reason": "gap"}
    result = replace(solve(journey), status=Status.STOPPED, **stop)
    root = ElementTree.fromstring(svg.solution(journey, result))
    assert len(of_class(root, "route")[0].get("points").split()) == 7
    assert "Not proved shortest" in words(root)
    assert "Not proved" not in words(picture(journey))


def test_a_block_is_one_shape_and_its_arrow_leaves_its_middle():
    root = picture(Puzzle("AA./AA./B..", ".AA/.AA/B..", blocks=True))
    before, _ = of_class(root, "figure")
    assert labels(before) == ["A", "B"]
    side = float(of_class(before, "ground")[0].get("width")) / 3
    end = of_class(root, "arrow")[0][-1].get("points").split()[-1]
    assert [float(n) for n in end.split(",")] == pytest.approx([2 * side, side], abs=0.2)


def test_each_link_is_a_line_and_a_one_way_link_has_an_arrow():
    root = picture(Puzzle("A../...", "..A/...", links="a2>c2 a2-a1 a1-b1"))
    figure = of_class(root, "figure")[0]
    assert (len(of_class(figure, "link")), len(of_class(figure, "one-way"))) == (3, 1)
    heights = [re.findall(r" ([-\d.]+)", link.get("d"))[:2] for link in of_class(figure, "link")]
    # The line from a2 to c2 bends, so as not to seem to stop at b2.
    assert abs(float(heights[-1][0]) - float(heights[-1][1])) > 20


@pytest.mark.parametrize("side", [4, 400])
def test_terrain_is_darker_where_it_costs_more(side):
    costs = np.ones((side, side))
    costs[: side // 2] = 9
    root = picture(Journey((0, 0), (3, 0), board=Board.from_costs(costs[:, :4]), piece="wazir"))
    whole = Board.from_costs(costs)._repr_html_()
    shades = dict(re.findall(r'<path fill="(#\w{6})" d="M0 (\d+)', whole))
    top, bottom = sorted(shades, key=lambda shade: int(shades[shade]))
    assert int(top[1:3], 16) < int(bottom[1:3], 16)
    assert "from 1, pale, to 9, brown" in words(root)


def test_the_arrowheads_of_links_that_cross_lie_apart():
    root = picture(Puzzle("A./..", "../.A", links="a2>b1 b2>a1"))
    heads = of_class(of_class(root, "figure")[0], "one-way")
    places = [[*map(float, re.findall(r"[\d.]+", head.get("transform"))[:2])] for head in heads]
    assert dist(*places) > 20


@pytest.mark.parametrize("side", [12, 13, 30])
def test_a_route_on_terrain_carries_the_costs_of_its_squares(side):
    costs = np.full((side, side), 99)
    costs[-1] = range(1, side + 1)
    root = picture(Journey("a1", (side - 1, 0), board=Board.from_costs(costs), piece="wazir"))
    assert words(of_class(root, "tolls")[0]).split() == [*map(str, range(2, side + 1))]


def test_a_long_decimal_is_cut_short_and_a_limit_has_its_value():
    journey = Journey("a1", "h8", piece="octile")
    assert "Solved at cost 9.8994…, in 7 moves." in words(picture(journey))
    assert "The limit was 3 nodes." in words(picture(journey, algorithm="dijkstra", max_nodes=3))


def test_free_moves_share_the_board_of_the_push_that_they_lead_to():
    moves = {"step": "@. -> .@", "push": "@$. -> .@$"}
    puzzle = Puzzle("@.../..$.", "????/???$", moves=moves, metric="push", barriers="a1|b1")
    frame, _ = of_class(picture(puzzle), "figure")
    arrows = [len(arrow[-1].get("points").split()) for arrow in of_class(frame, "arrow")]
    assert sorted(arrows) == [2, 4]  # The box goes c1-d1, and the player a2-b2-b1-c1.
    assert [len(of_class(frame, name)) for name in ("barrier", "corners")] == [1, 1]


def test_a_piece_that_is_taken_is_crossed_out_and_one_that_appears_is_outlined():
    puzzle = Puzzle("oo.", ".xo", moves={"jump": "oo. -> ..o", "sow": "..o -> .xo"})
    jump, sow, _ = of_class(picture(puzzle), "figure")
    for frame, marks in (jump, [1, 1, 0]), (sow, [0, 0, 1]):
        assert [len(of_class(frame, name)) for name in ("arrow", "taken", "changed")] == marks
