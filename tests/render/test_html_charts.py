from collections import Counter

from leaper import Journey, solve
from leaper.model.display import details_of
from leaper.render.html.charts import MAX_BARS, distribution, nodes_by_bound, profiles

import oracle
from engine import solver


def test_breadth_first_search_expands_each_whole_layer_before_the_last():
    layers = Counter(oracle.square_distances((0, 0), 8, 8).values())
    result = solve(Journey("a1", "h8"), algorithm="bfs")
    nodes = nodes_by_bound(result)
    assert [nodes[depth] for depth in range(5)] == [layers[depth] for depth in range(5)]
    assert sum(nodes.values()) == result.expanded


def test_nodes_by_bound_agree_with_the_trace():
    result = solver("idastar", "none", most_events=100_000)(Journey("a1", "h8"))
    traced = Counter()
    for event in details_of(result).trace.events:
        if event.kind == "bound":
            bound = event.g
        elif event.kind == "expand":
            traced[bound] += 1
    assert len(traced) > 1
    assert nodes_by_bound(result) == traced


def test_many_distances_share_bars_and_none_is_lost():
    counts = [d % 7 for d in range(100_003)]
    chart = distribution(counts)
    assert len(chart.bars) <= MAX_BARS
    assert sum(bar.total for bar in chart.bars) == sum(counts)
    assert chart.bars[-1].name.endswith("to 100,002")
    assert max(bar.height for bar in chart.bars) <= 100
    assert "adds up" in chart.note


def test_only_a_bar_whose_stage_was_cut_short_is_partial():
    journey = Journey("a1", "h8")
    for algorithm in "bfs", "idastar":
        options = {"algorithm": algorithm} | ({"heuristic": "none"} if algorithm != "bfs" else {})
        whole = nodes_by_bound(solve(journey, **options))
        for limit in range(1, 30):
            result = solve(journey, max_nodes=limit, **options)
            stage, nodes = max(nodes_by_bound(result).items())
            (chart,) = profiles([result])
            assert chart.partial == ("partial" in chart.note) == (nodes < whole[stage]), limit
