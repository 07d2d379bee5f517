"""Drawn moves, sliders and barriers: how they are read, what is refused, and how they replay."""

import pickle
import random

import numpy as np
import pytest

from leaper import InputError, Journey, Puzzle, check, solve
from leaper.model.drawn import placements
from leaper.model.drawn_legality import steps
from leaper.model.legality import objection
from leaper.model.replay import replay
from leaper.solver.checkpoints.statement import statement

JUMP = {"jump": "oo. -> ..o"}
SOKOBAN = {"step": "@. -> .@", "push": "@$. -> .@$"}
MAGIC = {"A": "(a2 a1)(b2 b1)(c2 c1)(d2 d1)", "B": [3, 0, 1, 2, 7, 4, 5, 6]}


def positions(*boards):
    return [tuple(board.replace("/", "")) for board in boards]


@pytest.mark.parametrize(
    "rule",
    [
        "oo.->..o",
        "o o . -> . . o",
        " oo_ \u2192 **o\r\n",
        "oo. => ..o",
        "oo. --> ..o",
        "oo.\n->\n..o",
        {"rule": "oo. -> ..o"},
        {"Rule": "oo. -> ..o", "turned": True},
    ],
)
def test_a_picture_is_read_however_it_is_typed(rule):
    assert Puzzle("oo.", "..o", moves={"jump": rule}) == Puzzle("oo.", "..o", moves=JUMP)


@pytest.mark.parametrize(
    "rule",
    [
        "(a1 b1 c1)",
        "(B1, C1, A1)",
        "(0,0 1,0 2,0)",
        "2,0,1",
        "[2 0 1]",
        (2, 0, 1),
        np.array([2, 0, 1]),
    ],
)
def test_a_permutation_is_read_however_it_is_typed(rule):
    assert Puzzle("xyz", "zxy", moves={"A": rule}).moves["A"].sources == (2, 0, 1)


@pytest.mark.parametrize("metric", ["push,step", " STEP  Push", ["push", "step", "push"]])
def test_a_metric_is_read_however_it_is_typed(metric):
    assert Puzzle("@$.", ".@$", moves=SOKOBAN, metric=metric).metric == "step,push"


@pytest.mark.parametrize("rule", ["oo. -> ..o", ".oo -> o..", "./o/o -> o/./."])
def test_a_moves_squares_show_its_direction_however_it_is_drawn(rule):
    [move] = solve(Puzzle("oo.", "..o", moves={"jump": rule})).moves
    assert move == {"name": "jump", "squares": [(0, 0), (1, 0), (2, 0)]}


def test_a_list_does_not_count_holes():
    assert solve(Puzzle("x#/yz", "z#/xy", moves={"A": [2, 0, 1]})).cost == 1


def test_pictures_use_the_marks_of_the_boards():
    moves = {"go": "a-x -> -ax"}
    assert solve(Puzzle("a-x", "-ax", moves=moves, empty="-", wall="x")).cost == 1
    assert solve(Puzzle("1 1 0", "0 0 1", moves={"jump": "110 -> ..1"}, empty=0)).cost == 1
    assert solve(Puzzle("10 .", "11 .", moves={"up": "10 -> 11"})).cost == 1


@pytest.mark.parametrize(
    ("start", "goal", "rule", "cost"),
    [
        ("111", "000", "1 -> 0", 3),
        ("0.1", "001", ". -> 0", 1),
        ("1.x", "11x", ". -> 1", 1),
        ("11x", "1xx", "1x -> xx", 1),
        ("12/21", "21/12", "(a1 b1)(a2 b2)", 1),
        ("1x/2y/3x", "1y/2x/3x", "(b3 b2)", 1),
        ("aab/cdb/eee", "aab/dcb/eee", "(a2 b2)", 1),
    ],
)
def test_a_full_board_is_read_as_it_stands(start, goal, rule, cost):
    puzzle = Puzzle(start, goal, moves={"A": rule})
    assert [puzzle.start, puzzle.goal] == positions(start, goal)
    assert solve(puzzle).cost == cost


@pytest.mark.parametrize(
    "rules", [{"moves": {"jump": "11. -> .11"}}, {"moves": {"A": [1, 0, 2]}, "piece": "wazir"}]
)
def test_moves_that_need_an_empty_square_ask_for_its_mark(rules):
    with pytest.raises(InputError, match=r"no square is ever empty.*empty="):
        Puzzle("110", "011", **rules)


