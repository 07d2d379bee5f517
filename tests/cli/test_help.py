"""`--help` lists every option once, under a heading."""

import re

import click
import pytest

from leaper.cli import VERBS, main


def sections(text):
    """The options that the help lists under each heading."""
    found = re.findall(r"(?m)^(\S.*):\n((?:  .*\n)+)", text)
    return {heading: re.findall(r"(?m)^  (?:-h, )?(--[\w-]+)", rows) for heading, rows in found}


@pytest.mark.parametrize("verb", VERBS)
def test_every_option_is_listed_once(leaper, verb):
    command = main.get_command(click.Context(main), verb)
    declared = [each.opts[0] for each in command.params if isinstance(each, click.Option)]
    listed = [flag for flags in sections(leaper(f"{verb} --help").out).values() for flag in flags]
    assert sorted(listed) == sorted([*declared, "--help"])


def test_what_a_verb_does_comes_before_boards_and_rules(leaper):
    listed = sections(leaper("solve --help").out)
    assert list(listed)[:4] == ["PROBLEM is one of", "Options", "Output", "The search"]
    assert list(listed)[-1] == "A puzzle's rules"
    assert listed["Options"] == ["--batch", "--help"]
    assert "--json" in listed["Output"]
    assert "--checkpoint" in listed["Long runs"]
    assert "--move" in listed["A puzzle's rules"]


def test_generate_offers_only_puzzles(leaper):
    text = leaper("generate --help").out
    assert "a1 h8" not in text
    assert "A Problem" not in text
    assert "A journey's map" not in sections(text)
    assert "a1 h8" in leaper("solve --help").out
