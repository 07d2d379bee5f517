"""`auto` against the best choice that a user could have made by hand."""

from benchmarks import inputs
from benchmarks.report import agree, within
from benchmarks.workshop import LEAPER

_CHOICES = (
    ("bidirectional", "none"),
    ("astar", "matching"),
    ("idastar", "distance"),
    ("idastar", "matching"),
    ("idastar", "patterns"),
    ("table", "none"),
)
_BATCH_CHOICES = (("idastar", "patterns"), ("table", "none"))
_SOLVED_OR_STOPPED = (0, 3)


def auto(shop):
    """`auto` from an empty cache against the best of six named choices."""
    start_up = shop.leaper("solve", "a1", "b3", "--json").seconds
    for what, arguments in _puzzles().items():
        ours = shop.leaper("solve", *arguments, "--json", runs=1, empty_cache=True)
        best, choice = _best_by_hand(shop, arguments, ours)
        yield _row(what, ours.seconds, start_up, choice, best)
    batch = (
        "solve",
        "scoi2005",
        "--batch",
        shop.file("few", inputs.lines(inputs.random_boards(300))),
    )
    ours = shop.leaper(*batch, runs=1, empty_cache=True)
    runs = {c: shop.leaper(*batch, *_flags(c), runs=1, empty_cache=True) for c in _BATCH_CHOICES}
    agree("costs", {run.output for run in runs.values()}, {ours.output})
    choice = min(runs, key=runs.get)
    yield _row(
        "300 random SCOI2005 positions", ours.seconds, start_up, choice, runs[choice].seconds
    )


def _puzzles():
    fifteen = ("--start", inputs.random_fifteens(1)[0], "--goal", inputs.FIFTEEN_GOAL)
    return {
        "a 7-move SCOI2005 position": ("scoi2005",),
        "a 24-move one": ("scoi2005", "--start", inputs.board_of(inputs.positions(24)[0])),
        "a 39-move one": ("scoi2005", "--start", inputs.FARTHEST),
        "`seventh-guest`": ("seventh-guest",),
        "`eleventh-hour`": ("eleventh-hour",),
        "the hardest 8-puzzle": ("eight",),
        "swapping 4 and 4 knights on 4x4": _swap("BBBB/..../..../WWWW"),
        "a random 15-puzzle": (*fifteen, "--piece", "wazir"),
    }


def _swap(start):
    return "--start", start, "--goal", start.translate(str.maketrans("BW", "WB"))


def _best_by_hand(shop, arguments, ours):
    """The least whole-process time of any choice. One that cannot be the best is cut short."""
    finished = []
    for choice in _CHOICES:
        limit = min(finished)[0] if finished else 2 * ours.seconds
        command = (LEAPER, "solve", *arguments, *_flags(choice), "--json", "--time-limit", limit)
        trial = shop.run(*command, empty_cache=True, codes=(*_SOLVED_OR_STOPPED, 2))
        if trial.output and trial.json["status"] == "solved":
            agree("cost", ours.json["cost"], trial.json["cost"])
            again = shop.run(*command, empty_cache=True, codes=_SOLVED_OR_STOPPED)
            finished.append((min(trial, again).seconds, choice))
    return min(finished, default=(2 * ours.seconds, None))


def _flags(choice):
    return "--algorithm", choice[0], "--heuristic", choice[1]


def _row(what, seconds, start_up, choice, best):
    names = " with ".join(f"`{name}`" for name in choice or () if name != "none")
    work = f"`auto` on {what}, empty cache (whole process)"
    row = within(work, seconds, names or "No choice finished in this time", best, 2)
    target = f"{row.target} plus {start_up:.2f} s of start-up"
    return row._replace(target=target, met=seconds <= 2 * best + start_up)
