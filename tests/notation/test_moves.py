"""A list of moves is read however it is written, or refused with the place and the cause."""

import pytest

from leaper import InputError
from leaper.notation.moves import read_moves

TWO = [((1, 0), (2, 2)), ((0, 2), (1, 0))]


def routes(moves):
    return [move.squares for move in read_moves(moves, labels=["W", "B", "12", "a1", "-"])]


@pytest.mark.parametrize(
    "moves",
    [
        "b1-c3 a3-b1",
        "B1-C3,A3-B1",
        "b1c3; a3b1",
        "b1 - c3\u00a0a3\u2013b1",
        "b1->c3\ta3 \u2192 b1",
        "\ufeff# Mine\r\n\r\n b1-c3 # first\r\na3-b1\r\n",
        "1. W b1-c3   2. B a3-b1",
        "1) wb1-c3\n2) Ba3-b1",
        "1. 12 b1-c3   2. a1 a3-b1",
        "1. - b1-c3 a3-b1",
        "(1,0)-(2,2) ( 0, 2 )-(1,0)",
        "1,0-2,2 0,2-1,0",
        "The a1-h8 one\n\n  3  W . B\n\n  1. W b1-c3\n  2. B a3-b1\n\nSolved in 2 moves.\nBy bfs.",
        '["b1-c3", ["a3", [1, 0]]]',
        '{"moves": [{"from": [1, 0], "to": [2, 2]}, {"piece": "B", "from": "a3", "to": "b1"}]}',
        '{"moves": null, "best": {"cost": 2, "moves": ["b1-c3", "a3-b1"]}}',
        iter(TWO),
    ],
)
def test_every_spelling_gives_the_same_moves(moves):
    assert routes(moves) == TWO


@pytest.mark.parametrize(
    "moves", ["d2-d1=q", "1. p d2d1=q", ["d2-d1=q"], [{"from": "d2", "to": "d1", "becomes": "q"}]]
)
def test_a_promotion_keeps_its_label(moves):
    (move,) = read_moves(moves, labels="Pp")
    assert (move.squares, move.becomes) == (((3, 1), (3, 0)), "q")


def test_a_minus_sign_is_not_a_dash():
    assert routes("0,0--1,2 -1,2-(-3,1)") == [((0, 0), (-1, 2)), ((-1, 2), (-3, 1))]


@pytest.mark.parametrize("moves", ["a1-b3-c1", [{"from": "a1", "via": [(1, 2)], "to": "c1"}]])
def test_a_play_keeps_its_squares(moves):
    assert routes(moves) == [((0, 0), (1, 2), (2, 0))]


@pytest.mark.parametrize("moves", ["", " \n", "(no moves)\n", "[]", '{"moves": []}', []])
def test_a_list_may_be_empty(moves):
    assert routes(moves) == []


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("b1-c3\n\na3-b1 c3-", "line 3: found 'c3-' at column 7, expected a move such as b1-c3"),
        ("b1 c3", "found 'b1 c3' at column 1"),
        ("b1-c3x", "found 'b1-c3x'"),
        ("Q b1-c3", "found 'Q b1-c3'"),
        ("b0-c2", "line 1: 'b0' is not a square"),
        ("b1-c3 \x1b[2J", r"found '\\x1b\[2J'"),
        (f"0,0-{10**19},0", "past the limit"),
        ("1. b1-c3\n2. a3-b1\n1. b1-a3", "line 3: move 1 follows move 2"),
        ("1. b1-c3\n2. a3 b1\nSolved in 2 moves.", "line 2: found '2. a3 b1'"),
        ("1. b1-c3\n... 1,200 more ...\nSolved in 9 moves.", "line 2: moves are left out"),
        ('{"moves": [\n"b1-c3",', "line 2, column 9: expecting value"),
        ('{"moves": []}\n{"moves": []}', "line 2, column 1: a second value begins"),
        ('{"status": "unsolvable", "moves": null}', "lists no moves"),
        pytest.param("[" * 10**5, "too deep", id="deep"),
        (["b1-c3", {"from": "a3"}], "move 2: found {'from': 'a3'}, expected one move"),
        (["b1-c3 a3-b1"], "move 1: found 'b1-c3 a3-b1'"),
        ([("b1", (2.5, 2))], "move 1: x is 2.5"),
        (None, "found None, expected moves"),
        ({"b1-c3"}, "expected moves as a text or a list"),
    ],
)
def test_a_malformed_list_is_refused_with_the_place_and_the_cause(moves, message):
    with pytest.raises(InputError, match=message):
        routes(moves)
