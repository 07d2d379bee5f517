"""Compiled code on disk."""

import ast
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from leaper.cli.cache import command
from leaper.jit import sources, store

CODE = bytes(range(100))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path / "leaper"


def test_no_damaged_file_is_loaded(folder):
    store.save("facts", CODE)
    assert (store.load("facts"), store.load("other facts")) == (CODE, None)
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    for i in range(len(whole)):
        for damaged in whole[:i], whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :]:
            path.write_bytes(damaged)
            assert store.load("facts") is None


def test_a_file_under_the_name_of_another_is_not_loaded(folder):
    store.save("one", CODE)
    store.save("two", CODE[::-1])
    first, second = folder.iterdir()
    first.replace(second)
    assert store.load("one") is store.load("two") is None


def test_a_full_disk_leaves_what_was_there(folder, monkeypatch):
    def fill(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    store.save("facts", CODE)
    monkeypatch.setattr(Path, "write_bytes", fill)
    store.save("facts", b"newer")
    assert (store.load("facts"), len(os.listdir(folder))) == (CODE, 1)


def test_an_installation_that_cannot_be_written_uses_the_next_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(store, "folders", lambda: [tmp_path / "file" / "in", tmp_path / "next"])
    store.save("facts", CODE)
    assert store.load("facts") == CODE


def test_what_a_kill_left_does_not_pile_up(folder):
    store.save("one", CODE)
    (current,) = folder.iterdir()
    abandoned, being_written = (folder / f"{current.name}.{pid}.part" for pid in (1, 2))
    for path in abandoned, being_written, folder / "notes.txt":
        path.touch()
    os.utime(abandoned, (0, 0))
    store.save("one", CODE)
    assert set(folder.iterdir()) == {current, being_written, folder / "notes.txt"}


def test_the_number_of_files_is_bounded(folder):
    folder.mkdir()
    for n in range(store.MOST_FILES + 20):
        (folder / f"leaper-{n}.nbc").touch()
    store.save("newest", CODE)
    assert (len(os.listdir(folder)), store.load("newest")) == (store.MOST_FILES, CODE)


def test_the_digest_follows_every_import_that_gives_a_module_its_globals():
    def imports(node):
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (node.module, *(f"{node.module}.{name.name}" for name in node.names))
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif not isinstance(node, ast.FunctionDef | ast.expr) and not is_for_typing(node):
            for child in ast.iter_child_nodes(node):
                yield from imports(child)

    def is_for_typing(node):
        return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"

    def name(path):
        parts = path.relative_to(sources.PACKAGE.parent).with_suffix("").parts
        return ".".join(parts).removesuffix(".__init__")

    paths = {name(path): path for path in sources.PACKAGE.rglob("*.py")}
    reached = sources.imported_by(module for module in paths if ".compiled." in module)
    assert "leaper.runtime.sides" in reached
    for module in reached:
        wanted = set(imports(ast.parse(paths[module].read_bytes()))) & set(paths)
        assert wanted <= sources.imported_by([module])


def test_an_edit_loses_only_the_code_that_it_can_reach(tmp_path):
    def run(code):
        head = "from leaper.jit import store; import sys; "
        tail = "; assert not {'numba', 'numpy'} & set(sys.modules)"
        command = [sys.executable, "-c", head + code + tail]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    skipped = shutil.ignore_patterns("*.nbc")
    package = shutil.copytree(sources.PACKAGE, tmp_path / "leaper", ignore=skipped)
    scopes = [["leaper.puzzle.compiled.words"], ["leaper.jit.bits"], []]
    run(f"[store.save('facts', b'code', modules) for modules in {scopes}]")
    with (package / "puzzle" / "graph.py").open("a") as file:
        file.write("UNREACHABLE = 7\n")
    loaded = run(f"print(*(store.load('facts', modules) for modules in {scopes}))")
    assert loaded == ["None", "b'code'", "None"]


def test_the_command_lists_compiled_code_and_clears_it_only_when_asked(folder):
    store.save("facts", CODE)
    (folder / "notes.txt").touch()
    run = CliRunner().invoke
    run(command, ["clear"])
    assert f"1 file of compiled code (132 B) in {folder}" in run(command, ["list"]).output
    assert "Removed 1 file of compiled code" in run(command, ["clear", "--all"]).output
    assert os.listdir(folder) == ["notes.txt"]