def test_a_full_board_may_be_unsolvable():
    assert solve(Puzzle("123", "213", moves={"A": "(a1 b1 c1)"})).status == "unsolvable"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("oo. -> .o", "the pictures are 3x1 and 2x1"),
        ("oo./o -> ..o/o", "before the arrow, row 2: row has 1 cell"),
        ("o? -> .o", "column 2 has '?' in only one picture"),
        ("o# -> o.", "column 2 has '#' in only one picture"),
        ("oo -> oo", "changes nothing"),
        ("o -> ", "after the arrow: the picture is missing"),
        ("o -> . -> o", "found 2 arrows"),
        ("o. <-> .o", "goes one way"),
        ("oo.", "expected two pictures"),
        (7, "expected two pictures"),
        ("oooo. -> ....o", "fits nowhere on the 3x2 board"),
        ({"rule": "o/o/. -> ././o", "turned": False}, "fits nowhere on the 3x2 board, as it is"),
        ("Oo. -> ..O", "no piece is labelled 'O'"),
        ({"rule": "o -> .", "turned": "no"}, "turned is 'no'"),
        ({"rule": "o -> .", "turn": False}, "unknown key 'turn'"),
        ({"turned": False}, "the key rule is missing"),
        ({"rule": "(a1 b1)", "turned": True}, "never turned"),
        ([0, 1, 2, 3, 3], "no permutation: it lacks 4"),
        ([1, 0], "has 2 numbers, expected each of the numbers 0 to 4 once, since holes"),
        ([2, 1, 3, 4, 5], "counts from 1"),
        ([0, 1, 2, 4, "3"], "the list has '3'"),
        ([0, 1, 2, 3, 4], "leaves every square as it is"),
        ("(a1 d1)", "d1 is off the 3x2 board"),
        ("(a1 c1)", "c1 is a hole"),
        ("(a1 b1)(b1 b2)", "b1 appears twice"),
        ("(a1 up)", "'up' is not a square"),
        ("(1 2 3)", "expected squares"),
    ],
)
def test_a_bad_rule_is_refused_by_name(rule, message):
    with pytest.raises(InputError, match=r"^move 'hop'") as error:
        Puzzle("oo./..#", ".oo/..#", moves={"fine": "o. -> .o", "hop": rule})
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("goal", "rules", "message"),
    [
        ("??$", {"moves": "@. -> .@"}, "expected names with rules"),
        ("??$", {"moves": {"a b": "@. -> .@"}}, "a name of one word"),
        ("??$", {"moves": {"plays": "@. -> .@"}}, "the name of a metric"),
        ("??$", {"metric": "pushes"}, "expected one of moves, plays, step, push"),
        ("??$", {"metric": "step"}, "move 'push': a free move may not move '$'"),
        ("?@$", {"metric": "push"}, "move 'step': a free move may not move '@'"),
        (".?$", {"metric": "push"}, "move 'step': a free move may not fill or empty"),
        ("??$", {"metric": "push", "piece": "wazir"}, "'$' as a wazir"),
        ("??$", {"metric": "push", "moves": SOKOBAN | {"A": "(a1 b1)"}}, "cannot be free"),
        ("?$$", {}, "names what the start lacks: found 1 of '$'"),
        ("@..", {}, "the pieces differ"),
        ("??$", {"turns": "@"}, "turns does not go with drawn moves"),
        ("??$", {"metric": "plays"}, "plays does not go with drawn moves"),
        ("??$", {"no_attack": True}, "no_attack does not go with drawn moves"),
        ("??$", {"blocks": True}, "blocks does not go with drawn moves"),
        ("??$", {"barriers": "b1|c1"}, "move 'push': the picture fits nowhere"),
        ("??$", {"barriers": "a1|c1"}, "barriers: a1 and c1 share no side"),
        ("??$", {"barriers": "c1|d1"}, "barriers: d1 is off the 3x1 board"),
        ("??$", {"barriers": "a1-b1"}, "barriers: found 'a1-b1'"),
        ("??$", {"moves": None, "piece": "slider", "no_attack": True}, "not apply to a slider"),
    ],
)
def test_rules_that_do_not_go_together_are_refused(goal, rules, message):
    with pytest.raises(InputError) as error:
        Puzzle("@$.", goal, **{"moves": SOKOBAN} | rules)
    assert message in str(error.value)


