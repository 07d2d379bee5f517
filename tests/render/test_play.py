"""The page of `play`, played in real browsers."""

import re
from functools import cache
from itertools import pairwise
from math import inf
from random import Random

import pytest
from playing import make, page

from leaper import Board, Journey, Puzzle, solve
from leaper.model.puzzle import with_start

GUARINI = Puzzle.load("guarini")
FROGS = Puzzle.load("four-frogs")
BLOCKS = Puzzle("AAB./AAC./DD..", "????/??AA/??AA", blocks=True)
CARS = Puzzle("..B./AAB./.CC./....", "????/??AA/????/????", piece="car")
PAWN = Puzzle(".n/P./..", "??/??/Q?", piece="chess")
RING = Puzzle("AB/C.", goals=["CA/B.", "BC/A."], links="a2>b2 b2-b1 b1-a1 a1-a2 a2-b1")
TERRAIN = Journey(
    "a1", "c3", board=Board.from_costs([[1, 1, 2], [1, inf, 9], [1, 3, 1]]), piece="wazir"
)
UNDER_EACH_RULE = {
    "plays": FROGS,
    "turns": Puzzle("W.W/.../B.B", "B.B/.../W.W", turns="W,B", metric="plays"),
    "no-attack": Puzzle("R../.../..r", "r../.../..R", piece="chess", no_attack=True),
    "horse": Puzzle("A../.../..B", "B../.../..A", piece="horse+wazir"),
    "blocks": BLOCKS,
    "cars": CARS,
    "pawn": PAWN,
    "links": RING,
    "terrain": TERRAIN,
}


def drag(tab, problem, move):
    tab.drag(*(tab.centre(problem.board, square) for square in move.split("-")))


def marked(tab, problem, selector):
    """The names of the squares that a layer of marks covers."""
    (path,) = tab.each(selector, "e.getAttribute('d')")
    (width,) = tab.each(".stage .ground", "e.width.baseVal.value")
    unit, corners = width / problem.board.width, re.findall(r"M(\S+) ([^h]+)", path)
    squares = (
        problem.board.square(round(float(y) / unit), round(float(x) / unit)) for x, y in corners
    )
    return {f"{'abcdefgh'[x]}{y + 1}" for x, y in squares}


CENTRES = """(selector) => [...document.querySelectorAll(selector)].map((e) => {
  const { x, y, width, height } = e.getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.round);
})"""


@pytest.mark.parametrize("name", ["guarini", "four-frogs", "rush-hour", "pawn-to-queen"])
def test_a_built_in_puzzle_is_won_by_its_solution(tab, name):
    puzzle = Puzzle.load(name)
    html, best = page(puzzle, positions=5000 * (name != "pawn-to-queen"))
    tab.open(html)
    centre = cache(lambda square: tab.centre(puzzle.board, square))
    for move in best.moves:
        tab.drag(centre(move["from"]), centre(move["to"]))
        if "becomes" in move:
            tab.click_on(f"#choice button:nth-child({1 + 'QRBN'.index(move['becomes'])})")
    assert tab.position(puzzle.board) == best.path[-1]
    assert tab.text("#status").startswith(f"Perfect! Solved in {best.cost} ")
    assert tab.text(".score").split()[1::3] == [str(best.cost)] * 3
    assert tab.each(".wasted") == []


@pytest.mark.parametrize("rule", UNDER_EACH_RULE)
def test_random_taps_and_then_hints_end_at_the_goal_on_the_promised_total(tab, rule):
    problem, random = UNDER_EACH_RULE[rule], Random(3)
    tab.open(page(problem)[0])
    for _ in range(6):
        tab.click(random.choice(tab.js(CENTRES, ".stage .piece")))
        if dots := tab.js(CENTRES, ".target"):
            tab.click(random.choice(dots))
        if choices := tab.js(CENTRES, "#choice button"):
            tab.click(random.choice(choices))
        if tab.each("#status.bad, #status.won"):
            tab.press("u")
    tab.press("h", "Enter", "Escape")
    promised = promise(tab)
    for _ in range(40):
        if tab.each(".game.won"):
            break
        tab.press("h", "Enter")
    assert re.search(rf"Solved (in|at cost) {promised}\b", tab.text("#status"))
    if rule != "terrain":
        assert solve(with_start(problem, tab.position(problem.board))).cost == 0


