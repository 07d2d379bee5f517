"""The pages of `solve`, `compare` and `census`, in real browsers."""

from collections import Counter
from dataclasses import replace

import pytest

from leaper import Board, Journey, Problem, Puzzle, Status, census, compare, solve
from leaper.render.html import pages

import oracle

DOUBLING = Problem(1, goal=100, neighbors=lambda n: (n + 1, n * 2))
CORNERS = Journey("a1", "h8")
SOKOBAN = {"step": "@. -> .@", "push": "@$. -> .@$"}
MAZE = "/".join(["........", "#######.", "........", ".#######"] * 2)
SNAKE = Puzzle("A" + MAZE[1:], MAZE[:-8] + "A#######", piece="wazir")
PAINTED = """[...e.querySelectorAll('.forward, .backward, .again, .earlier')]
  .map((path) => path.getAttribute('d')).join('').split('M').length - 1"""


def solved(problem, **options):
    return pages.solution(problem, solve(problem, **options))


def compared(problem, **options):
    return pages.comparison(problem, compare(problem, **options))


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.load("scoi2005"),
        Puzzle("12#/3.4", "31#/.24", piece="wazir"),
        Puzzle("W.W/.../B.B", "B.B/.../W.W", metric="plays"),
        Puzzle("AAB./A.C./DD..", "????/??AA/??A?", blocks=True),
        Puzzle(".n/P./..", "??/??/Q?", piece="chess"),
        Puzzle("@../.$./...", "??$/???/???", moves=SOKOBAN, metric="push"),
        Puzzle("oo.o", "x..x", moves={"jump": "oo. -> ..o", "part": "..oo -> x..x"}),
        Puzzle("aab/.ba", "baa/b.a", moves={"turn": "(a2 b2 c2)", "swap": "(a1 b1)"}),
    ],
)
def test_stepping_shows_every_position_and_ends_at_the_goal(tab, puzzle):
    result = solve(puzzle, algorithm="astar")
    tab.open(pages.solution(puzzle, result))
    for move, expected in zip(result.moves, result.path[1:], strict=True):
        tab.press("ArrowRight")
        assert tab.position(puzzle.board) == expected
        if "name" not in move:
            assert tab.each(".trail", "e.points.length") == [2 + len(move.get("via", ()))]
    tab.press("Home")
    assert tab.position(puzzle.board) == puzzle.start


def test_buttons_keys_slider_and_list_all_move_the_knight(tab):
    tab.open(solved(CORNERS))
    for act, step in [
        (lambda: tab.click_on("#next"), 1),
        (lambda: tab.click_on("#last"), 6),
        (lambda: tab.click_on("#back"), 5),
        (lambda: tab.press("ArrowLeft"), 4),
        (lambda: tab.click_on("#first"), 0),
        (lambda: tab.press("ArrowLeft"), 0),
        (lambda: tab.choose("#slider", "2"), 2),
        (lambda: tab.press("ArrowRight"), 3),
        (lambda: tab.click_on("#steps li:nth-child(6) button"), 5),
        (lambda: tab.press("End"), 6),
    ]:
        act()
        assert tab.text("#count") == f"Move {step} of 6"
    assert tab.position(CORNERS.board).index("knight") == 7


def test_playing_keeps_the_speed_chosen_pauses_and_runs_to_the_end(tab):
    tab.open(solved(DOUBLING))
    tab.js(
        "() => { window.setInterval = (tick, delay) => Object.assign(window, { tick, delay }); }"
    )
    tab.click_on("#play")
    usual = tab.js("() => window.delay")
    tab.choose("#speed", "4")
    assert tab.js("() => window.delay") == usual / 4
    tab.press("Space")
    assert tab.each("#play", "e.ariaPressed") == ["false"]
    tab.press("Space")
    assert (tab.each("#play", "e.ariaPressed"), tab.text("#number")) == (["true"], "2")
    tab.js("() => { for (let step = 2; step < 8; step++) window.tick(); }")
    assert (tab.each("#play", "e.ariaPressed"), tab.text("#move")) == (["false"], "100")


def test_the_arrows_step_after_a_speed_is_chosen(tab):
    tab.open(solved(CORNERS))
    tab.each("#speed", "e.focus()")
    tab.press("ArrowDown", "ArrowRight", "ArrowRight")
    assert (tab.each("#speed", "e.value"), tab.text("#number")) == (["2"], "2")


def test_a_comparisons_keys_work_before_any_click_and_bring_its_boards_into_view(tab):
    tab.open(compared(CORNERS, max_nodes=20)).press("Home", "ArrowRight")
    assert (tab.text("#number"), tab.out_of_view(".panel:first-child")) == ("1", [])
    tab.press("Space")
    assert tab.each("#play", "e.ariaPressed") == ["true"]


def test_a_solved_page_says_that_no_solution_is_shorter_and_why(tab):
    tab.open(solved(CORNERS, algorithm="idastar"))
    assert "No shorter solution exists: the search ruled out every shorter" in tab.text(".verdict")
    assert "IDA* tried the moves from" in tab.text(".about")