def test_blocks_and_journeys_refuse_what_they_cannot_do():
    with pytest.raises(InputError, match="only one square can move as a slider"):
        Puzzle("AA.", ".AA", blocks=True, piece="slider")
    with pytest.raises(InputError, match="a barrier runs through"):
        Puzzle("AA.", ".AA", blocks=True, barriers="a1|b1")
    for piece in "slider", "none":
        with pytest.raises(InputError, match="is for puzzles"):
            Journey("a1", "h1", piece=piece)


def test_too_many_rewrites_are_refused():
    board = "/".join(["o" + "." * 15] * 16)
    moves = {f"m{n}": "o./.. -> .o/.." for n in range(28)}  # 8 * 15 * 15 = 1,800 ways each.
    with pytest.raises(InputError, match=r"move 'm27'.* 50,000 rewrites"):
        Puzzle(board, board, moves=moves)
    with pytest.raises(InputError, match="1,001 moves are past the limit"):
        Puzzle("ab", "ba", moves={f"m{n}": [1, 0] for n in range(1001)})


PUZZLES = [
    Puzzle("@$./...", "??$/???", moves=SOKOBAN),
    Puzzle("@$./...", "??$/???", moves=SOKOBAN, metric="push"),
    Puzzle("@$./...", "??$/???", moves=SOKOBAN, barriers="a1|b1"),
    Puzzle("@$./...", "??$/???", moves=SOKOBAN, barriers=[("a1", "a2")]),
    Puzzle("@$./...", "??$/???", moves=SOKOBAN | {"step": {"rule": "@. -> .@", "turned": False}}),
    Puzzle("@$./...", "??$/???", moves=SOKOBAN, pieces={"@": "slider"}),
    Puzzle("@$./...", "??$/???", moves=SOKOBAN, pieces={"@": "rook"}),
    Puzzle("0123/7654", "7654/0123", moves=MAGIC),
    Puzzle("0123/7654", "7654/0123", moves=MAGIC | {"B": [1, 2, 3, 0, 5, 6, 7, 4]}),
    Puzzle("10 . 11", ". 11 11", moves={"up": "10/. -> ./11"}),
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_repr_and_pickle_give_the_puzzle_back(puzzle):
    assert eval(repr(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_every_rule_counts_in_a_checkpoints_statement():
    statements = [statement(puzzle) for puzzle in PUZZLES]
    assert all(statements.count(each) == 1 for each in statements)


def test_replay_and_the_placements_agree_on_random_pictures():
    rng = random.Random(31)
    fitted = 0
    for _ in range(300):
        width, height = rng.randint(1, 3), rng.randint(1, 2)
        before = rng.choices("aa..?#", k=width * height)
        after = [cell if cell in "?#" else rng.choice("ab.") for cell in before]
        rule = " -> ".join(
            "/".join("".join(cells[i : i + width]) for i in range(0, len(cells), width))
            for cells in (before, after)
        )
        board = "/".join("".join(rng.choices("aaa...#", k=4)) for _ in range(3))
        moves = {"m": {"rule": rule, "turned": rng.random() < 0.7}}
        try:
            puzzle = Puzzle(board, board, moves=moves, barriers="b1|b2 b3|c3")
        except InputError:
            continue
        expected = set()
        for placement in placements(puzzle, puzzle.moves["m"]):
            if all(puzzle.start[index] == old for index, old, _ in placement):
                news = {index: new for index, _, new in placement}
                expected.add(tuple(news.get(i, cell) for i, cell in enumerate(puzzle.start)))
        assert {step.position for step in steps(puzzle, puzzle.start, "m")} == expected
        fitted += bool(expected)
    assert fitted > 80


def test_replay_adds_the_fewest_free_moves_and_takes_them_back_as_they_are():
    puzzle = Puzzle("..$./@...", "???$/????", moves=SOKOBAN, metric="push")
    solution = replay(puzzle, positions("..$./@...", "..@$/...."))
    assert solution.cost == 1
    assert [move["name"] for move in solution.moves] == ["step", "step", "push"]
    assert solution.moves[-1]["squares"] == [(1, 1), (2, 1), (3, 1)]
    assert replay(puzzle, solution.path) == solution


@pytest.mark.parametrize(
    "path",
    [("oo.o", ".o.."), ("oo.o", "o.oo", ".o.."), ("oo.o", "..oo"), ("..oo", ".o..")],
)
def test_replay_refuses_a_path_that_breaks_the_rules(path):
    with pytest.raises(RuntimeError):
        replay(Puzzle("oo.o", ".o..", moves=JUMP), positions(*path))


def test_pieces_that_the_goal_does_not_name_keep_their_labels():
    result = solve(Puzzle("abcd", "??a?", moves={"A": "(a1 b1 c1 d1)"}))
    assert list(result.path) == positions("abcd", "dabc", "cdab")


@pytest.mark.parametrize(
    ("piece", "barriers", "reached"),
    [
        ("slider", None, "a3 d1"),
        ("slider", "b1|c1 a1|a2", "b1"),
        ("slider+wazir", "c1|d1", "a2 a3 b1 c1"),
        ("rook", "b1|c1", "a2 a3 b1"),
        ("ferz", "a1|b1", "b2"),
        ("ferz", "a1|b1 a2|b2", ""),
        ("bishop", "b2|c2 b2|b3", "b2"),
        ("dabbaba", "a1|b1 b1|c1", "a3 c1"),
        ("horse", "a1|b1", "b3"),
    ],
)
def test_where_a_piece_stops_among_barriers(piece, barriers, reached):
    puzzle = Puzzle("..../..../x...", "..../..../x...", piece=piece, barriers=barriers)
    squares = [(x, y) for x in range(4) for y in range(3)]
    legal = [at for at in squares if not objection(puzzle, puzzle.start, (0, 0), at)]
    assert " ".join(f"{'abcd'[x]}{y + 1}" for x, y in legal) == reached


@pytest.mark.parametrize(
    "moves",
    [
        "jump a1-b1-c1 jump d1-c1-b1",
        "1. jump a1 b1 c1\r\n2. Jump D1 - C1 - B1  # done",
        "jump, jump",
        "a1-c1 d1b1",
        "o a1-c1; o d1-b1",
        ["jump", ("d1", "b1")],
        '{"moves": [{"name": "jump", "squares": [[0, 0], [1, 0], [2, 0]]}, {"name": "jump"}]}',
    ],
)
def test_check_reads_drawn_moves_however_they_are_typed(moves):
    assert check(Puzzle("oo.o", ".o..", moves=JUMP), moves)


@pytest.mark.parametrize("moves", ["R2 R'", "R2R\u2019", "r2, r'", ["R2", "R'"]])
def test_check_reads_names_that_look_like_squares(moves):
    rules = {"R": "(a1 b1 c1 d1)", "R2": "(a1 c1)(b1 d1)", "R'": "(d1 c1 b1 a1)"}
    found = check(Puzzle("wxyz", "zwxy", moves=rules), moves)
    assert (found.solved, found.cost, found.optimal_cost, found.first_wasted) == (True, 2, 1, 1)


@pytest.mark.parametrize("name", ["m0", "m1", "b1", "7"])
def test_check_tells_a_pictures_name_from_its_square(name):
    puzzle = Puzzle("aa", "bb", moves={name: "a -> b"})
    assert check(puzzle, f"1. {name} b1  2. {name} a1")


def test_check_finds_illegal_unknown_and_ambiguous_moves():
    pegs = Puzzle(".oo.", "o...", moves=JUMP)
    assert check(pegs, "jump a1-b1-c1").first_illegal == 1
    assert check(pegs, "b1-d1").first_wasted == 1
    with pytest.raises(InputError, match="unknown move 'hop'"):
        check(pegs, "hop")
    with pytest.raises(InputError, match="move 1 could be jump b1-c1-d1 or jump c1-b1-a1"):
        check(pegs, "jump")


def test_check_takes_a_chain_and_supplies_free_moves():
    assert check(Puzzle("oo.o.", "....o", moves=JUMP), "a1-c1-e1").cost == 2
    puzzle = Puzzle("..$./@...", "???$/????", moves=SOKOBAN, metric="push")
    assert check(puzzle, "push c2-d2")
    assert check(puzzle, "a1-b1 b1-a1 a1-a2 step a2-b2 push")
    assert check(puzzle, solve(puzzle).moves)
    assert check(puzzle, "step b1-b2").first_illegal == 1
