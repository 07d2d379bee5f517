"""Close in on the 7x7 colour swap from both sides. Its shortest solution has 88 moves.

`python examples/colour_swap.py 120` works for that many seconds. A second argument names a
checkpoint file, from which a later run goes on.
"""

from argparse import ArgumentParser
from typing import Any

from leaper import Progress, Puzzle, solve

START = "BBBBBBB/WBBBBBB/WWBBBBB/WWW.BBB/WWWWWBB/WWWWWWB/WWWWWWW"
puzzle = Puzzle(START, START.translate(str.maketrans("BW", "WB")), name="The 7x7 colour swap")


def close_in(**options: Any) -> None:
    """Print the bounds whenever one of them moves, and at the end the best solution."""
    shown = None

    def show(progress: Progress) -> None:
        nonlocal shown
        if (bounds := (progress.lower_bound, progress.upper_bound)) != shown:
            shown = bounds
            print(f"{progress.seconds:7.1f} s: at least {bounds[0]}, best found {bounds[1]}")

    result = solve(puzzle, progress=show, **options)
    print(f"none shorter than {result.lower_bound}")
    if best := result.best:
        ends = ((move["from"], move["to"]) for move in best.moves)
        names = ("-".join(f"{'abcdefg'[x]}{y + 1}" for x, y in pair) for pair in ends)
        print(f"{best.cost} moves:", *names)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("time_limit", type=float, nargs="?", default=120, metavar="SECONDS")
    parser.add_argument("checkpoint", nargs="?", metavar="FILE")
    close_in(**vars(parser.parse_args()))
