"""Building the baselines, and timing processes and calls."""

import gc
import json
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.report import Disagreement

HERE = Path(__file__).parent
LEAPER = str(Path(sys.executable).with_name("leaper"))
AVX2 = {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+popcnt"}
"""The `env` in which kernels are compiled for AVX2, on a processor that has more."""

IMPORT_NUMPY = '`python -c "import numpy"`'


class Run(NamedTuple):
    """One finished process."""

    seconds: float
    megabytes: float
    output: str
    errors: str

    @property
    def json(self) -> dict[str, Any]:
        """The object that `--json` printed."""
        return json.loads(self.output)


class Timed(NamedTuple):
    """One finished call."""

    seconds: float
    value: Any


class Workshop:
    """A scratch folder, the paths `given` as options, and what several benchmarks measure.

    If `alone`, the rivals are left out. `answers` are what Leaper found, for another Leaper to
    agree with.
    """

    def __init__(self, folder: Path, given: Namespace) -> None:
        self.folder = folder
        self.given = given
        self.alone = given.alone or given.earlier is not None
        self.answers: list[object] = []

    def file(self, name: str, text: str) -> Path:
        """A scratch file that holds `text`."""
        path = self.folder / name
        path.write_text(text)
        return path

    def baseline(self, name: str) -> Path:
        """The program built from `baselines/NAME.cpp`."""
        program = self.folder / name
        if not program.exists():
            source = HERE / "baselines" / f"{name}.cpp"
            subprocess.run(["g++", "-O3", "-march=native", "-o", program, source], check=True)
        return program

    def run(self, *command: object, runs: int = 1, **how: Any) -> Run:
        """The quickest of `runs` runs. See `_once` for the other keywords."""
        return min(self._once(list(map(str, command)), **how) for _ in range(runs))

    def leaper(self, *arguments: object, runs: int = 3, **how: Any) -> Run:
        """The quickest of `runs` runs of `leaper`, after one that compiles what it needs."""
        self.run(LEAPER, *arguments, **how)
        return self.run(LEAPER, *arguments, runs=runs, **how)

    def import_numpy(self) -> float:
        """The seconds that starting Python and importing NumPy take just now."""
        return self.run(sys.executable, "-c", "import numpy", runs=7).seconds

    @cached_property
    def census(self) -> Run:
        """The C++ census of SCOI2005."""
        return self.run(self.baseline("knights_census"), runs=2)

    def _once(
        self,
        command: list[str],
        stdin: Path | None = None,
        empty_cache: bool = False,
        env: dict[str, str] | None = None,
        codes: tuple[int, ...] = (0,),
    ) -> Run:
        """One run, which must exit with one of `codes`. `empty_cache` hides the stored tables."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            report, output = Path(name, "report"), Path(name, "output")
            cache = {"LEAPER_CACHE": str(Path(name, "tables"))} if empty_cache else {}
            with open(stdin or os.devnull) as source, output.open("w") as sink:
                errors = subprocess.run(
                    [sys.executable, "-IS", HERE / "launch.py", report, *command],
                    stdin=source,
                    stdout=sink,
                    stderr=subprocess.PIPE,
                    text=True,
                    cwd=name,
                    env=os.environ | (env or {}) | cache,
                    check=True,
                ).stderr
            seconds, peak, code = report.read_text().split()
            if int(code) not in codes:
                raise Disagreement(f"{' '.join(command)} exited with {code}: {errors[-500:]}")
            return Run(float(seconds), int(peak) / 1e6, output.read_text(), errors)


def instruction_set() -> str:
    """The widest vector instructions that kernels are compiled for here."""
    from numba.core.registry import cpu_target

    features = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
    names = {"+avx512f": "AVX-512", "+avx2": "AVX2", "+neon": "NEON"}
    return next((name for flag, name in names.items() if flag in features), "a generic processor")


def in_tier(tier: str, *search: str, **limits: Any) -> Any:
    """A session that keeps to one tier, which no public call does. It may not run on a release.

    It is only for comparing the tiers with each other. No published figure comes from it.
    """
    from leaper.solver.session import Session

    return Session(*search, tier=tier, **limits)


def quickest(solve: Callable[[Any], Any], problem: object, runs: int) -> Any:
    """The result with the least search time."""
    return min((solve(problem) for _ in range(runs)), key=lambda result: result.seconds)


def timed(call: Callable[[], Any]) -> Timed:
    """The time of one call in this process."""
    gc.collect()
    started = perf_counter()
    value = call()
    return Timed(perf_counter() - started, value)


def side_by_side(*calls: Callable[[], Any], runs: int = 3) -> list[Timed]:
    """Each call's quickest run. They take turns, so that a slow spell affects them alike."""
    rounds = [[timed(call) for call in calls] for _ in range(runs)]
    return [min(column, key=lambda run: run.seconds) for column in zip(*rounds, strict=True)]