def promise(tab):
    """The total that the page says is the best that can still be had."""
    status, made = tab.text("#status"), int(tab.text("#number"))
    number = int(re.search(r"\d+", status)[0])
    return made + number if "to go" in status else number


@pytest.mark.parametrize(
    ("puzzle", "moves"),
    [
        (UNDER_EACH_RULE["turns"], "a3-b1 a1-c2 c2-a3 c3-a2 c1-c2 a2-b3"),
        (FROGS, "c3-b1 c1-c3 a3-c2 c3-c1"),
    ],
)
def test_a_play_that_could_return_to_its_first_square_keeps_the_promise(tab, puzzle, moves):
    tab.open(page(puzzle)[0])
    make(tab, puzzle, moves)
    wasted = tab.each(".wasted span")
    tab.press("h", "Enter")
    promised = promise(tab)
    tab.press(*["h", "Enter"] * promised)
    assert tab.text("#status").startswith(f"Solved in {promised} plays!")
    assert tab.each(".wasted span") == wasted


@pytest.mark.parametrize(
    ("puzzle", "move", "said", "obstacles"),
    [
        (GUARINI, "a3-b2", "That piece cannot move there.", ""),
        (Puzzle("W../..B/...", "B../..W/..."), "a3-c2", "blocked by the marked piece", "c2"),
        (Puzzle("AB./...", "BA./...", piece="rook"), "a2-c2", "blocked by the marked piece", "b2"),
        (Puzzle("AB./...", "BA./...", piece="horse"), "a2-c1", "blocked by the marked piece", "b2"),
        (Puzzle("W.W/.../B.B", "B.B/.../W.W", turns="W,B"), "a1-b3", "It is White's turn.", ""),
        (Puzzle("R../..r", "r../..R", piece="chess", no_attack=True), "a2-a1", "a capture", "c1"),
        (Puzzle("R./.r", "r./.R", piece="chess", no_attack=True), "a2-a2", "Any move would", "b1"),
        (Puzzle("W../..B/.B.", "B../..B/.W.", metric="plays"), "a3-a3", "blocked", "c2 b1"),
        (CARS, "a3-c3", "blocked by the marked piece", "c3 c4"),
        (CARS, "a3-a4", "That piece cannot move there.", ""),
    ],
)
def test_an_illegal_move_changes_nothing_and_is_explained(tab, puzzle, move, said, obstacles):
    tab.open(page(puzzle, positions=0)[0])
    drag(tab, puzzle, move)
    assert said in tab.text("#status")
    assert marked(tab, puzzle, ".obstacle") == {*obstacles.split()}
    assert (tab.position(puzzle.board), tab.text("#number")) == (puzzle.start, "0")


def test_mouse_touch_and_keys_each_make_a_move_and_undo_takes_it_back(tab):
    tab.open(page(GUARINI)[0])
    a3, c2 = (tab.centre(GUARINI.board, square) for square in ("a3", "c2"))
    for pick_up, put_down in [
        (lambda: tab.press("Enter"), ["ArrowRight", "ArrowRight", "ArrowDown", "Enter"]),
        (lambda: tab.click(a3), lambda: tab.click(c2)),
        (lambda: tab.tap(a3), lambda: tab.tap(c2)),
        (lambda: tab.tap(a3), lambda: tab.swipe(a3, c2)),
    ]:
        pick_up()
        assert len(tab.each(".target")) == 2
        put_down() if callable(put_down) else tab.press(*put_down)
        assert "".join(tab.position(GUARINI.board)) == "..W..WB.B"
        assert tab.each("#steps b") == ["a3-c2"]
        tab.click_on("#undo")
        assert (tab.position(GUARINI.board), tab.each("#steps b")) == (GUARINI.start, [])


def test_a_block_is_dragged_by_any_of_its_squares_or_tapped_onto_a_dot(tab):
    tab.open(page(BLOCKS)[0])
    drag(tab, BLOCKS, "b1-c1")
    make(tab, BLOCKS, "b1-d1 b2-a1")
    assert "".join(tab.position(BLOCKS.board)) == "..B.AAC.AADD"
    assert tab.each("#steps b") == ["a1-b1", "b1-c1", "a3-a2"]


