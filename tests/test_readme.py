"""The README's commands run, and give the answers that the founding problems are known for."""

import os
import re
import subprocess
import sys
from pathlib import Path

README = (Path(__file__).parents[1] / "README.md").read_text("utf-8")


def test_every_command_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"(?m)^(?:echo .*\| )?leaper .*$", README)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = "".join(
        subprocess.check_output(command, shell=True, text=True, env=os.environ | {"PATH": path})
        for command in commands
    )
    for answer in ("takes 2 knight moves", "in 2 moves", "in 6 moves", "in 7 plays"):
        assert answer in output
