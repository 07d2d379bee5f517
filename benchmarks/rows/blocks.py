"""Moves that come from rewrites: Rush Hour against C++, and plays against the release."""

import shutil
import subprocess

from benchmarks.inputs import SEED
from benchmarks.report import agree, faster, within
from benchmarks.workshop import HERE, LEAPER

_BOARDS, _LEAST_MOVES = 1000, 20


def rush_hour(shop):
    """A batch of Rush Hour boards, each with its own cars and walls, against fogleman/rush."""
    if not shop.given.rush:
        return
    program = _their_solver(shop)
    file = shop.file("rush-hour.txt", shop.run(program, SEED, _BOARDS, _LEAST_MOVES).output)
    theirs = shop.run(program, stdin=file, runs=3)
    ours = shop.leaper("solve", "rush-hour", "--batch", file, "--workers", 1, empty_cache=True)
    agree("costs", ours.output, theirs.output)
    work = f"{_BOARDS:,} Rush Hour boards of {_LEAST_MOVES} moves or more, one core (whole process)"
    yield faster(work, ours.seconds, "The C++ solver of fogleman/rush", theirs.seconds, 1)


def motor_garage(shop):
    """Dudeney's motor garage, whose moves are plays, against the earlier Leaper."""
    if not shop.given.earlier:
        return
    for algorithm in ("auto", "bidirectional"):
        command = LEAPER, "solve", "motor-garage", "--algorithm", algorithm, "--json"
        rounds = [
            [shop.run(*command, env=env, empty_cache=True) for env in (None, shop.earlier)]
            for _ in range(6)
        ]
        ours, theirs = map(min, zip(*rounds[1:], strict=True))  # The first round compiles.
        agree("costs", (ours.json["cost"], theirs.json["cost"]), (43, 43))
        work = f"`solve motor-garage` by `{algorithm}`, empty cache (whole process)"
        yield within(work, ours.seconds, "The earlier Leaper", theirs.seconds, 1)


def _their_solver(shop):
    """Their sources, which need Boost, set to a 6x6 board and built with their own flags."""
    folder = shutil.copytree(shop.given.rush / "cpp" / "src", shop.folder / "rush")
    config = folder / "config.h"
    config.write_text(config.read_text().replace("BoardSize = 5;", "BoardSize = 6;"))
    theirs = [folder / f"{name}.cpp" for name in ("bb", "board", "move", "piece", "solver")]
    flags = "-std=c++17", "-O3", "-flto", "-march=native", "-DNDEBUG", f"-I{folder}"
    program = folder / "rush_hour"
    source = HERE / "baselines" / "rush_hour.cpp"
    subprocess.run(["g++", *flags, "-o", program, source, *theirs], check=True)
    return program
