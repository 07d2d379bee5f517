"""Each format reads what people save, refuses what is wrong, and answers as a brute force does."""

from itertools import chain, count, product
from random import Random

import pytest
from judges.programs import answer
from judges.programs.permutations import LINES

from leaper import InputError, judges

GOAL = "11111\n01111\n00*11\n00001\n00000\n"
FIFTEEN = "10111\n11111\n00011\n00*00\n00100\n"
WON = "1 1 3 1 3 3 2 2 2 3 1 2 2 3 1 2 2 2 3 1 3 1 1 3\n"
THREE = "3 3 2 1 1 3 3 2 2 1 3 2 2 3 1 3 2 2 3 1 1 2 1 1\n"
FIVE = "3 3 3 3 2 2 3 3 3 2 2 3 1 2 2 1 1 1 2 2 1 1 1 1\n"
INPUTS = {
    "uva439": "e2 e4\na1 b2\nh8 g7\nb1 c3\nf6 f6\n",
    "scoi2005": f"3\n{GOAL}{FIFTEEN}{GOAL[-2::-1]}\n",
    "uva10422": "3\n 1111\n01111\n00111\n00001\n00000\n11111\n0111 \n00111\n00001\n00000\n"
    + FIFTEEN.replace("*", " "),
    "poj1915": "3\n4\n0 0\n0 3\n8\n7 7\n6 6\n30\n3 4\n29 11\n",
    "p1443": "3 5 2 4\n",
    "knightjump": "5\n...#.\n..#..\n.....\n#...#\n..K..\n",
    "cses3217": "5\n",
    "cses3218": "4\n2 2\n1 2\n3 3\n999999999 123456\n",
    "knightl": "6\n",
    "p1379": "603712458\n",
    "uva1343": f"{WON}{FIVE}0\n",
    "p2730": "8 3 1 2 5 6 4 7\n",
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "trimmed": lambda text: "\n".join(line.rstrip() for line in text.splitlines()),
    "tabs": lambda text: text.replace(" ", "\t"),
    "other case": str.swapcase,
}


def judge(name, text, algorithm="auto"):
    return "".join(judges.load(name).judge(text, algorithm))


def test_every_file_in_the_folder_is_a_format():
    assert judges.names() == sorted(INPUTS)
    assert [judges.load(name).name for name in judges.names()] == judges.names()


def test_every_alias_finds_its_own_format_in_any_case():
    for format in map(judges.load, judges.names()):
        assert all(judges.load(alias.upper()) is format for alias in format.aliases)
    names = [judges.load(alias).name for alias in ("p2324", "poj2243", "knightsfen")]
    assert names == ["scoi2005", "uva439", "uva10422"]


@pytest.mark.parametrize("name", ["uva440", "__init__", "../format", ""])
def test_an_unknown_format_lists_the_known_ones(name):
    with pytest.raises(InputError, match=r"unknown format .* uva439"):
        judges.load(name)


@pytest.mark.parametrize("name", INPUTS)
def test_answers_match_a_brute_force_however_the_file_was_saved(name):
    clean = judge(name, INPUTS[name])
    assert clean.split() == answer(INPUTS[name], name).split()
    assert {judge(name, save(INPUTS[name])) for save in SAVINGS.values()} == {clean}


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "idastar", "table"])
@pytest.mark.parametrize("name", ["uva439", "poj1915", "knightjump", "knightl", "cses3218"])
def test_a_named_algorithm_gives_the_same_answers(name, algorithm):
    text = INPUTS[name].replace("999999999 123456", "9 12").replace("29 11", "9 11")
    assert judge(name, text, algorithm).split() == answer(text, name).split()


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "idastar", "table"])
@pytest.mark.parametrize("name", ["uva1343", "p2730"])
def test_a_named_algorithm_gives_the_same_moves(name, algorithm):
    text = WON + THREE if name == "uva1343" else "6 4 5 7 2 8 1 3"
    assert judge(name, text, algorithm) == answer(text, name)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("uva439", "B1  C3", "To get from b1 to c3 takes 1 knight moves.\n"),
        ("uva439", "\n", ""),
        ("scoi2005", "0", ""),
        ("scoi2005", "1\n" + FIFTEEN, "15\n"),
        ("scoi2005", "1\n" + " ".join(GOAL), "0\n"),
        ("scoi2005", "1 " + GOAL.replace("\n", ""), "0\n"),
        ("uva10422", "1\n" + GOAL.replace("*", " "), "Solvable in 0 move(s).\n"),
        ("uva10422", "1\n" + FIFTEEN.replace("*", " "), "Unsolvable in less than 11 move(s).\n"),
        ("p1379", "1 2 3\n8 4 0\n7 6 5\n", "1\n"),
        ("p1379", "213804765", "-1\n"),
        ("uva1343", WON, "No moves needed\n2\n"),
        ("uva1343", "0", ""),
        ("uva1343", "3 " * 24, "No moves needed\n3\n"),
        ("uva1343", "1 " * 6 + "2 " + "1 " * 17, "A\n1\n"),
        ("p2730", "1 2 3 4 5 6 7 8", "0\n\n"),
        ("p2730", "2 6 8 4 5 7 3 1", "7\nBCABCCB\n"),
        ("p1443", "2 3 1 1", "0    -1   -1   \n-1   -1   1    \n"),
        ("cses3217", "3", "0 3 2\n3 -1 1\n2 1 4\n"),
        ("poj1915", "2 3 0 0 1 1 1 0 0 0 0", "-1\n0\n"),
        ("poj1915", f"1 {10**18} 0 0 {4 * 10**17} {2 * 10**17}", f"{2 * 10**17}\n"),
        ("knightjump", "3\n# . .\n. . K\n. . .", "-1\n"),
        ("knightjump", "1\nK", "0\n"),
    ],
)
def test_output_is_exact(name, text, expected):
    assert judge(name, text) == expected


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "bidirectional", "astar", "idastar"])
def test_more_boards_than_the_statement_allows_are_answered(algorithm):
    text = "40\n" + (GOAL + "11111\n01111\n00110\n00001\n000*0\n") * 20
    assert judge("scoi2005", text, algorithm) == answer(text, "scoi2005")


