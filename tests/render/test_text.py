"""Text for the terminal."""

from dataclasses import replace

import pytest

from leaper import Board, Journey, Problem, Puzzle, Result, Status, audit, census, compare, solve
from leaper.render.text import audit as text_audit
from leaper.render.text import census as text_census
from leaper.render.text import comparison as text_compare
from leaper.render.text import solution as text
from leaper.render.text.layout import beside, table, width_of
from leaper.render.words.problems import picture_of
from leaper.render.words.values import digits, size

from engine import solver


def report(problem, **options):
    return text.solution(problem, solve(problem, **options))


def test_a_journey_is_numbered_on_its_board():
    journey = Journey("a1", "d4", board=Board(4, 4, holes=["c2"]))
    assert report(journey)[:11] == [
        "Knight from a1 to d4 on the 4x4 board",
        "",
        "  4  . . . 2",
        "  3  . 1 . .",
        "  2  . . # .",
        "  1  0 . . .",
        "     a b c d",
        "",
        "  1. a1-b3   2. b3-d4",
        "",
        "Solved in 2 moves.",
    ]


def test_a_puzzle_shows_its_start_and_goal_side_by_side():
    assert report(Puzzle("1 10/. 2", "1 10/2 .", piece="wazir"))[:11] == [
        "Sliding puzzle on the 2x2 board",
        "Each piece moves one square up, down, left or right, to an empty square.",
        "",
        "  Start        Goal",
        "  2   1 10     2   1 10",
        "  1   .  2     1   2  .",
        "      a  b         a  b",
        "",
        "  1. 2 b1-a1",
        "",
        "Solved in 1 move.",
    ]


def test_a_short_journey_on_a_huge_board_shows_only_its_part():
    lines = report(Journey((0, 0), (1, 2), board=Board(10**9, 10**9)))
    assert lines[2:7] == ["  3  . . .", "  2  . 1 .", "  1  . . .", "  0  0 . .", "     0 1 2"]
    assert "  1. (0,0)-(1,2)" in lines


def test_a_path_of_any_length_takes_a_screen():
    lines = report(Journey((0, 0), (10**17, 0), board=Board.infinite(), piece="wazir"))
    assert len(lines) < 24
    assert f"  ... {10**17 - 12:,} more ..." in lines
    assert f"  {10**17}. ({10**17 - 1},0)-({10**17},0)" in lines


def test_a_weighted_problem_shows_states_and_a_clean_cost():
    graph = {"s": [("a", 0.1)], "a": [("t", 0.2)], "t": []}
    lines = report(Problem("s", goal="t", edges=graph.get))
    assert lines[2:7] == ["  0. 's'", "  1. 'a'", "  2. 't'", "", "Solved at cost 0.3, in 2 moves."]


def test_a_stop_is_not_worded_as_a_verdict():
    stopped = Result(status=Status.STOPPED, reason="nodes", lower_bound=4, algorithm="bfs")
    said = text.verdict(picture_of(Journey("a1", "h8")), stopped)
    assert said == "Stopped at the node limit. Any solution costs at least 4."


def test_markup_and_control_characters_stay_text():
    labels = "[red] \x1b[2J"
    puzzle = Puzzle(
        f"{labels}/. \u202e", f"{labels}/\u202e .", piece="wazir", shape="2x2", name="<b>\a\n[/]"
    )
    reports = [
        text.solution(puzzle, solver("astar", most_events=50)(puzzle)),
        text_census.census(puzzle, census(puzzle)),
        text_audit.audit(puzzle, "\a", audit(puzzle, lambda state: 9 * (state != puzzle.goal))),
    ]
    for lines in reports:
        assert all(line.isprintable() for line in lines)
        assert all(word in "\n".join(lines) for word in ("[red]", r"\x1b[2J", r"\u202e"))
    assert reports[0][0] == r"<b>\x07\n[/]"


def test_a_capped_trace_says_so_and_marks_the_goals_side():
    journey = Journey("a1", "h8")
    lines = text.solution(journey, solver("bidirectional", most_events=5)(journey))
    assert sum(line.startswith("  expand") for line in lines) == 5
    assert "  expand  backward  0  -  0  h8     f7 g6" in lines
    assert "  ... the trace ends after 5 events ..." in lines


def test_a_small_census_draws_distances_holes_and_unreached_squares():
    journey = Journey("a1", board=Board(3, 3, holes=["c3"]))
    lines = text_census.census(journey, census(journey))
    assert lines[2:5] == ["  3  2 1 #", "  2  3 . 1", "  1  0 3 2"]


def test_a_deep_census_groups_distances_and_loses_none():
    journey = Journey((0, 0), board=Board(1001, 1), piece="wazir")
    lines = text_census.census(journey, census(journey))
    assert len(lines) < 60
    assert sum(int(line.split()[1]) for line in lines if line.endswith("#")) == 1001


