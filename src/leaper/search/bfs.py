"""Breadth-first search."""

from leaper.runtime.context import Context, Steps
from leaper.search.bookkeeping import by_depth, quick_neighbors, traced_neighbors, tracing
from leaper.search.space import S, Space, path_to


def bfs(space: Space[S], context: Context) -> Steps[list[S] | None]:
    """Find a path of fewest moves, by visiting all states one move away, then two, and so on.

    Every move must cost 1. Memory grows with the number of states reached.
    """
    reached = {start: start for start in space.starts}  # Each state's parent.
    counters = context.counters
    counters.storing(reached.__len__, overhead=130)
    for start in filter(space.is_goal, reached):
        return [start]
    frontier = list(reached)  # The states at this depth.
    next_frontier: list[S] = []
    depth = 0
    generated = 0
    is_goal = space.is_goal
    trace = tracing(
        context, lambda _: by_depth(frontier, counters.expanded - before, next_frontier)
    )
    with quick_neighbors(space, lambda: state) as quick:
        neighbors = traced_neighbors(quick, reached, trace)
        while frontier:
            yield depth + 1
            before = counters.expanded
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
                                return path_to(child, reached)
                            next_frontier.append(child)
                    if trace:
                        trace.add("expand", state, depth)
                counters.generated = generated
            frontier, next_frontier = next_frontier, []
            depth += 1
    return None
