"""Published values for puzzles with blocks, cars, links, pawns and several goals."""

import pytest

from leaper import Puzzle, census, check, generate, solve

KLOTSKI = "ACCB/ACCB/DEEF/DGHF/I..J", "????/????/????/?CC?/?CC?"
EXIT = "??????/??????/????AA/??????/??????/??????"


def test_klotski_takes_116_steps_or_81_plays():
    assert Puzzle.load("klotski") == Puzzle(*KLOTSKI, blocks=True)
    assert solve(Puzzle(*KLOTSKI, blocks=True)).cost == 116
    assert solve(Puzzle(*KLOTSKI, blocks=True, metric="plays")).cost == 81


def test_klotski_has_25955_positions():
    found = census(Puzzle.load("klotski"))
    assert (found.total, found.complete) == (25_955, True)


@pytest.mark.parametrize(
    ("board", "cost", "positions"),
    [
        ("GBB.L.GHI.LMGHIAAMCCCK.M..JKDDEEJFF.", 51, 4_780),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", 60, 2_332),
    ],
)
def test_the_hardest_rush_hour_boards_of_fogleman_2018(board, cost, positions):
    puzzle = Puzzle(board, EXIT, piece="car", empty="o", wall="x")
    found = census(puzzle)
    assert (solve(puzzle).cost, len(found.counts) - 1, found.total) == (cost, cost, positions)


def test_the_built_in_rush_hour_is_the_first_of_them():
    expected = Puzzle("GBB.L.GHI.LMGHIAAMCCCK.M..JKDDEEJFF.", EXIT, piece="car")
    assert Puzzle.load("rush-hour") == expected


def test_pawn_to_queen_takes_22_moves():
    puzzle = Puzzle.load("pawn-to-queen")
    assert puzzle == Puzzle("nnnn/bbbb/rrrr/.##P", "????/????/????/Q##?", piece="chess")
    result = solve(puzzle)
    promotions = [(move["piece"], move["becomes"]) for move in result.moves if "becomes" in move]
    assert (result.cost, promotions) == (22, [("P", "Q")])


def test_dudeneys_221_takes_17_moves_to_the_nearest_of_16_goals():
    ring, goals = [0, 1, 2, 5, 8, 7, 6, 3], []
    for numbers in ("12345678", "87654321"):
        for turn in range(8):
            cells = dict(zip(ring, numbers[turn:] + numbers[:turn], strict=True))
            goals.append("".join(cells.get(square, ".") for square in range(9)))
    assert solve(Puzzle("512/.74/368", goals=goals, piece="wazir")).cost == 17


def test_wilsons_graph_of_1974_has_840_positions():
    links = "a2-b3-c3-d2-c1-b1-a2 a2-b2-d2"
    puzzle = Puzzle("#AB#/C.#D/#EF#", "#AB#/C.#D/#EF#", links=links)
    assert census(puzzle).total == 840


def test_distinct_levels_of_blocks_are_not_mirror_images():
    """A domino in a corridor of four squares is one step from the middle on either side."""
    puzzle = Puzzle("AA../####", "?AA?/####", blocks=True)
    assert len(generate(puzzle, cost=1, count=2, seed=1)) == 2
    with pytest.raises(ValueError, match="only 1 position is"):
        generate(puzzle, cost=1, count=2, distinct=True, seed=1)


def test_a_wrong_promotion_is_legal_and_wasted():
    puzzle = Puzzle("../P.", "?Q/??", piece="chess")
    assert check(puzzle, "a1-a2=Q a2-b2")
    found = check(puzzle, "a1-a2=R a2-b2")
    assert (found.legal, found.solved, found.first_wasted, found.hint) == (True, False, 1, None)
    for moves in ("a1-a2", "a1-a2=K", "a1-a2=Q a2-b2=R"):
        assert not check(puzzle, moves).legal
