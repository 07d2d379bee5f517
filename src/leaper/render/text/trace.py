"""The trace of a search as text, which `--trace` prints."""

from leaper.families.picture import Picture
from leaper.model.trace import Event, Trace
from leaper.render.text.layout import table
from leaper.render.words.values import number, plural


def trace_table(picture: Picture, trace: Trace) -> list[str]:
    """A line for each node that was expanded or cut, and for each new bound."""
    if not trace.events:
        return ["The trace is empty: no node was expanded."]
    nodes = [_node(picture, event) for event in trace.events if event.kind != "bound"]
    rows = iter(table([("", "g", "h", "f", "state", ""), *nodes], "<>>><<"))
    lines = [next(rows)]
    lines += (f"bound {number(e.g)}" if e.kind == "bound" else next(rows) for e in trace.events)
    if trace.truncated:
        lines.append(f"... the trace ends after {plural(int(trace.limit), 'event')} ...")
    return lines


def _node(picture: Picture, event: Event) -> tuple[str, ...]:
    h, f = ("-", event.g) if event.h is None else (number(event.h), event.g + event.h)
    side = "from the goal" if event.side else ""
    return event.kind, number(event.g), h, number(f), picture.state_name(event.state), side
