"""Sliding puzzles by IDA* with pattern databases."""

import re
import shutil

from benchmarks import inputs
from benchmarks.report import agree, alone, faster, under
from benchmarks.workshop import LEAPER, instruction_set

_TWENTY_FOURS = "38", "40", "25", "44"


def fifteen(shop):
    """A hundred 15-puzzles against IDA* in C++ without patterns, which takes minutes."""
    which, boards, costs, command = _fifteens(shop)
    stored = shop.leaper(*command, runs=2)
    empty = shop.run(LEAPER, *command, empty_cache=True)
    work = f"{which}, patterns stored, every core, {instruction_set()} (whole process)"
    shop.answers.append(stored.output)
    if shop.alone:
        agree("costs", stored.output.split(), costs or empty.output.split())
        yield alone(work, stored.seconds)
        yield alone("The same, building its patterns", empty.seconds)
        return
    flat = shop.file("fifteens.in", inputs.lines(boards).replace("/", " "))
    theirs = shop.run(shop.baseline("fifteen_ida"), stdin=flat)
    for run in (stored, empty, theirs):
        agree("costs", run.output.split(), costs or theirs.output.split())
    against = "`fifteen_ida.cpp`: Manhattan distance alone, one thread"
    yield faster(work, stored.seconds, against, theirs.seconds, 150)
    yield under("The same, peak memory", stored.megabytes, 2000, "MB")
    yield faster("The same, building its patterns", empty.seconds, against, theirs.seconds, 3)
    yield under("The same, building its patterns, peak memory", empty.megabytes, 2000, "MB")


def fifteen_peer(shop):
    """The same hundred against LenKagamine's solver, which has patterns too and takes minutes."""
    which, boards, costs, command = _fifteens(shop)
    ours = shop.leaper(*command, "--workers", 1, runs=2)
    agree("costs", found := ours.output.split(), costs or found)
    shop.answers.append(found)
    work = f"{which}, patterns stored, one worker, {instruction_set()} (whole process)"
    if shop.alone or not shop.given.kagamine:
        yield alone(work, ours.seconds)
        return
    theirs = _kagamine(shop, boards)
    agree("the peer's costs", re.findall(r"Solution: (\d+) moves", theirs.output), found)
    against = "LenKagamine's `15puzzle`: 6-6-3 patterns and walking distance stored, one thread"
    yield faster(work, ours.seconds, against, theirs.seconds, 1)


def twenty_four(shop):
    """Four of Korf and Felner's 24-puzzles against Clausecker's solver."""
    if not shop.given.korf24:
        return
    published, goal = inputs.published(shop.given.korf24), inputs.TWENTY_FOUR_GOAL
    boards, costs = zip(*(published[number] for number in _TWENTY_FOURS), strict=True)
    command = ("solve", "--start", goal, "--goal", goal, "--piece", "wazir", "--workers", 1)
    named = (*command, "--algorithm", "idastar", "--heuristic", "patterns")
    batch = (*named, "--batch", shop.file("twenty-fours", inputs.lines(boards)))
    shop.run(LEAPER, *named)
    built = shop.run(LEAPER, *named, empty_cache=True)
    ours = shop.leaper(*batch, runs=2)
    agree("costs", tuple(ours.output.split()), costs)
    work = f"24-puzzles {', '.join(_TWENTY_FOURS)}, 6-6-6-6 patterns stored, one worker"
    work += f", {instruction_set()} (whole process)"
    building = "Building those patterns, one worker (whole process)"
    if shop.given.clausecker and not shop.alone:
        their_build, theirs = _clausecker(shop, boards)
        solutions = re.findall(r"Solution found: (.*)", theirs.output)
        agree("the peer's costs", tuple(str(moves.count(",") + 1) for moves in solutions), costs)
        yield faster(work, ours.seconds, "Clausecker's `pdbsearch`", theirs.seconds, 5)
        yield faster(building, built.seconds, "Clausecker's `pdbsearch`", their_build.seconds, 3)
    else:
        yield under(work, ours.seconds, 30, "s")
        yield under(building, built.seconds, 100, "s")
    yield under("Either of those, peak memory", max(built.megabytes, ours.megabytes), 3000, "MB")


def _fifteens(shop):
    """What the boards are called, the boards, any published costs, and the command for them."""
    published = dict(inputs.published(shop.given.korf).values()) if shop.given.korf else {}
    boards, goal = list(published) or inputs.random_fifteens(100), inputs.FIFTEEN_GOAL
    command = ["solve", "--start", goal, "--goal", goal, "--piece", "wazir", "--batch"]
    command.append(shop.file("fifteens", inputs.lines(boards)))
    which = f"Korf's {len(boards)}" if published else "100 random"
    return f"{which} 15-puzzles", boards, list(published.values()), command


def _kagamine(shop, boards):
    """Let the peer build its tables in a scratch folder, and time it solving the boards."""
    program, home = shop.given.kagamine, shop.folder / "kagamine"
    shutil.copytree(program.with_name("databases"), home / "databases")
    command = "env", "-C", home, program, "-d", "databases/663-reg"
    shop.run(*command, stdin=shop.file("no-boards", "4 4 0"))
    # Its goal has the empty square last. Half a turn, with the tiles renumbered, changes no cost.
    turned = [[-int(tile) % 16 for tile in re.split("[ /]", board)[::-1]] for board in boards]
    listed = inputs.lines([f"4 4 {len(boards)}", *(" ".join(map(str, each)) for each in turned)])
    return shop.run(*command, stdin=shop.file("turned", listed))


def _clausecker(shop, boards):
    """Time the peer building its tables, and then solving the boards."""
    program, tables = shop.given.clausecker, shop.folder / "pdbs"
    tables.mkdir()
    catalogue = program.parents[1] / "catalogues/best-single.cat"
    command = program, "-t", "-j", 1, "-d", tables, catalogue
    listed = shop.file("twenty-fours.in", re.sub("[ /]", ",", inputs.lines(boards)))
    return shop.run(*command), shop.run(*command, stdin=listed)
