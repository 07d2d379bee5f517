"""Breadth-first search."""

from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import FORWARD
from leaper.search.frontiers import by_depth, tracing
from leaper.search.space import Path, Space, State, path_to


def bfs(space: Space, context: Context) -> Steps[Path | None]:
    """Find a path of fewest moves, by visiting all states one move away, then two, and so on.

    `frontier` has the states at the current depth, and `layer` collects those at the next. Every
    move must cost 1. Memory grows with the number of states reached.
    """
    neighbors, is_goal, counters = space.unchecked_neighbors(), space.is_goal, context.counters
    reached = {start: start for start in space.starts}  # Each state's parent.
    counters.storing(reached.__len__, overhead=130)
    frontier, depth, generated, before = space.starts, 0, 0, counters.expanded
    layer: list[State] = []
    for state in filter(is_goal, reached):
        if counters.trace:
            counters.trace.add("goal", state, 0)
        return [state]
    trace = tracing(context, lambda _: by_depth(frontier, counters.expanded - before, layer))
    with space.explaining(lambda: (state, FORWARD)):
        while frontier:
            yield depth + 1
            layer, before = [], counters.expanded
            for batch in counters.batches(frontier):
                if batch is None:
                    yield None
                for state in batch or ():
                    for child in neighbors(state):
                        generated += 1
                        if child not in reached:
                            reached[child] = state
                            if is_goal(child):
                                counters.generated = generated
                                if trace:
                                    trace.add("expand", state, depth)
                                    trace.add("goal", child, depth + 1)
                                return path_to(child, reached)
                            layer.append(child)
                    if trace:
                        trace.add("expand", state, depth)
                counters.generated = generated
            frontier, depth = layer, depth + 1
    return None
