import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from leaper.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        """Each line of stdout as strict JSON."""
        return [json.loads(line, parse_constant=pytest.fail) for line in self.out.splitlines()]

    @property
    def object(self):
        (only,) = self.objects
        return only


@pytest.fixture
def leaper(tmp_path, monkeypatch):
    """Run a command line in this process, in an empty folder. The first argument is split."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def run(words, *more):
        done = CliRunner().invoke(main, [*words.split(), *more], catch_exceptions=False)
        return Ran(done.exit_code, done.stdout, done.stderr)

    return run


@pytest.fixture
def write(tmp_path):
    """Save a file in that folder."""

    def save(name, content):
        Path(tmp_path, name).write_bytes(content.encode() if isinstance(content, str) else content)

    return save


@pytest.fixture
def spawn(tmp_path):
    """Start the command as a process, with pipes unless told otherwise."""
    started = []

    def start(words, python=(), env=(), **streams):
        settings = os.environ | {"PYTHONUNBUFFERED": "", "TERM": "xterm"} | dict(env)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, *python, "-m", "leaper", *words.split()]
        # A background job ignores SIGINT, and a child inherits that. It does not inherit a handler.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            process = subprocess.Popen(command, cwd=tmp_path, env=settings, text=True, **streams)
        finally:
            signal.signal(signal.SIGINT, before)
        started.append(process)
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