def test_a_double_click_stays_on_the_move_clicked(tab):
    tab.open(solved(SNAKE))
    tab.click(tab.middle("#steps li:nth-child(21) button"), count=2)
    assert tab.text("#number") == "20"


@pytest.mark.parametrize("size", [(375, 553), (320, 568), (844, 390)])
def test_on_a_phone_the_board_and_the_buttons_are_in_view_and_legible(tab, size):
    tab.resize(*size)
    tab.open(solved(SNAKE))
    tab.click_on("#last")
    assert tab.out_of_view(".stage .board, .aside .board, .transport :is(button, select)") == []
    assert tab.box(".transport .buttons")["width"] <= tab.box(".controls")["width"]
    assert tab.box(".stage .ground")["height"] >= 200
    assert (
        min(
            tab.each(".stage text", "parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a")
        )
        >= 8
    )
    assert tab.position(SNAKE.board) == SNAKE.goal


def test_print_has_every_move(tab):
    tab.open(solved(SNAKE))
    tab.js("""() => [...document.styleSheets[0].cssRules].forEach(({ media }) => {
      if (media?.mediaText === "print") media.mediaText = "all";
    })""")
    assert tab.each("#steps", "e.scrollHeight - e.clientHeight") == [0]
    assert tab.box("#steps li:last-child")["bottom"] <= tab.box("#steps")["bottom"]
    assert tab.box(".transport")["height"] == 0


def test_the_page_follows_a_dark_scheme(tab):
    def brightness():
        ink, card = tab.each(
            "h1, section", "getComputedStyle(e)[e.matches('h1') ? 'color' : 'backgroundColor']"
        )
        return [int(colour[4:].split(",")[0]) > 128 for colour in (ink, card)]

    tab.open(solved(CORNERS))
    assert brightness() == [False, True]
    tab.js("""() => [...document.styleSheets[0].cssRules].forEach(({ media }) => {
      if (media?.mediaText.includes("dark")) media.mediaText = "all";
    })""")
    assert brightness() == [True, False]


def test_a_path_of_any_length_plays_its_two_ends(tab):
    journey = Journey((0, 0), (10**18, 5 * 10**17), board=Board.infinite())
    tab.open(pages.solution(journey, solve(journey), most_steps=20))
    tab.press("End")
    assert tab.text("#move").endswith(f"-({10**18},{5 * 10**17})")
    assert tab.text("#count") == f"Move {5 * 10**17:,} of {5 * 10**17:,}"
    assert "Only the two ends are shown" in tab.text("main")
    assert tab.each(".aside .piece", "e.style.display") == ["none", ""]
    tab.resize(390, 700)
    assert min(tab.each(".aside .board", "e.getBoundingClientRect().width")) >= 150


def test_a_puzzle_reaches_its_goal_across_moves_that_are_left_out(tab):
    puzzle = Puzzle.load("guarini")
    tab.open(pages.solution(puzzle, solve(puzzle), most_steps=6)).press("End")
    assert tab.position(puzzle.board) == puzzle.goal
    assert tab.text(".gap") == "11 moves left out"


def test_names_and_labels_stay_text_on_every_page(tab):
    name = "</title></script><script>throw 1</script>\x07"
    puzzle = Puzzle("<script> &lt .", ". <script> &lt", piece="wazir", name=name)
    shown = name.replace("\x07", r"\x07")
    assert tab.open(compared(puzzle)).text("h1") == shown
    assert tab.open(pages.census(puzzle, census(puzzle))).text(".form") == "<script> &lt ."
    assert tab.open(solved(puzzle)).text("h1") == shown
    tab.press("End")
    assert tab.position(puzzle.board) == puzzle.goal
    assert tab.text("#detail") == "tile <script>"


def test_named_moves_are_listed_beside_their_states(tab):
    problem = Problem(1, goal=4, neighbors=lambda n: [n + 1, 3 * n])
    named = replace(solve(problem), moves=["triple", "<b>add"])
    tab.open(pages.solution(problem, named)).press("End")
    assert tab.each("#steps b") == ["Start", "triple", "<b>add"]
    assert (tab.text("#move"), tab.text("#detail")) == ("<b>add", "4")


def test_a_best_solution_plays_and_is_marked_as_unproved(tab):
    stop = {"cost": None, "path": None, "moves": None, "lower_bound": 4, "reason": "time"}
    tab.open(pages.solution(CORNERS, replace(solve(CORNERS), status=Status.STOPPED, **stop)))
    tab.press("End")
    assert "Best found: 6 moves; none shorter than 4." in tab.text(".verdict")
    assert tab.text(".aside .tag") == "Not proved shortest"
    assert tab.position(CORNERS.board).index("knight") == 7


def test_results_with_nothing_to_play_show_the_problem_and_the_verdict(tab):
    for problem, options, said, boards in [
        (Journey("f6", "f6"), {}, "Solved in 0 moves", 1),
        (CORNERS, {"max_cost": 3}, "Too far", 1),
        (Puzzle("213/456/78.", "123/456/78.", piece="wazir"), {}, "Proof (parity): with", 2),
        (Puzzle(*["A" + "." * 255] * 2, shape=(256, 1)), {}, "Solved in 0 moves", 2),
        (DOUBLING, {"max_nodes": 2}, "The limit was 2 nodes.", 0),
    ]:
        assert said in tab.open(solved(problem, **options)).text(".verdict")
        assert (len(tab.each(".board")), tab.each("#play")) == (boards, [])