def test_a_pawn_on_the_last_row_becomes_what_the_player_chooses(tab):
    tab.open(page(PAWN)[0])
    make(tab, PAWN, "a2-a3")
    names = [f"white {name}" for name in ("queen", "rook", "bishop", "knight")]
    assert (tab.each("#choice button", "e.title"), tab.text("#number")) == (names, "0")
    tab.press("ArrowRight", "Enter")
    assert (tab.position(PAWN.board)[0], tab.each("#steps b")) == ("R", ["a2-a3=R"])
    assert tab.text("#status") == "The goal cannot be reached from here."
    tab.press("u")
    assert tab.position(PAWN.board) == PAWN.start
    tab.press("h")
    assert tab.text("#status") == "Try a2-a3=Q."


def test_a_journey_on_terrain_counts_costs(tab):
    tab.open(page(TERRAIN)[0])
    make(tab, TERRAIN, "b1")
    assert tab.text(".score") == "Cost 3 Least possible 5"
    assert tab.text("#status") == "That move was wasted: the best you can do now is 9."
    make(tab, TERRAIN, "c1 c2 c3")
    assert tab.text("#status") == "Solved at cost 15! It can be done for 5."


def test_a_wasted_move_is_named_and_hints_lead_on_from_there(tab):
    tab.open(page(GUARINI)[0])
    make(tab, GUARINI, "a3-c2")
    assert tab.text("#status") == "Good. 15 moves to go."
    make(tab, GUARINI, "c2-a3")
    assert tab.text("#status") == "That move was wasted: the best you can do now is 18."
    tab.press(*["h", "Enter"] * 16)
    assert tab.position(GUARINI.board) == GUARINI.goal
    assert tab.text("#status") == "Solved in 18 moves! It can be done in 16."
    assert tab.each(".wasted b") == ["c2-a3"]


def test_enter_makes_the_hinted_move_whichever_button_was_clicked_last(tab):
    tab.open(page(GUARINI)[0])
    make(tab, GUARINI, "a3-c2 c3-b1")
    tab.click_on("#undo")
    tab.press("h", "Enter")
    assert tab.text("#status") == "Good. 14 moves to go."


def test_undo_brings_back_a_game_that_was_restarted(tab):
    tab.open(page(GUARINI)[0])
    make(tab, GUARINI, "a3-c2 c3-b1")
    played = tab.position(GUARINI.board)
    tab.press("r")
    assert (tab.position(GUARINI.board), tab.each("#steps b")) == (GUARINI.start, [])
    assert tab.text("#status") == "Restarted. Undo brings back your 2 moves."
    tab.press("u")
    assert (tab.position(GUARINI.board), tab.each("#steps b")) == (played, ["a3-c2", "c3-b1"])


def test_the_solution_can_be_paused_and_stepped_and_leaves_the_game_as_it_was(tab):
    html, best = page(FROGS)
    tab.open(html)
    make(tab, FROGS, "a1-b3")
    played = tab.position(FROGS.board)
    tab.js("() => { window.setInterval = (tick) => (window.tick = tick); }")
    for leave in (lambda: tab.press("Escape"), lambda: tab.click_on("#resume")):
        tab.click_on("#watch")
        tab.js("() => { window.tick(); window.tick(); }")
        tab.press("Space", "ArrowLeft")
        assert tab.each("#play", "e.ariaPressed") == ["false"]
        assert tab.position(FROGS.board) == best.path[1]
        tab.press("End", "r", "u")
        assert tab.position(FROGS.board) == FROGS.goal
        assert tab.text("#status") == "That is a shortest solution: 7 plays."
        leave()
        assert (tab.position(FROGS.board), tab.each("#steps b")) == (played, ["a1-b3"])
        assert "Solved" not in tab.text("#status")


def test_a_run_of_moves_by_one_piece_counts_as_one_play(tab):
    html, best = page(FROGS)
    tab.open(html)
    for move in best.moves:
        for hop in pairwise([move["from"], *move["via"], move["to"]]):
            tab.drag(*(tab.centre(FROGS.board, square) for square in hop))
    assert tab.text("#status") == "Perfect! Solved in 7 plays, the fewest possible."
    assert tab.each(".wasted") == []


