"""The tutorial's commands print what it shows."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TUTORIAL = (ROOT / "docs/tutorial.md").read_text("utf-8").replace("\\\n", "")
EXAMPLES = re.findall(r"(?s)```console\n\$ leaper (.*?)\n(.*?)```", TUTORIAL)


def stable(output):
    """The output without its times and its tier."""
    output = re.sub(r"[\d.,]+ m?s\b", "TIME", output)
    output = re.sub(r"compiled|in plain Python", "TIER", output)
    return re.sub(" +", " ", output)


def test_every_command_of_the_tutorial_is_found():
    assert len(EXAMPLES) == TUTORIAL.count("$ leaper") > 0


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_tutorial_shows_real_output(leaper, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT)
    ran = leaper("", *shlex.split(command))
    parts = map(re.escape, re.split(r"(?m)^\.\.\.\n", stable(shown)))
    assert re.fullmatch("(?:.*\n)+".join(parts), stable(ran.out)), ran.out + ran.err


def test_the_puzzle_file_of_the_manual_is_solvable(leaper, write):
    page = (ROOT / "docs/file-formats.md").read_text("utf-8")
    write("turns.toml", re.search(r"(?s)```toml\n(.*?)```", page)[1])
    moves = leaper("solve turns.toml --json").object["moves"]
    assert "".join(move["piece"] for move in moves) == "WB" * 8