def test_every_row_has_a_board_that_agrees_with_it(tab):
    comparison = compare(CORNERS, max_nodes=20)
    tab.open(pages.comparison(CORNERS, comparison))
    captions = [" ".join(text.split()) for text in tab.each(".panel figcaption span:first-child")]
    rows = zip(comparison.results, tab.each(".outcome"), strict=True)
    assert captions == [f"{row.expanded} expanded {outcome}" for row, outcome in rows]
    assert captions[0] == "20 expanded stopped after 20 nodes; at least 4 moves"
    assert tab.each(".panel", PAINTED)[0] == 20
    dots = [7 if row.best else 0 for row in comparison.results]
    assert tab.each(".panel", "e.querySelectorAll('.stop').length") == dots
    assert tab.each("#slider", "e.labels[0].innerText") == ["Expanded by each: up to 20"]
    tab.choose("#slider", "1")
    assert set(tab.each(".panel", PAINTED)) == {1}


@pytest.mark.parametrize(
    ("journey", "said"),
    [
        (Journey("a1", "a1"), "No search did less work than another"),
        (Journey("a1", "b2", board=Board(3, 3)), "Proof (exhausted)"),
        (Journey((0, 0), (10**18, 7), board=Board.infinite()), "lies outside the picture"),
    ],
)
def test_searches_that_end_otherwise_are_compared_too(tab, journey, said):
    tab.open(compared(journey, max_nodes=50)).press("Space", "End")
    assert said in tab.text("main")


@pytest.mark.filterwarnings("ignore:the heuristic overestimates")
def test_the_best_rows_and_the_faulty_ones_are_marked_in_the_table_and_on_the_boards(tab):
    def steep(square):
        return 14 - sum(square)

    tab.open(compared(CORNERS, heuristic=steep))
    for mark, heuristic in (("best", "open-board"), ("faulty", "steep")):
        names = tab.each(f".panel.{mark} h3")
        assert f"A* with {heuristic}" in names
        assert tab.each(f"tr.{mark} th", "e.firstChild.textContent.trim()") == names
    assert all(name.endswith("steep") for name in names)
    assert "overestimates" in tab.text(".warning")
    assert {"b*", "Stored", "open-board", "IDA*"} <= set(tab.each(".glossary dt"))
    assert "Here the estimate is the " in tab.text(".findings")


def test_a_puzzles_comparison_shows_the_puzzle_and_marks_partial_figures(tab):
    puzzle = Puzzle.load("guarini")
    comparison = compare(puzzle, max_nodes=100)
    tab.open(pages.comparison(puzzle, comparison))
    assert tab.position(puzzle.board, ".findings .board") == puzzle.start
    stopped = sum(row.reason == "nodes" for row in comparison.results)
    assert tab.each("tr.partial .share") == ["100+"] * stopped != []
    assert len(tab.each(".plot.partial")) == stopped
    assert "Each search was allowed 100 nodes." in tab.text("main")


def test_a_heat_map_has_each_squares_distance_in_its_place(tab):
    journey = Journey("b1", board=Board(7, 5, holes=["c3", "g5"]))
    expected = oracle.square_distances((1, 0), 7, 5, holes=journey.board.holes)
    tab.open(pages.census(journey, census(journey)))
    numbers = "[e.getAttribute('x'), e.getAttribute('y'), e.textContent].map(Number)"
    cell = tab.each(".heat .ground", "e.width.baseVal.value")[0] / 7
    marks = tab.each(".heat .board text[font-weight]", numbers)
    drawn = {(int(x / cell), 4 - int(y / cell)): distance for x, y, distance in marks}
    assert drawn | {(1, 0): 0} == expected
    assert dict(enumerate(map(int, tab.each(".counts dd")))) == Counter(expected.values())
    assert tab.text(".distribution h3") == "Exact counts, by distance"


def test_a_large_census_is_cropped_merged_and_summed_and_says_so(tab):
    journey = Journey((700, 100), board=Board(1000, 1000), piece="wazir")
    tab.open(pages.census(journey, census(journey, max_cost=90)))
    assert "610,10 to 790,190" in tab.text(".heat")
    assert "merged into blocks" in tab.text(".heat")
    assert tab.text(".distribution h3") == "Totals for ranges of distances"


def test_a_puzzles_census_shows_its_goal_its_counts_and_its_farthest_positions(tab):
    puzzle = Puzzle.load("guarini")
    distances = oracle.puzzle_distances(puzzle)
    tab.open(pages.census(puzzle, census(puzzle)))
    assert distances[tab.position(puzzle.board, ".farthest .board")] == max(distances.values())
    assert tab.position(puzzle.board, ".origins .board") == puzzle.goal
    shown = tab.each(".counts dd", "e.checkVisibility() && Number(e.textContent)")
    assert dict(enumerate(shown)) == Counter(distances.values())
