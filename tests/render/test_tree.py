"""The search tree: which nodes it has, where they stand, and the page that steps through it."""

import runpy
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from leaper import InputError, Journey, Problem, Puzzle, audit, check, solve
from leaper.model.display import details_of
from leaper.render.html import pages
from leaper.render.html import tree as page
from leaper.render.search_tree import SearchTree
from leaper.render.svg import sheet
from leaper.render.svg import tree as svg
from leaper.render.svg.tidy import tidy
from leaper.render.text import audit as audit_text
from leaper.render.text import solution as text
from leaper.render.words.problems import picture_of

from engine import SEARCHES, UNPROVED, applies, solver

ROADS = runpy.run_path(str(Path(__file__).parents[2] / "examples/roads.py"))["problem"]
HOSTILE = "</script><script>slips.push('ran')</script><b>&\"\x1b"


def traced(problem, algorithm, **options):
    return solver(algorithm, most_events=10_000, **options)(problem)


def tree_of(problem, algorithm, most=64, **options):
    return SearchTree(details_of(traced(problem, algorithm, **options)).trace, most)


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture).iterfind(".//{*}text")]


def test_the_tree_of_astar_is_the_one_worked_on_paper():
    nodes = tree_of(ROADS, "astar").nodes.values()
    assert [
        (n.node.parent and n.node.parent.state[0], n.node.state[0], n.node.g, n.order, n.fate)
        for n in nodes
    ] == [
        (None, "A", 0, 1, "expand"),
        ("A", "B", 5, 5, "expand"),
        ("A", "C", 6, 2, "expand"),
        ("A", "D", 4, 4, "expand"),
        ("C", "F", 11, 3, "expand"),
        ("C", "G", 11, None, "dropped"),
        ("F", "H", 16, None, "waiting"),
        ("F", "J", 22, None, "dropped"),
        ("D", "G", 9, 6, "expand"),
        ("B", "E", 10, None, "waiting"),
        ("G", "I", 14, 7, "expand"),
        ("I", "J", 19, None, "goal"),
    ]


@pytest.mark.parametrize("algorithm", [*SEARCHES, *UNPROVED])
@pytest.mark.parametrize(
    "problem", [ROADS, Journey("a1", "d4"), Puzzle("W../.../...", "..W/.../...")]
)
def test_the_marked_path_is_the_solution_and_no_boxes_overlap(problem, algorithm):
    if algorithm != "bfs" and not applies(algorithm, problem):
        pytest.skip("it does not apply")
    result = traced(problem, algorithm)
    tree = SearchTree(details_of(result).trace, 200)
    assert (tree.is_whole, tree.expansions) == (True, result.expanded)
    marked = {tree.trace.show(each.node.state) for each in tree.nodes.values() if each.on_path}
    assert marked == set(result.best.path)
    drawing = svg.tree_drawing(picture_of(problem), tree)
    width, height, *_ = drawing.frame
    corners = [box.corner for box in drawing.boxes]
    assert all(
        0 < x < drawing.width - width and 0 < y < drawing.height - height for x, y in corners
    )
    assert all(
        abs(a.x - b.x) > width or abs(a.y - b.y) > height for a, b in combinations(corners, 2)
    )


def test_each_parent_stands_over_the_middle_of_its_children_which_keep_their_order():
    random = Random(1)
    for _ in range(50):
        children = {0: []}
        for node in range(1, 40):
            children[random.choice(list(children))].append(node)
            children[node] = []
        slots = tidy([0], children.get)
        for node, below in children.items():
            places = [slots[child].across for child in below]
            assert places == sorted(places)
            assert not below or slots[node].across == (places[0] + places[-1]) / 2
        pairs = combinations(slots.values(), 2)
        assert all(a.depth != b.depth or abs(a.across - b.across) >= 1 for a, b in pairs)


def test_the_picture_has_costs_estimates_and_the_order():
    written = texts(svg.search_tree(ROADS, traced(ROADS, "greedy")))
    assert {"Fir", "g=11 h=4", "3", "11"} <= set(written)
    assert "not proved cheapest" in " ".join(written)
    assert "left out" not in " ".join(written)


def test_a_large_tree_says_what_it_leaves_out():
    binary = Problem(1, goal=0, neighbors=lambda n: (2 * n, 2 * n + 1))
    said = " ".join(texts(svg.search_tree(binary, traced(binary, "bfs", max_nodes=100))))
    assert "first 63 nodes are drawn, from 31 of 100 expansions. The other 69 are left out." in said
    wide = Problem(0, goal=500, neighbors=lambda n: range(1, 501))
    result = traced(wide, "bfs")
    assert "first 64 nodes are drawn" in " ".join(texts(svg.search_tree(wide, result)))
    assert "first 200 nodes are drawn" in page.search_tree(wide, result)


