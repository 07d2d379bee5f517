"""The `>>>` examples in the source and the manual hold, and the manual has no gap or dead link."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import click
import pytest

import leaper
from leaper.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def with_examples(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [p.relative_to(ROOT).as_posix() for p in paths if ">>> " in p.read_text("utf-8")]


@pytest.mark.parametrize("source", with_examples("src/leaper/**/*.py"))
def test_docstring_examples_hold(source):
    name = source.removeprefix("src/").removesuffix(".py").removesuffix("/__init__")
    outcome = doctest.testmod(import_module(name.replace("/", ".")), optionflags=FLAGS)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("page", with_examples("README.md", "docs/*.md"))
def test_manual_examples_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Doctest would take a closing fence for expected output.
    text = re.sub(r"(?m)^ *```.*$", "", (ROOT / page).read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert outcome.attempted
    assert not outcome.failed


def prose(page):
    """The page without its fenced code."""
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def verbs_and_flags(command):
    """The names of the command's options and subcommands, and of all of theirs."""
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            yield from parameter.opts
    if isinstance(command, click.Group):
        context = click.Context(command)
        for verb in command.list_commands(context):
            yield verb
            yield from verbs_and_flags(command.get_command(context, verb))


def test_the_manual_names_every_verb_flag_and_public_name():
    manual = "\n".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    names = {*verbs_and_flags(main), *leaper.__all__}
    assert {"warm", "--disk-limit", "solve_many"} <= names
    assert names - set(re.findall(r"[\w-]+", manual)) == set()
