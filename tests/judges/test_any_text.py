"""Whatever the text, a reader gives an answer or an `InputError`."""

from collections import Counter
from random import Random

import pytest

from leaper import Board, InputError, Puzzle, judges

PIECES = [
    *"0011289 \t\n\r,/.*_#-+=KkWaeE\"'[]\\\0\x1b\x0c\x85\xa0\ufeff\u2028²٣İß马",
    *("\r\n", "\n\n", "1e9", "1_0", "0x1", "nan", "true", "9" * 19, "9" * 5000, '"""', "turns"),
]
PUZZLE_FILE = 'name = "n"\npiece = "1,2"\nturns = ["W"]\nstart = "W.W/.#."\ngoal = "WW./.#."\n'
VALUES = ["1", "[]", "[1]", "[[]]", "[{}]", "{a = 1}", "true", '""', '"W,B"', "1979-05-27"]


def mangled(text, rng):
    if rng.random() < 0.1:
        return "".join(rng.choices(PIECES, k=rng.randrange(12)))
    for _ in range(rng.randrange(4)):
        i, j = sorted(rng.randint(0, len(text)) for _ in range(2))
        edits = [
            text[:i] + rng.choice(PIECES) + text[i:],
            text[:i] + rng.choice(PIECES) + text[i + 1 :],
            text[:i] + text[i + 1 :],
            text[:i] + text[j:],
            text[:j] + "\n" + text[i:],
        ]
        text = rng.choice(edits)
    return text


def outcomes(read, make_text, tries=400):
    """How many texts were read and how many refused. Any other exception fails the test."""
    rng, tally = Random(1), Counter()
    for _ in range(tries):
        try:
            read(make_text(rng))
            tally["read"] += 1
        except InputError as error:
            tally["refused" if str(error).isprintable() else f"unescaped: {error!r}"] += 1
    return tally.keys()


@pytest.mark.parametrize("name", judges.names())
def test_judge_input(name):
    format = judges.load(name)
    boundaries = format.boundaries(Random(1))
    next(boundaries)
    text = format.compose(next(boundaries)[:3])

    def read(text):
        # An inserted digit can make a legal board that takes seconds, so those are only parsed.
        large = name in ("cses3217", "knightl", "p1443") and max(map(len, [*text.split(), ""])) > 1
        # So can a changed one, by which a rotation board needs a table of its own.
        return format.parse(text) if large or name == "uva1343" else list(format.judge(text))

    assert outcomes(read, lambda rng: mangled(text, rng)) == {"read", "refused"}


@pytest.mark.parametrize("text", ["..#\n.#.\n...\n", ". . #/# . ."])
def test_maps(text):
    assert outcomes(Board.parse, lambda rng: mangled(text, rng)) == {"read", "refused"}


@pytest.mark.parametrize("text", ["W.W/.#./B.B", "1 2 3\n10 0 12\n", "a,b,*"])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_puzzle_text(text):
    def make(rng):
        start = mangled(text, rng)
        return start, rng.choice([text, start, mangled(text, rng)])

    assert outcomes(lambda boards: Puzzle(*boards), make) == {"read", "refused"}


def test_sokoban_collections(tmp_path):
    text = "; One\n#####\n#@$.#\n#####\nComment:\nx\nComment-End:\n\n5#|#+b-#|5#\nTitle: Two\n"

    def read(text):
        (tmp_path / "mine.xsb").write_bytes(text.encode())
        return [Puzzle.load(tmp_path / "mine.xsb", level=level) for level in (1, 2)]

    assert outcomes(read, lambda rng: mangled(text, rng)) == {"read", "refused"}


def test_puzzle_files(tmp_path):
    def make(rng):
        lines = PUZZLE_FILE.splitlines()
        if rng.random() < 0.3:
            i = rng.randrange(len(lines))
            lines[i] = f"{lines[i].split()[0]} = {rng.choice(VALUES)}"
        return mangled("\n".join(lines), rng).encode(rng.choice(["utf-8"] * 9 + ["utf-16"]))

    def read(content):
        (path := tmp_path / "puzzle.toml").write_bytes(content)
        return Puzzle.load(path)

    assert outcomes(read, make, tries=1000) == {"read", "refused"}