def test_a_wide_tree_stacks_its_leaves_so_as_to_fill_a_slide():
    lines = "{0:8}\n{0:8}\n{0:8}".format
    problem = Problem(0, goal=-1, neighbors=lambda n: range(7 * n + 1, 7 * n + 8), show=lines)
    drawing = svg.tree_drawing(picture_of(problem), tree_of(problem, "bfs", max_nodes=8))
    frame = drawing.frame
    assert len(drawing.boxes) == 57
    assert drawing.width < 49 * frame.width / 2
    assert drawing.height < drawing.width
    for (x, y), (u, v) in combinations([box.corner for box in drawing.boxes], 2):
        assert abs(x - u) > frame.width or abs(y - v) > frame.height


def test_a_puzzles_nodes_are_boards():
    puzzle = Puzzle.load("guarini")
    picture = svg.search_tree(puzzle, traced(puzzle, "astar", max_nodes=1))
    assert picture.count('href="#leaper-knight" fill') == 9 * 4  # The start, and its eight moves.


def test_a_verdict_without_a_search_has_no_tree():
    journey = Journey("a1", "a2", piece="ferz")
    result = traced(journey, "bfs")
    assert "There is no tree" in " ".join(texts(svg.search_tree(journey, result)))
    assert "There is no tree" in page.search_tree(journey, result)


def test_the_page_steps_beside_the_frontier(tab):
    tab.open(page.search_tree(ROADS, traced(ROADS, "astar", weight=2)))

    def frontier():
        row = "[...e.cells].map((c) => c.textContent || c.firstChild.ariaLabel).join(' ')"
        return tab.each("#waiting tr", row)

    shown = ".node:not([data-fate=unborn])"
    assert (len(tab.each(shown)), frontier()) == (
        4,
        ["Cedar 6 8 22", "Damson 4 11 26", "Birch 5 11 27"],
    )
    assert "f = g + 2h" in tab.text(".frontier")
    tab.click_on("#next")
    assert (len(tab.each(shown)), tab.each(".current title")) == (6, ["Cedar"])
    assert tab.text("#sentence") == "Expand Cedar, at f = 22. That adds 2 nodes."
    tab.click_on("#last")
    assert tab.each(".node[data-fate=goal] title") == ["Juniper"]
    tab.click_on("#first")
    assert tab.each(".numbered title") == ["Alder"]


def test_a_users_text_stays_text(tab):
    problem = Problem(0, goal=2, neighbors=lambda n: [n + 1], show=lambda n: f"<i>{n}\n{HOSTILE}")
    result = traced(problem, "bfs")
    assert "<i>1" in texts(svg.search_tree(problem, result))
    tab.open(page.search_tree(problem, result))
    assert tab.text("#sentence").startswith("Expand <i>0 / </script>")
    assert (tab.js("() => slips"), len(tab.each("script"))) == ([], 2)
    assert "\x1b" not in "".join(text.solution(problem, result))


def test_show_gives_the_states_of_reports_and_traces():
    problem = Problem(
        1,
        goal=2,
        neighbors=lambda n, mark: [n + 1],
        show=lambda n, mark: f"{mark * n}\n--",
        data="#",
    )
    report = "\n".join(text.solution(problem, traced(problem, "bfs")))
    assert "  0. #\n     --\n\n  1. ##\n     --\n" in report
    assert "expand  0  -  0  # / --" in report
    assert texts(sheet.solution(problem, solve(problem)))[-3:] == ["1.", "    ##", "    --"]
    found = audit(problem, lambda n, mark: 5, max_nodes=5)
    assert "  ##\n  --" in "\n".join(audit_text.audit(problem, "h", found))
    assert check(problem, [1, 2])
    assert check(problem, "1 2")


def test_show_must_be_a_function_that_gives_text():
    with pytest.raises(InputError, match="show is 'x', expected a function"):
        Problem(0, goal=0, neighbors=list, show="x")
    problem = Problem(0, goal=0, neighbors=lambda n: [], show=print)
    with pytest.raises(InputError, match="show gave None for 0, expected text"):
        text.solution(problem, traced(problem, "bfs"))


def test_the_page_of_a_solution_keeps_a_states_lines(tab):
    problem = Problem(1, goal=2, neighbors=lambda n: [n + 1], show=lambda n: f"<b>{n}\n  |")
    tab.open(pages.solution(problem, solve(problem)))
    assert tab.each("#detail", "e.innerText") == ["<b>1\n  |"]
