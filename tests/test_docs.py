"""Every `>>>` example in the source and the manual gives the output that it shows."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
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
