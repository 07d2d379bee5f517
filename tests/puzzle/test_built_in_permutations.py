"""The built-in permutation puzzles have the moves of the real ones."""

from judges.programs import answer

from leaper import Puzzle, solve


def test_the_pocket_cube_has_the_published_positions_near_its_goal():
    cube = Puzzle.load("pocket-cube")
    layer = {tuple(cell for cell in cube.goal if cell != "#")}
    reached, counts = set(), []
    for _ in range(5):
        reached |= layer
        counts.append(len(layer))
        turned = (tuple(each[i] for i in m.sources) for each in layer for m in cube.moves.values())
        layer = set(turned) - reached
    assert counts == [1, 9, 54, 321, 1847]  # As published with CayleyPy.


def test_the_magic_board_is_the_sample_of_its_statement():
    moves = solve(Puzzle.load("magic-board"), ties="first").moves
    assert "".join(move["name"] for move in moves) == "BCABCCB"


def test_the_rotation_game_ends_with_any_number_in_the_middle():
    game = Puzzle.load("rotation-game")
    board = " ".join(cell for cell in game.start if cell != "#")
    moves = solve(game, ties="first").moves
    assert "".join(move["name"] for move in moves) == answer(board, "uva1343").split()[0]