def test_under_turns_a_play_may_not_end_where_it_began(tab):
    puzzle = UNDER_EACH_RULE["turns"]
    tab.open(page(puzzle)[0])
    make(tab, puzzle, "a3-c2 c2-a3")
    assert tab.text("#status") == "A play cannot end where it began. Undo takes it back."
    assert tab.each("#steps b") == ["a3-c2"]


def test_a_dead_end_is_named(tab):
    puzzle = Puzzle("A.B", ".AB", piece="wazir", turns="B,A", shape=(3, 1))
    tab.open(page(puzzle)[0])
    make(tab, puzzle, "c1-b1")
    assert tab.text("#status") == "Nothing can move."


def test_without_hints_the_page_says_why(tab):
    tab.open(page(FROGS, positions=279)[0]).press("h")
    assert tab.text("#status").startswith("No hints: there are too many positions")
    tab.open(page(FROGS, positions=280)[0]).press("h")
    assert tab.text("#status").startswith("Try ")


def test_an_unsolvable_puzzle_says_so_and_can_still_be_played(tab):
    puzzle = Puzzle("W.W/.../B.B", "W.B/.../B.W")
    assert "Proof (order)" in tab.open(page(puzzle)[0]).text(".verdict")
    make(tab, puzzle, "a3-c2")
    tab.press("h")
    assert (tab.text(".score"), tab.each("#watch")) == ("Moves 1", [])
    assert tab.text("#status") == "No hints: no move leads to the goal."


def test_tabbing_to_the_board_marks_it(tab):
    tab.open(page(GUARINI)[0])
    outline = "getComputedStyle(e).outlineStyle"
    assert tab.each(".stage", outline) == ["none"]
    tab.press("Tab")
    assert tab.each(".stage", outline) == ["solid"]


@pytest.mark.parametrize("size", [(375, 553), (320, 568), (390, 844), (844, 390)])
def test_on_a_phone_the_aim_the_goal_the_board_and_the_buttons_are_in_view(tab, size):
    tab.resize(*size)
    tab.open(page(FROGS)[0])
    assert tab.text(".aim") == "Match the goal, in as few plays as you can."
    assert (
        tab.out_of_view(".aim, .aside .board, .stage .board, #status, .own button, #show-rules")
        == []
    )
    assert tab.box(".stage .ground")["height"] >= 220
    tab.press("s")
    assert tab.out_of_view("#resume, .stage .board, .transport :is(button, select)") == []


@pytest.mark.parametrize("size", [(320, 568), (1280, 800)])
def test_three_goals_and_a_row_of_permutations_are_in_view(tab, size):
    turns = {name: "(a1 b1 c1)" if name < "E" else "(a1 c1)" for name in "ABCDEFGH"}
    board = "???/???/"
    puzzle = Puzzle(
        "111/222/345", goals=[board + row for row in ("453", "534", "543")], moves=turns
    )
    tab.resize(*size)
    tab.open(page(puzzle)[0])
    assert tab.out_of_view(".aside .board, .stage .board, .own button") == []
    assert tab.each(".aside", "e.scrollHeight <= e.clientHeight") == [True]


def test_a_large_journey_scrolls_after_its_piece(tab):
    journey = Journey((0, 0), (45, 45), board=Board(60, 60, holes=[(1, 2)]))
    html, best = page(journey)
    tab.open(html).press(*["h", "Enter"] * best.cost)
    assert tab.text("#status").startswith(f"Perfect! Solved in {best.cost} moves")
    piece, stage = tab.box(".stage .piece"), tab.box(".stage")
    assert stage["top"] < piece["top"] < piece["bottom"] < stage["bottom"]
    assert stage["left"] < piece["left"] < piece["right"] < stage["right"]


def test_labels_and_names_stay_text(tab):
    label = "<img&amp=onerror=`${x}`>"
    name = "</script><script>throw 1"
    puzzle = Puzzle(f"{label} . .", f". . {label}", piece="wazir", shape="3x1", name=name)
    tab.open(page(puzzle)[0]).press("h", "Enter")
    assert (tab.text("h1"), tab.text("#steps i")) == (puzzle.name, f"tile {label}")


@pytest.mark.filterwarnings("ignore")
def test_a_board_with_no_pieces_is_already_solved(tab):
    tab.open(page(Puzzle("..", ".."))[0]).press("h", "Enter", "s")
    assert tab.text("#status") == "The start is already the goal."