def test_distances_of_five_digits_stay_apart():
    assert judge("p1443", "2 20003 1 1").split()[-5:] == ["9999", "-1", "-1", "-1", "10001"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("uva439", "a1 b2\n\na9 b2\n", "line 3: found 'a9 b2', expected two squares"),
        ("uva439", "a1\n", "line 1: found 'a1'"),
        ("scoi2005", "", "line 1: the input ends, expected the number of cases"),
        (
            "scoi2005",
            "\n2\n" + GOAL,
            "line 2: the number of cases is 2, but the input ends after 1",
        ),
        ("scoi2005", "1\n" + GOAL * 2, "line 7: .* the number of cases on line 1 is 1"),
        ("scoi2005", "1\n" + GOAL[:-6], "line 5: the input ends, expected row 5 of 5"),
        ("scoi2005", "1\n" + GOAL.replace("*", "1"), "line 2: .* 12 white knights, 13 black and 0"),
        ("scoi2005", "1\n" + GOAL.replace("*", " "), "line 4: row has 4 cells, expected 5"),
        ("scoi2005", "1\n" + GOAL.replace("*", "\x1b"), r"line 4: found '\\x1b'"),
        ("uva10422", "1\n111111\n" + GOAL[6:], "line 2: row has 6 cells"),
        ("poj1915", "1\n8\n0 0\n8 0\n", "line 4: the goal's x is 8, expected 0 to 7"),
        ("poj1915", "1\n8.0\n", "line 2: found '8.0', expected the side as a whole number"),
        ("poj1915", "-1", "line 1: the number of cases is -1, expected at least 0"),
        ("p1443", "10001 10000 1 1", r"line 1: .* past the limit of 10\^8 squares"),
        ("p1443", "3 4 4 3", "the start's row is 4, expected 1 to 3"),
        ("cses3217", "10001", r"past the limit of 10\^8 squares"),
        ("cses3217", "4\n4", "line 2: found '4', expected the end of the input"),
        ("cses3218", f"1\n1 {10**18 + 1}", r"line 2: y .* past the limit of 10\^18"),
        ("knightjump", "2\nKK\n..", "the board has 2 knights"),
        ("knightjump", "2\n..\n..", "the board has 0 knights"),
        ("knightl", "102", "past the limit of 100 squares on leaps"),
        ("p1379", "123804766", "line 1: 123804766 has no 5"),
        ("uva1343", WON + WON[2:] + "0", "line 3: number 24 of 24 is 0, expected 1 to 3"),
        ("uva1343", f"0\n{WON}", "line 2: .* expected the end of the input after its 0"),
        ("p2730", "1 2 3 4\n5 6 7 7", "line 2: the goal has no 8"),
        ("p2730", "1 2 3 4 5 6 7", "the input ends, expected number 8 of 8"),
        ("p1379", "12380476", "row has 8 cells, expected 3, or 9 for a whole board"),
    ],
)
def test_bad_input_names_its_line_and_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        judge(name, text)


LONG = "9000\n" + "".join(f"{n**2} {n * 7919}\n" for n in range(1, 9000))


def test_long_queries_are_answered_like_short_ones():
    text = f"{LONG}{10**18} {10**18}"
    assert judge("cses3218", text) == answer(text, "cses3218")


@pytest.mark.parametrize("last", ["0 1", "1 -1", "1 x", "1", "1 1 1", "1 1.5", f"1 {2**64 + 5}"])
def test_a_fault_in_long_queries_still_names_its_line(last):
    with pytest.raises(InputError, match="line 9001: "):
        judge("cses3218", LONG + last)


def test_a_long_input_is_read_whole_before_any_answer_is_given():
    format, text = judges.load("uva439"), "a1 b3\r\n\r\n  h8 A1\n" * 5000
    assert format.parse(text) == [("a1", "b3"), ("h8", "a1")] * 5000
    with pytest.raises(InputError, match="line 15001: found 'a1 b9'"):
        format.judge(text + "a1 b9")


def test_rotation_boards_with_any_counts_match_a_search_of_the_whole_board():
    rng = Random(1)
    for _ in range(6):
        board = rng.sample("1" * 21 + "223", 24)
        assert judge("uva1343", " ".join(board)) == first_by_deepening(board)


def first_by_deepening(board):
    for moves in chain.from_iterable(product(LINES, repeat=n) for n in count()):
        cells = list(board)
        for line in map(LINES.get, moves):
            for square, cell in zip(line, [cells[i] for i in line[1:] + line[:1]], strict=True):
                cells[square] = cell
        if len({cells[i] for i in (6, 7, 8, 11, 12, 15, 16, 17)}) == 1:
            return f"{''.join(moves) or 'No moves needed'}\n{cells[6]}\n"
    return None
