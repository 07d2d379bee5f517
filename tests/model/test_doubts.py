"""A puzzle that was probably meant otherwise is refused, until a keyword says that it is meant."""

from random import Random

import pytest

from leaper import InputError, Problem, Puzzle, census, check, distances, generate, solve

from oracle import breadth_first

pytestmark = pytest.mark.filterwarnings("error")

KLOTSKI = "ACCB/ACCB/DEEF/DGHF/I..J"


@pytest.mark.parametrize("piece", [None, "knight", "wazir"])
@pytest.mark.parametrize("goal", ["????/????/????/?CC?/?CC?", "ACCB/ACCB/DEEF/D..F/IGHJ"])
def test_klotski_without_blocks_is_refused(piece, goal):
    with pytest.raises(InputError, match=r"blocks=True.*blocks=False"):
        Puzzle(KLOTSKI, goal, piece=piece)
    tiles = Puzzle(KLOTSKI, goal, piece=piece, blocks=False)
    assert eval(repr(tiles)) == tiles


def test_scattered_blocks_move_as_one_if_they_are_meant():
    with pytest.raises(InputError, match="'A' do not all touch"):
        Puzzle("A.A/...", ".../A.A", blocks=True)
    meant = Puzzle("A.A/...", ".../A.A", blocks="scattered")
    assert solve(meant).cost == 1
    assert eval(repr(meant)) == meant


@pytest.mark.parametrize(
    ("start", "goal", "keywords", "cost"),
    [
        ("1234567.8", "12345678.", {}, 1),
        ("12345.786", "12345678.", {"shape": (3, 3)}, 1),
        ("12345.786", "12345678.", {"shape": (9, 1)}, None),
        ("[./.]", ".[/.]", {"shape": (2, 2)}, 1),
        ("1W./2..", "1.W/2..", {"shape": (3, 2)}, 1),
        ("*-/--", "--/-*", {"empty": "-"}, 2),
    ],
)
def test_well_meant_boards_run(start, goal, keywords, cost):
    assert solve(Puzzle(start, goal, piece="wazir", **keywords)).cost == cost


@pytest.mark.parametrize("verb", [census, distances, lambda puzzle: generate(puzzle, cost=1)])
@pytest.mark.parametrize("board", ["12345678.", "123/456/789"])
def test_a_misread_board_is_not_counted(verb, board):
    with pytest.raises(InputError, match=r"one row|no square is empty"):
        verb(Puzzle(board, board, piece="wazir"))


@pytest.mark.parametrize(
    ("keys", "cost"),
    [
        ('start = "A.A/..."\ngoal = ".../A.A"\nblocks = true', 1),
        ('start = "AA./B.."\ngoal = "?AA/???"\npiece = "wazir"', 2),
        ('start = "1W./2.."\ngoal = "1.W/2.."\npiece = "wazir"', 1),
    ],
)
def test_a_puzzle_file_keeps_its_meaning_in_spite_of_a_doubt(tmp_path, keys, cost):
    (path := tmp_path / "mine.toml").write_text(keys)
    with pytest.warns(UserWarning, match="blocks=|shape="):
        assert solve(Puzzle.load(path)).cost == cost


def test_a_doubtful_puzzle_file_is_never_called_unsolvable(tmp_path):
    (path := tmp_path / "mine.toml").write_text('start = "AB/.A"\ngoal = "A./BA"\nblocks = true')
    with pytest.warns(UserWarning, match="do not all touch"):
        puzzle = Puzzle.load(path)
    with pytest.raises(InputError, match="do not all touch"):
        solve(puzzle)


def test_a_puzzle_files_mark_adds_to_the_usual_ones(tmp_path):
    (path := tmp_path / "mine.toml").write_text('start = "A-/*."\ngoal = "_./-A"\nempty = "-"')
    assert Puzzle.load(path).start == tuple("A...")


def test_an_alias_takes_the_place_of_a_goals_label():
    assert solve(Puzzle("A../X..", "???/??A", piece="wazir", aliases={"A": "X"})).cost == 2
    assert solve(Puzzle("A../...", "???/??A", piece="wazir", aliases={"A": "X"})).cost == 3
    for aliases in {"B": "X"}, {"A": "A"}, {"A": "."}, {"A": ["X"]}, "X":
        with pytest.raises(InputError, match="aliases"):
            Puzzle("A../...", "???/??A", aliases=aliases)


@pytest.mark.parametrize(
    "rules",
    [
        {"pieces": {"M": "link"}, "links": "d1>a1"},
        {"turns": [*"ABCDEFGHIJKL"]},
        {"turns": [*"ABCDEFGHIJKL"], "blocks": True},
    ],
)
def test_a_piece_that_can_never_get_home_needs_no_search(rules):
    puzzle = Puzzle("ABCD/EFGH/IJKL/M...", "ABCD/EFGH/IJKL/...M", piece="wazir", **rules)
    result = solve(puzzle, max_nodes=1000)
    assert (result.status, result.proof, result.expanded) == ("unsolvable", "component", 0)


def test_one_way_links_and_turns_against_a_brute_force():
    random, names = Random(3), ["a2", "b2", "c2", "a1", "b1", "c1"]
    for _ in range(150):
        arcs = {tuple(random.sample(range(6), 2)) for _ in range(7)}
        start, goal = ("".join(random.sample("AAB...", 6)) for _ in range(2))
        goal = "".join("?" if random.random() < 0.3 else cell for cell in goal)
        movers = random.choice(["A", "B", "AB"])

        def children(board, arcs=arcs, movers=movers):
            for a, b in arcs:
                if board[a] in movers and board[b] == ".":
                    cells = [*board]
                    cells[a], cells[b] = ".", board[a]
                    yield "".join(cells)

        costs = [
            cost
            for board, cost in breadth_first([start], children).items()
            if all(want in ("?", cell) for cell, want in zip(board, goal, strict=True))
        ]
        links = [f"{names[a]}>{names[b]}" for a, b in sorted(arcs)]
        turns = None if movers == "AB" else movers
        puzzle = Puzzle(start, goal, shape=(3, 2), links=links, turns=turns)
        assert solve(puzzle).cost == min(costs, default=None), puzzle


def test_one_label_in_the_turns_has_two_turns_in_a_row():
    puzzle = Puzzle("W../.../...", ".../.../W..", metric="plays", turns="W")
    assert check(puzzle, "a3-c2 c2-a1").cost == 2
    assert check(puzzle, "a3-c2-a1").cost == 1


@pytest.mark.parametrize("moves", ["ABBA", "AB BA", "A, B, B, A", "1. AB  2. BA"])
def test_names_of_one_letter_need_no_spaces(moves):
    problem = Problem(1, goal=9, moves=lambda n: [("A", n + 1), ("B", n * 2)])
    found = check(problem, moves)
    assert (found.legal, found.cost) == (True, 4)
    assert check(problem, "ABXA").first_illegal == 3


@pytest.mark.parametrize("board", ["W..../...../abcde", "[.]/W.."])
def test_labels_that_need_a_size_keep_it_in_the_repr(board):
    rows = board.split("/")
    puzzle = Puzzle(board, board, shape=(len(rows[0]), len(rows)))
    assert puzzle.start == tuple("".join(rows))
    assert eval(repr(puzzle)) == puzzle
