"""Large maps and the infinite board."""

import numpy as np

from benchmarks.inputs import holed_mask, map_text
from benchmarks.report import agree, alone, faster, under, within
from benchmarks.rivals import scipy_field
from benchmarks.workshop import side_by_side
from leaper import Board, Journey, distances, solve


def corner(shop):
    """Corner to corner on a map of 16 million squares, against C++."""
    (small, _), (ours, file) = (_across(shop, side) for side in (1000, 4000))
    shop.answers.append(ours.json["cost"])
    work = "Corner to corner on 4000x4000 with 20% holes (search time)"
    if shop.alone:
        yield alone(work, ours.json["seconds"])
        return
    theirs = shop.run(shop.baseline("knight_field"), stdin=file, runs=3)
    agree("cost", ours.json["cost"], int(theirs.output))
    yield faster(
        work, ours.json["seconds"], "`knight_field.cpp`, whole process", theirs.seconds, 1.5
    )
    # The difference between two maps leaves out the interpreter and the compiler.
    growth = (ours.megabytes - small.megabytes) * 1e6 / (4000**2 - 1000**2)
    yield under("The same, peak memory beyond that for 1000x1000", growth, 8, "bytes a square")


def field(shop):
    """A distance field against SciPy, and against one of ten times the area."""
    free, tenfold = holed_mask(1000), holed_mask(3163)
    shop.answers.append(int(_field(free).sum()))
    work = "The distance field of 1000x1000 with 20% holes, from a mask"
    if shop.alone:
        (ours,) = side_by_side(lambda: _field(free), runs=9)
        yield alone(work, ours.seconds)
        return
    ours, theirs, large = side_by_side(
        lambda: _field(free), lambda: scipy_field(free), lambda: _field(tenfold)
    )
    agree("the fields are equal", np.array_equal(ours.value, theirs.value), True)
    file = shop.file("tenfold.txt", map_text(tenfold))
    farthest = shop.run(shop.baseline("knight_field"), stdin=file)
    agree("the far corner", large.value[-1, -1], int(farthest.output))
    yield faster(work, ours.seconds, "SciPy's csgraph, with graph building", theirs.seconds, 10)
    yield within("The same at ten times the area", large.seconds, "1000x1000", ours.seconds, 15)


def zebra(shop):
    """A zebra's journey of 10^17 squares against one of 1,000."""
    count = 50
    near, far = (
        [
            Journey(
                (0, 0), (length, length * i // count + i), board=Board.infinite(), piece="zebra"
            )
            for i in range(count)
        ]
        for length in (1000, 10**17)
    )
    short, long = side_by_side(
        lambda: list(map(solve, near)), lambda: list(map(solve, far)), runs=5
    )
    searched = solve(near[0], algorithm="astar", heuristic="manhattan")
    agree("cost", short.value[0].cost, searched.cost)
    agree("ends", [result.path[-1] for result in long.value], [journey.goal for journey in far])
    work = f"A zebra to 10^17 squares away (mean of {count} directions)"
    yield within(work, long.seconds / count, "1,000 squares away", short.seconds / count, 2)


def _across(shop, side):
    file = shop.file(f"map{side}.txt", map_text(holed_mask(side)))
    return shop.leaper("solve", f"0,{side - 1}", f"{side - 1},0", "--map", file, "--json"), file


def _field(free):
    return distances(Journey((0, len(free) - 1), board=Board.from_mask(free)))
