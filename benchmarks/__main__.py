"""`python -m benchmarks [NAME...]` prints a Markdown table, a row at a time."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.earlier import compared
from benchmarks.report import HEADER
from benchmarks.rows import BENCHMARKS
from benchmarks.workshop import Workshop

_PATHS = {
    "--earlier FOLDER": "a checkout of an earlier Leaper: time Leaper's side of each row on both",
    "--korf FILE": "15-puzzles to use in place of random ones: tab-separated, with a header row, "
    "16 numbers under 'tiles' and the cost under 'optimal'",
    "--korf24 FILE": "Korf and Felner's 24-puzzles in that form, with their numbers under 'id'; "
    "without it, twenty-four is left out",
    "--maps FOLDER": "Moving AI's maps and their scenarios: maze512-32-9 for scenarios, the five "
    "in rows/routes.py for game-maps and octile-maps, and any for every-scenario",
    "--rush FILE": "lines of Fogleman's Rush Hour database, which rush-hour needs",
    "--microban FILE": "Skinner's Microban levels, which microban needs: a JSON object on each "
    "line, with the level under 'xsb' and its cost under 'optimal_pushes'",
    "--ricochet FILE": "boards of Ricochet Robots, which ricochet needs: tab-separated, with a "
    "header row, and the columns 'moves', 'start', 'goal' and 'barriers'",
    "--kagamine PROGRAM": "LenKagamine's 15-puzzle solver, built, with its databases folder "
    "beside it, for fifteen-peer",
    "--clausecker PROGRAM": "Clausecker's cmd/pdbsearch, built in its own folder, for twenty-four",
}


def main() -> int:
    """Run the chosen benchmarks. A wrong answer or an error fails; a missed target does not."""
    options = _parser().parse_args()
    if strangers := [name for name in options.names + options.skip if name not in BENCHMARKS]:
        _parser().error(f"unknown benchmark {strangers[0]!r}, expected {', '.join(BENCHMARKS)}")
    for path in vars(options).values():
        if isinstance(path, Path) and not path.exists():
            _parser().error(f"{path} does not exist")
    failed = False
    # An installed package has its bytecode, as NumPy does, so the warm-up runs must write it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory(prefix="leaper-bench-") as folder:
        os.environ["LEAPER_CACHE"] = str(Path(folder, "tables"))
        shop = Workshop(Path(folder), options)
        print(HEADER, flush=True)
        for name in options.names or BENCHMARKS:
            if name in options.skip:
                continue
            if options.earlier:
                rows = compared(name, shop.folder, options)
            else:
                rows = BENCHMARKS[name](shop)
            try:
                for row in rows:
                    print(row.markdown(name), flush=True)
            except Exception as error:  # The other benchmarks are still worth their minutes.
                print(f"{name} failed: {type(error).__name__}: {error}", file=sys.stderr)
                failed = True
    return int(failed)


def _parser() -> argparse.ArgumentParser:
    listing = (f"  {name:14} {run.__doc__.splitlines()[0]}" for name, run in BENCHMARKS.items())
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measure Leaper against its speed targets.",
        epilog="\n".join(["benchmarks:", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="run only these")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME", help="leave out")
    parser.add_argument("--alone", action="store_true", help="leave out the slow rivals")
    parser.add_argument(
        "--rounds", type=int, default=2, metavar="N", help="turns for each side of --earlier"
    )
    for usage, text in _PATHS.items():
        flag, kind = usage.split()
        parser.add_argument(flag, type=lambda path: Path(path).resolve(), metavar=kind, help=text)
    return parser


if __name__ == "__main__":
    sys.exit(main())
