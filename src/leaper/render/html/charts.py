"""Bar charts: states by distance, and nodes by depth or bound."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, log10
from typing import NamedTuple

from leaper.model.display import details_of
from leaper.model.result import Result, was_cut_short
from leaper.render.words.searches import description, search_name
from leaper.render.words.values import Group, grouped, number, plural
from leaper.runtime.counters import PROFILE_LENGTH

MAX_BARS = 60
_LABEL_CHARACTERS = 36
_TICK_LENGTH = 11


class Bar(NamedTuple):
    """One bar of a chart. `height` is a percentage, and only some have a `tick` beneath them."""

    name: str
    total: int
    height: float
    tick: str


class Chart(NamedTuple):
    """A bar chart. `grid` pairs heights with their counts. A `partial` chart was cut short."""

    title: str
    axis: str
    bars: list[Bar]
    grid: list[tuple[float, str]]
    note: str
    partial: bool = False


def distribution(counts: Sequence[int], noun: str = "state") -> Chart:
    """How many states lie at each distance, on a linear scale."""
    groups = grouped(range(len(counts)), counts, MAX_BARS)
    most = max((count for _, _, count in groups), default=1)
    step = next(m * 10**e for e in range(99) for m in (1, 2, 5) if 5 * m * 10**e >= most)
    top = max(1, ceil(most / step)) * step
    grid = [(100 * count / top, _short(count)) for count in range(0, top + 1, step)]
    bars = _bars(groups, [100 * count / top for _, _, count in groups])
    title = f"{noun.capitalize()}s by distance"
    return Chart(title, "distance", bars, grid, _grouping_note(len(counts), "distances"))


def nodes_by_bound(result: Result) -> dict[float, int]:
    """The nodes expanded at each depth or bound. The last takes all that came after it."""
    profile = details_of(result).profile
    totals = [before for _, before in profile] + [result.expanded]
    # Breadth-first search proves a cost of d + 1 as it begins to expand depth d.
    shift = 1 if result.algorithm == "bfs" else 0
    nodes: Counter[float] = Counter()
    for i, (bound, before) in enumerate(profile):
        nodes[bound - shift] += totals[i + 1] - before
    return {bound: count for bound, count in nodes.items() if count > 0}


def profiles(results: Sequence[Result]) -> list[Chart]:
    """A chart for each search that expanded anything, all on one logarithmic scale."""
    staged = (result for result in results if result.reason != "found")  # Not by their bounds.
    rows = [(result, nodes) for result in staged if (nodes := nodes_by_bound(result))]
    bars = [grouped(list(nodes), list(nodes.values()), MAX_BARS) for _, nodes in rows]
    most = max((count for groups in bars for _, _, count in groups), default=1)
    decades = max(1, ceil(log10(most)))

    def height(count: int) -> float:
        return 100 * (log10(count) + 0.3) / (decades + 0.3)

    grid = [(height(10**e), _short(10**e)) for e in range(0, decades + 1, ceil(decades / 5))]
    return [
        Chart(
            search_name(result),
            description(result).axis,
            _bars(groups, [height(count) for _, _, count in groups]),
            grid,
            _profile_note(result, len(nodes)),
            partial=_ends_part_way(result),
        )
        for (result, nodes), groups in zip(rows, bars, strict=True)
    ]


def _bars(groups: list[Group], heights: list[float]) -> list[Bar]:
    ticks = [number(low) if isinstance(low, int) else f"{float(low):.4g}" for low, _, _ in groups]
    ticks = [tick if len(tick) <= _TICK_LENGTH else f"…{tick[-7:]}" for tick in ticks]
    every = ceil(sum(len(tick) + 1 for tick in ticks) / _LABEL_CHARACTERS)
    return [
        Bar(
            number(low) if low == high else f"{number(low)} to {number(high)}",
            count,
            heights[i],
            "" if i % every else ticks[i],
        )
        for i, (low, high, count) in enumerate(groups)
    ]


def _grouping_note(values: int, noun: str) -> str:
    return (
        f"Each bar adds up {ceil(values / MAX_BARS):,} neighbouring {noun}."
        if values > MAX_BARS
        else ""
    )


def _ends_part_way(result: Result) -> bool:
    """Whether a limit stopped the search within the stage of its last bar, and not just after."""
    _, before_last_stage = details_of(result).profile[-1]
    return was_cut_short(result) and result.expanded > before_last_stage


def _profile_note(result: Result, values: int) -> str:
    ending = " when it was stopped" if was_cut_short(result) else ""
    if _ends_part_way(result):
        ending += ", so the last bar is partial"
    full = len(details_of(result).profile) >= PROFILE_LENGTH
    rest = " The last bar includes everything after it." if full else ""
    return f"{plural(result.expanded, 'node')}{ending}. {_grouping_note(values, 'values')}{rest}"


def _short(count: int) -> str:
    """A count in few characters, such as `20k` for 20,000."""
    power = min((len(str(count)) - 1) // 3, 4)
    return f"{count / 1000**power:g}{' kMGT'[power]}".strip()