def test_a_comparisons_columns_line_up():
    journey = Journey("a1", "h8")
    found = compare(journey, max_nodes=100)
    lines = text_compare.comparison(journey, found)
    rows = lines[2 : 3 + len(found.results)]
    assert len({len(row.rstrip(" <")) for row in rows}) == 1
    assert ["idastar", "none", "stopped"] in [row.split()[:3] for row in rows]


def test_an_audit_shows_the_moves_that_prove_an_overestimate():
    journey = Journey("a1", "d4", board=Board(4, 4, holes=["c2"]))
    lines = text_audit.audit(journey, "h", audit(journey, lambda square: 5 * (square == (0, 0))))
    assert "The overestimate nearest the goal: it estimates 5 at distance 2." in lines
    assert "  1. a1-b3   2. b3-d4" in lines
    assert "Largest excess:  3" in lines
    assert [line.split()[0] for line in lines if line.endswith("too high")] == ["2"]


def test_wide_characters_keep_columns_aligned():
    assert {width_of(line) for line in table([("\u9a6c", "1"), ("abc", "22")], "<>")} == {7}


def test_blocks_too_wide_to_share_a_line_are_stacked():
    assert beside([["a" * 50], ["b" * 50]]) == ["a" * 50, "", "b" * 50]


@pytest.mark.parametrize(
    ("count", "shown"), [(1023, "1023 B"), (1536, "1.5 KiB"), (2**31, "2.0 GiB")]
)
def test_sizes_are_binary(count, shown):
    assert size(count) == shown


def test_digits_has_no_limit():
    assert digits(10**5000 + 1) == "1" + "0" * 4999 + "1"


def test_a_best_solution_is_listed_in_full():
    puzzle = Puzzle("A" + "." * 255, "." * 255 + "A", piece="wazir", shape=(256, 1))
    stop = {"cost": None, "path": None, "moves": None, "lower_bound": 9, "reason": "time"}
    result = replace(solve(puzzle, algorithm="bfs"), status=Status.STOPPED, **stop)
    lines = text.solution(puzzle, result)
    assert "Stopped at the time limit. Best found: 255 moves; none shorter than 9." in lines
    assert " ".join(lines).count(" A (") == 255


def test_a_play_is_printed_with_every_square_on_its_way():
    puzzle = Puzzle("A../.../...", ".../.../..A", metric="plays")
    lines = report(puzzle)
    assert {"  1. A a3-b1-c3-a2-c1", "  1. A a3-c2-a1-b3-c1"} & {*lines}
    assert "Solved in 1 play." in lines


def test_named_moves_stand_beside_the_states_that_they_give():
    problem = Problem(1, goal=4, moves=lambda n: [("add\a", n + 1), ("triple", 3 * n)])
    assert report(problem)[2:7] == [
        "  0.          1",
        "  1. triple   3",
        r"  2. add\x07  4",
        "",
        "Solved in 2 moves.",
    ]
    assert text.one_line(problem, solve(problem)) == r"triple, add\x07"


def test_lines_several_goals_and_a_promotion_are_printed():
    lines = report(Puzzle("A./..", goals=[".A/..", "../.A"], links="a2>b2 b2-b1"))
    assert ["Start", "Goal", "1", "Goal", "2"] in [line.split() for line in lines]
    assert "  Lines: a2>b2 b1-b2" in lines
    assert "  1. P a1-a2=Q" in report(Puzzle("../P.", "Q./..", piece="chess"))


def test_a_journey_on_terrain_gives_costs_and_never_calls_them_moves():
    journey = Journey("a1", "b2", board=Board.from_costs([[2, 4], [1, 3]]), piece="wazir")
    assert "Solved at cost 6, in 2 moves." in report(journey)
    lines = text_census.census(journey, census(journey))
    assert lines[2:4] == ["  2  2 6", "  1  0 3"]
    assert lines[-1] == "Complete: 4 squares within cost 6 of the start, and none farther."


def test_a_census_of_octile_steps_says_how_it_rounds():
    journey = Journey("a1", board=Board(2, 2), piece="octile")
    lines = text_census.census(journey, census(journey))
    assert lines[2].split() == ["2", "1", "1.4"]
    assert (
        "A distance is the cost of the cheapest way there, rounded down to a whole number." in lines
    )
    assert lines[-1] == "Complete: 4 squares within cost 2 of the start, and none farther."


def test_a_comparison_on_costs_has_no_search_twice_and_states_its_limits():
    problem = Problem(0, goal=3, edges=lambda n: [(n + 1, 2)])
    lines = text_compare.comparison(problem, compare(problem, memory_limit="1G"))
    searches = [line.split()[:2] for line in lines]
    assert (["dijkstra", "-"] in searches, ["astar", "none"] in searches) == (True, False)
    assert "Each search was allowed 2 seconds and 1.0 GiB of memory." in lines
