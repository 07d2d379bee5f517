"""Compiled code that is stored on one processor is never run on one with other instructions."""

import os
import subprocess
import sys

# Two virtual machines can report one model of processor, and yet offer different instructions.
SCRIPT = """
import sys
import llvmlite.binding as llvm

features = llvm.get_host_cpu_features()
if sys.argv[1] == "fewer":
    features[next(name for name in ("bmi2", "popcnt", "crc", "neon") if features.get(name))] = False
llvm.get_host_cpu_features = lambda: features

from leaper.jit.decorators import kernel

@kernel
def double(x):
    return 2 * x

assert double(4) == 8
print("compiled" if "numba" in sys.modules else "loaded")
"""


def test_a_processor_of_the_same_model_without_one_instruction_compiles_its_own(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    env["NUMBA_CACHE_DIR"] = str(tmp_path)
    outcomes = [
        subprocess.check_output([sys.executable, script, features], env=env, text=True).strip()
        for features in ("all", "fewer", "all")
    ]
    assert outcomes == ["compiled", "compiled", "loaded"]
