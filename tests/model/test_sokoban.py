"""Sokoban collections are read as people have them, and a bad level is named."""

import pytest

from leaper import InputError, Puzzle
from leaper.model.sokoban import read_levels

BEND = """\
  ####
###  #
#@$  ##
# #* .#
#     #
#######
"""
NOOK = """\
#####
#+$ #
#   #
#####
"""
RULES = {"step": "@. -> .@", "push": "@$. -> .@$"}
PUZZLES = [
    Puzzle("##..#/@$..#/.#$../.....", "##??#/????#/?#$?$/?????", moves=RULES),
    Puzzle("@$./...", "$??/???", moves=RULES),
]
PLAIN = f"; Bend\n\n{BEND}\n; Nook\n\n{NOOK}"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.xsb"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def floor_as(mark):
    return f"; Bend\n{BEND.replace(' ', mark)}; Nook\n{NOOK.replace(' ', mark)}"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", " \t\n").rstrip(),
        PLAIN.replace("\n", "\n    "),
        *map(floor_as, "-_\xa0"),
        f"; My levels\n; Copyright: me\n\n{PLAIN}",
        f"############\n# My levels #\n############\n\n{PLAIN}",
        f"{BEND}; Bend\n\n{NOOK}; Nook\n",
        f"{BEND}\nBend\n\n{NOOK}\nNook\n",
        f"; My levels\n\n{BEND}; Bend\n\n{NOOK}; Nook\n",
        f"Level 1\n'Bend'\n{BEND}\nLevel 2\n'Nook'\n{NOOK}",
        f"Title: Mine\n\n{BEND}Title: Bend\nAuthor: me\n\n{NOOK}Author: me\nTITLE: Nook\n",
        f"Title: Bend\nAuthor: me\n{BEND}\nTitle: Nook\n{NOOK}",
        f"{BEND}Title: Bend\nComment:\nLike\n{NOOK}Comment-End:\n\n{NOOK}Title: Nook\n",
        f":: # is a wall\n\nBend\n{BEND}\nSolution\nRRRdrr\n\nNook\n{NOOK}\nSolution\ndrruL\n",
        f"; Bend\n{BEND}\n; Nook\n5#|#Pb-#|#3-#|5#\n",
        f"; Bend\n{BEND}\n; Nook\n#####\n#+$ # ; the player is on a target\n#   #\n#####\n",
    ],
)
def test_a_collection_gives_the_same_levels_however_it_is_written(saved, text):
    path = saved(text, "MINE.SOK")
    assert [level.title for level in read_levels(path)] == ["Bend", "Nook"]
    assert [Puzzle.load(path, level=n) for n in (1, 2)] == PUZZLES


def test_a_level_is_named_by_its_number_and_any_title_that_says_more(saved):
    path = saved(f"; 1\n{NOOK}\n{NOOK}\nLevel 3\n{NOOK}\n; 7\n{NOOK}")
    names = [level.name for level in read_levels(path)]
    assert names == ["level 1", "level 2", "level 3", "level 4 (7)"]
    assert Puzzle.load(path, level=4).name == "Sokoban, level 4 (7)"


def test_a_title_cannot_command_the_terminal(saved):
    assert read_levels(saved(f"; A\x1b[2J\n{NOOK}"))[0].name == r"level 1 (A\x1b[2J)"


def test_a_lone_level_needs_no_number_and_counts_moves_unless_told(saved):
    assert Puzzle.load(saved(NOOK)).metric == "moves"
    assert Puzzle.load(saved(NOOK), metric="push").metric == "push"


def test_a_box_on_its_target_outside_the_walls_is_an_ornament(saved):
    assert Puzzle.load(saved(f" ###\n #*#\n{NOOK}")) == PUZZLES[1]


def corridor(length):
    """An L of corridors around a large yard that is no part of the level."""
    return f"{'#' * 132}\n#@$.{' ' * 127}#\n# {'#' * 130}\n" + "# #\n" * (length - 131) + "###\n"


def test_only_the_squares_inside_the_walls_count_towards_the_limit(saved):
    start = Puzzle.load(saved(corridor(256))).start
    assert (len(start), start.count("#")) == (130 * 127, 130 * 127 - 256)
    with pytest.raises(InputError, match=r"level 1: the squares inside .* limit of 256"):
        Puzzle.load(saved(corridor(257)))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("#+$.#", ": there are more targets than boxes, 2 to 1"),
        ("#+$$#", ": there are more boxes than targets, 2 to 1"),
        ("#@  #", ": there is no box"),
        ("#.$ #", ": there are 0 players"),
        ("#+$@#", ": there are 2 players"),
        ("#+$", ", line 13, column 3: the walls have a gap"),
        ("#+$x#", ", line 13, column 4: found 'x'"),
        ("#+$\t#", r", line 13, column 4: found '\\t'"),
        ("#+$ #$#", ", line 13, column 6: the box is walled off"),
    ],
)
def test_a_bad_level_is_named_and_spoils_no_other(saved, row, message):
    path = saved(PLAIN.replace("#+$ #", row) + f"\n; Again\n{BEND}")
    with pytest.raises(InputError, match=rf"mine.xsb: level 2 \(Nook\){message}"):
        Puzzle.load(path, level=2)
    assert Puzzle.load(path, level=1) == Puzzle.load(path, level=3) == PUZZLES[0]


@pytest.mark.parametrize(
    ("text", "level", "message"),
    [
        (PLAIN, None, "there are 2 levels; choose one"),
        (PLAIN, 3, "level is 3, but the last is level 2"),
        (PLAIN, 0, "level is 0, expected at least 1"),
        (PLAIN, "Nook", "expected a whole number"),
        ("; Nothing yet\n", 1, "found no level"),
    ],
)
def test_a_level_that_is_not_there_is_refused(saved, text, level, message):
    with pytest.raises(InputError, match=f"mine.xsb: .*{message}"):
        Puzzle.load(saved(text), level=level)


def test_only_a_collection_has_levels():
    with pytest.raises(InputError, match="applies only to a Sokoban collection"):
        Puzzle.load("guarini", level=1)
