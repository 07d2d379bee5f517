"""The trace of a search as text, which `--trace` prints."""

from collections.abc import Sequence
from functools import cache

from leaper.family.picture import Picture
from leaper.model.trace import FRONTIER_LENGTH, Event, Trace
from leaper.render.text.layout import table, width_of
from leaper.render.words.values import number, plural

_FRONTIER_COLUMNS, _FEWEST_NAMES = 80, 3
"""A frontier is shortened to fit this many columns, but to no fewer states than this."""


def trace_table(picture: Picture, trace: Trace) -> list[str]:
    """A line for each event, with a column for the side if the search has two."""
    events = trace.events
    name = cache(picture.state_name)
    if not events:
        return ["The trace is empty: a proof, a table or a limit came before any search."]
    two_sides = any(event.side for event in events)

    def row(event: Event) -> list[str]:
        h = "-" if event.h is None else number(event.h)
        f = trace.f(event.g, event.h)
        # A cut or a meeting would only repeat the frontier of the expansion that it belongs to.
        waiting = event.frontier if event.kind in ("expand", "goal") else ()
        side = [("forward", "backward")[event.side]] if two_sides else []
        frontier = _listed([*map(name, waiting)])
        return [event.kind, *side, number(event.g), h, number(f), name(event.state), frontier]

    heading = ["", *["side"] * two_sides, "g", "h", "f", "state", "frontier"]
    nodes = [row(event) for event in events if event.kind != "bound"]
    rows = iter(table([heading, *nodes], "<" * two_sides + "<>>><<"))
    lines = [next(rows)]
    lines += (f"bound {number(e.g)}" if e.kind == "bound" else next(rows) for e in events)
    if trace.truncated:
        lines.append(f"... the trace ends after {plural(len(events), 'event')} ...")
    return lines


def _listed(names: Sequence[str]) -> str:
    """The names of a frontier's first states, and then `...` if there may be more."""
    gap = "; " if any(" " in name for name in names) else " "
    shown = list(names)
    while len(shown) > _FEWEST_NAMES and width_of(gap.join(shown)) > _FRONTIER_COLUMNS:
        shown.pop()
    more = len(shown) < len(names) or len(names) == FRONTIER_LENGTH
    return gap.join(shown) + " ..." * more
