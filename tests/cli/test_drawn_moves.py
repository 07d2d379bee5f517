"""Drawn moves, sliders and barriers through the command."""

import pytest

PEGS = ("--start", "oo.o", "--goal", ".o..", "--move", "jump=oo. -> ..o")
FILE = """\
start = "..$./@..."
goal = "???$/????"
metric = ["push"]
barriers = "a1|a2"

[moves]
step = "@. -> .@"
push = { rule = "@$. -> .@$", turned = false }
"""


def words(text):
    return " ".join(text.split())


def test_solve_prints_the_rules_and_the_moves(leaper, write):
    write("p.toml", FILE)
    out = words(leaper("solve p.toml").out)
    assert "The move step (@. -> .@) applies in any direction." in out
    assert "The move push (@$. -> .@$) applies only as drawn. The move step is free." in out
    assert "Barriers: a1|a2" in out
    assert "1. step a1-b1 2. step b1-b2 3. push b2-c2-d2" in out
    assert "Solved in 1 push, and 3 moves in all." in out


@pytest.mark.parametrize("problem", [("p.toml",), ("magic-board",), PEGS])
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_check_reads_what_solve_prints(leaper, write, problem, form):
    write("p.toml", FILE)
    write("moves.txt", leaper("solve", *problem, *form).out)
    assert leaper("check --moves moves.txt", *problem).out.endswith("That is optimal.\n")


def test_flags_change_a_files_rules(leaper, write):
    write("p.toml", FILE)
    assert leaper("solve p.toml --json --metric moves").object["cost"] == 3
    leap = "leap={rule = '?./@? -> ?@/.?', turned = false}"
    assert leaper("solve p.toml --json --metric moves --move", leap).object["cost"] == 2
    assert leaper("solve p.toml --barriers a1|a2 --barriers a1|b1").code == 1


def test_a_batch_has_starts_with_any_number_of_pegs(leaper, write):
    write("starts.txt", "oo.o\n..oo\no..o\n.o..\n")
    assert leaper("solve --batch starts.txt", *PEGS[2:]).out.split() == [
        "2",
        "1",
        "unsolvable",
        "0",
    ]
    first = leaper("solve --json --batch starts.txt", *PEGS[2:]).objects[0]
    assert first["moves"][0] == {"name": "jump", "squares": [[0, 0], [1, 0], [2, 0]]}


def test_a_batch_keeps_the_holes_that_its_permutations_are_for(leaper, write):
    write("starts.txt", "ba\n#b\n")
    ran = leaper("solve --batch starts.txt --goal ?b --move A=1,0")
    assert ran.out.split() == ["1", "error"]
    assert "line 2: the holes are not those" in ran.err


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (("--move", "oo. -> ..o"), "expected a name and a rule"),
        (("--move", "oo. => ..o"), "expected a name and a rule"),
        (("--move", "jump=o -> ."), "--move gives 'jump' twice"),
        (("--move", "fall={rule = o -> .}"), "move 'fall': found"),
        (("--metric", "hop"), "unknown metric 'hop', expected one of moves, plays, jump"),
    ],
)
def test_bad_flags_are_refused(leaper, more, message):
    ran = leaper("solve", *PEGS, *more)
    assert ran.code == 2
    assert message in words(ran.err)


def test_audit_lists_the_counted_moves_that_refute_an_estimate(leaper, write):
    write("p.toml", FILE)
    write("h.py", "def h(state):\n    return 5 * (state[3] != '$')\n")
    assert "These moves reach the goal: 1. push b2-c2-d2" in words(
        leaper("audit p.toml --heuristic h.py:h").out
    )


def test_a_full_board_of_digits_is_no_fen_in_a_flag(leaper, write):
    write("p.toml", 'start = "12/21"\ngoal = "12/21"\nmoves = { A = "(a1 b1)(a2 b2)" }')
    write("goal.txt", "21\n12\n")
    for goal in "21/12", "2112", "goal.txt":
        assert leaper("solve p.toml --json --goal", goal).object["cost"] == 1


def test_the_moves_in_all_are_given_only_if_some_are_free(leaper, write):
    write("p.toml", FILE.replace("..$./@...", ".@$./...."))
    assert "Solved in 1 push." in words(leaper("solve p.toml").out)


@pytest.mark.parametrize(
    ("name", "units"),
    [("push", "pushes"), ("carry", "carries"), ("kick", "kicks"), ("P", "counted moves")],
)
def test_a_cost_is_in_the_one_move_that_counts_if_its_name_is_a_word(leaper, write, name, units):
    write("p.toml", FILE.replace("..$./@...", "@$../....").replace("push", name))
    assert f"Solved in 2 {units}." in words(leaper("solve p.toml").out)
