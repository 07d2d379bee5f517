"""Touches, drags and swipes on the page of `play`, and drawn moves played by them."""

import pytest
from playing import SOKOBAN, make, page

from leaper import Puzzle

PHONE = 390, 700
CARS = Puzzle("....../.AA.../.....B/.....B", "??????/????AA/??????/??????", piece="car")
TALL = Puzzle("AB/A./../..", "??/??/A?/A?", blocks=True)
ROOM = Puzzle("@.../..$./....", "????/???$/????", moves=SOKOBAN)


def shown(tab, puzzle):
    return "".join(tab.position(puzzle.board))


def test_a_car_follows_a_finger_that_begins_off_centre_overshoots_or_leaves_its_lane(tab):
    tab.resize(*PHONE)
    tab.open(page(CARS)[0])

    def at(square, right=0, down=0):
        return tab.centre(CARS.board, square, right, down)

    # The second drag is of the piece that has just moved, and begins beside its drawing.
    for way, move in [
        ([at("c3", 0.3, 0.3), at("d3", 0.3, 0.9)], "b3-c3"),
        ([at("d3", 0.2, -0.46), at("c3"), at("a3", -0.6)], "c3-a3"),
        ([at("a3", -0.3), at("c2"), at("f4", 0.45)], "a3-e3"),
    ]:
        tab.swipe(*way)
        assert tab.each("#steps b")[-1] == move
    assert tab.js("() => [scrollX, scrollY]") == [0, 0]
    tab.press("u")
    tab.swipe(at("a3"), at("b3"), at("c2"), lift=False)
    assert tab.each(".stage .piece:last-child title") == ["A"]
    assert shown(tab, CARS)[6:12] == "..AA.."
    tab.lift()
    assert tab.each("#steps b")[-1] == "a3-c3"


def test_a_block_is_dragged_several_squares_and_a_hint_on_its_own_square_is_tapped(tab):
    tab.resize(*PHONE)
    tab.open(page(TALL)[0]).press("h")
    assert tab.text("#status") == "Try a4-a3."
    for square in "a4", "a3":
        tab.tap(tab.centre(TALL.board, square))
    assert tab.each("#steps b") == ["a4-a3"]
    tab.swipe(tab.centre(TALL.board, "b4"), tab.centre(TALL.board, "b2", 0.2, 0.2))
    assert (tab.each("#steps b")[1:], tab.text("#number")) == (["b4-b3", "b3-b2"], "3")


def test_the_tap_that_brings_up_the_chooser_chooses_nothing(tab):
    puzzle = Puzzle(".../.P.", "?Q?/???", piece="chess")
    tab.resize(*PHONE)
    tab.open(page(puzzle)[0])
    tab.tap(tab.centre(puzzle.board, "b2", -0.15, 0.4))
    assert (len(tab.each("#choice button")), tab.text("#number")) == (4, "0")
    tab.tap(tab.middle("#choice button"))
    assert tab.each("#steps b") == ["b1-b2=Q"]


def test_a_lone_mover_obeys_arrow_keys_swipes_and_taps(tab):
    tab.resize(*PHONE)
    tab.open(page(ROOM)[0]).press("ArrowUp", "ArrowDown", "ArrowDown")
    assert shown(tab, ROOM) == "......$.@..."
    tab.swipe(tab.centre(ROOM.board, "d1"), tab.centre(ROOM.board, "d3", -0.4))
    tab.tap(tab.centre(ROOM.board, "b2"))
    tab.tap(tab.centre(ROOM.board, "c2"))
    steps = [f"step {way}" for way in ("a3-a2", "a2-a1", "a1-a2", "a2-b2")]
    assert tab.each("#steps b") == [*steps, "push b2-c2-d2"]
    assert tab.text("#status") == "Solved in 5 moves! It can be done in 3."


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_free_moves_cost_nothing_and_hints_lead_through_them(tab):
    puzzle = Puzzle("@.../..$./....", "????/$???/????", moves=SOKOBAN, metric="push")
    tab.open(page(puzzle)[0])
    make(tab, puzzle, "d1")
    assert (tab.each("#steps i"), tab.text("#number")) == (["free"] * 5, "0")
    tab.press(*["h", "Enter"] * 3)
    assert tab.text("#status").startswith("Perfect! Solved in 2 ")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_pieces_that_vanish_and_appear_are_played_and_taken_back(tab):
    moves = {"jump": "oo. -> ..o", "grow": "o# -> x#", "sow": {"rule": ".x -> ox", "turned": False}}
    puzzle = Puzzle("oo.", ".ox", moves=moves)
    tab.open(page(puzzle)[0])
    tab.drag(tab.centre(puzzle.board, "a1"), tab.centre(puzzle.board, "c1", 0.2, 0.2))
    assert shown(tab, puzzle) == "..o"
    make(tab, puzzle, "c1 b1")
    assert tab.each("#steps b") == ["jump a1-b1-c1", "grow c1", "sow b1"]
    assert shown(tab, puzzle) == ".ox"
    tab.press("u", "u", "u")
    assert shown(tab, puzzle) == "oo."


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_permutation_is_a_button_whose_name_stays_text(tab):
    puzzle = Puzzle("abc", "bac", moves={"<b>": "(a1 b1 c1)", "swap": "(b1 c1)"})
    tab.open(page(puzzle)[0])
    assert tab.each("#permutations button") == ["<b>", "swap"]
    tab.click_on("#permutations button:last-child")
    tab.press("h")
    assert tab.each("#permutations .hinted") == ["<b>"]
    tab.press("Enter")
    assert (shown(tab, puzzle), tab.each("#steps b")) == ("bac", ["swap", "<b>"])


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_slider_that_is_nudged_goes_on_to_a_barrier(tab):
    puzzle = Puzzle("R..../G...#", "???R?/????#", piece="slider", barriers="d2|e2")
    tab.open(page(puzzle)[0])
    assert (len(tab.each(".stage .barrier")), len(tab.each(".stage .corners"))) == (1, 1)
    tab.drag(tab.centre(puzzle.board, "a2"), tab.centre(puzzle.board, "b2", -0.3))
    assert tab.each("#steps b") == ["a2-d2"]
    tab.press("u", "ArrowRight", "ArrowDown")
    assert tab.text("#spoken") == "b1: no piece"
    tab.press(*["ArrowRight"] * 3)
    assert tab.text("#spoken") == "e1: a hole"


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_hint_follows_a_curved_link(tab):
    puzzle = Puzzle("A..", "..A", links="a1-c1")
    tab.open(page(puzzle)[0]).press("h")
    (heights,) = tab.each(".hint", "[...e.points].map(({ y }) => y)")
    assert heights[0] == heights[-1] != heights[len(heights) // 2]
