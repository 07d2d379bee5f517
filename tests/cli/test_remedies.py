"""A likely slip on the command line is an error that names its remedy."""

import os

import pytest

TILES = "--start 123/456/7.8 --goal 123/456/78."


def test_numbered_tiles_that_knights_cannot_sort(leaper):
    ran = leaper(f"solve {TILES} --json")
    assert (ran.code, ran.out, ran.err.count("--piece wazir")) == (2, "", 1)


@pytest.mark.parametrize(
    "words",
    [
        f"{TILES} --piece knight",
        f"{TILES} --piece wazir",
        "--start 123/456/78. --goal 123/456/78.",
        "--start ABC/DEF/G.H --goal ABC/DEF/GH.",
        "eight --start 213/456/78. --goal 123/456/78.",
    ],
)
def test_no_error_if_the_piece_was_chosen_or_is_not_the_cause(leaper, words):
    assert leaper(f"solve {words}").err == ""


@pytest.mark.parametrize(("lines", "flags"), [(10, ""), (10, "--json"), (70, "--algorithm table")])
def test_a_batch_that_is_unsolvable_throughout_names_its_goal(leaper, write, lines, flags):
    write("mine.toml", 'start = "12/3."\ngoal = "12/3."\npiece = "wazir"')
    write("in.txt", "21/3.\n" * lines)
    ran = leaper(f"solve mine.toml --batch in.txt {flags}")
    assert (ran.code, ran.out.count("unsolvable")) == (2, lines)
    assert "no line can reach the goal 12/3., so they may be for another" in ran.err
    meant = leaper(f"solve mine.toml --goal 12/3. --batch in.txt {flags}")
    assert (meant.code, meant.out.count("unsolvable"), meant.err) == (0, lines, "")
    write("in.txt", "21/3.\n" * 9)
    assert leaper(f"solve mine.toml --batch in.txt {flags}").code == 0
    write("in.txt", "21/3.\n" * lines + "12/.3")
    assert leaper(f"solve mine.toml --batch in.txt {flags}").err == ""


@pytest.mark.parametrize(("lines", "flags"), [(1, ""), (40, "--algorithm table")])
def test_a_batch_of_numbered_tiles_under_knights(leaper, write, lines, flags):
    write("in.txt", "123/456/7.8\n123/456/.78\n" * lines)
    ran = leaper(f"solve --goal 123/456/78. --batch in.txt {flags}")
    assert (ran.code, ran.out.split()) == (2, ["error"] * 2 * lines)
    assert ran.err.count("--piece wazir") == 2 * lines


@pytest.mark.parametrize(
    "words",
    [
        ["W.W/.../B.B", "B.B/.../W.W"],
        ["413026758", "123456780"],
        ["4,1,3,0,2,6,7,5,8", "1,2,3,4,5,6,7,8,0"],
        ["[[1,2],[3,0]]", "[[1,2],[0,3]]"],
        ["guarini", "W.W/.../B.B"],
        ["W.W/.../B.B"],
        [*"413026758"],
        ["start.txt", "start.txt"],
    ],
)
def test_boards_as_plain_arguments(leaper, write, words):
    write("start.txt", "12\n3.")
    ran = leaper("solve", *words)
    assert ran.code == 2
    assert "--start BOARD --goal BOARD" in ran.err


@pytest.mark.parametrize("words", ["a1 h100", "a1 1000,0", "a1 h", "../absent.toml", "guarin"])
def test_other_faults_get_no_word_of_boards(leaper, words):
    ran = leaper(f"solve {words}")
    assert ran.code == 2
    assert "--start" not in ran.err


@pytest.mark.parametrize(
    ("program", "mode", "remedy"),
    [
        ("wrong.py", 0o644, "write python wrong.py"),
        ("./wrong.py", 0o755, "write python ./wrong.py"),
        ("wrong.cpp", 0o644, "compile this file"),
        ("wrong.out", 0o755, "write ./wrong.out"),
        ("./wrong.out", 0o644, "chmod +x ./wrong.out"),
        ("sh wrong.sh", None, "as separate words"),
    ],
)
def test_a_program_that_cannot_be_started(leaper, write, program, mode, remedy):
    if mode:
        write(program, "print(1)\n")
        os.chmod(program, mode)
    ran = leaper("stress uva439 --", program)
    assert ran.code == 2
    assert remedy in ran.err


def test_a_last_row_of_letters_is_pieces_once_the_size_is_given(leaper, write):
    start, goal = "W..../...../abcde", "...../.W.../abcde"
    write("starts.txt", start)
    write("letters.toml", f"start = '{start}'\ngoal = '{goal}'\npiece = 'wazir'\nshape = '5x3'")
    for words in f"--start {start}", "--batch starts.txt":
        command = f"solve --piece wazir --json --goal {goal} {words}"
        refused = leaper(command)
        assert (refused.code, refused.err.endswith("(--board 5x3)\n")) == (2, True)
        assert leaper(f"{command} --board 5x3").object["cost"] == 2
    from_file = leaper("solve letters.toml --json")
    assert (from_file.object["cost"], from_file.err) == (2, "")
