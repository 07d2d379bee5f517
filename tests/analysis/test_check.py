"""`check` agrees with a brute force on anybody's moves."""

from dataclasses import astuple, dataclass
from functools import cache
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, Stopped, check, solve

from rules_oracle import random_case, random_journey

FROGS = Puzzle("W.W/.../B.B", "B.B/.../W.W", metric="plays")


def verdicts(found):
    """The fields of a check that assumes nothing."""
    *fields, assumes = astuple(found)
    assert assumes == ()
    return tuple(fields)


def square(case, index):
    return index % case.width, len(case.start) // case.width - 1 - index // case.width


def move_between(case, before, after):
    changed = [i for i, cell in enumerate(before) if cell != after[i]]
    return tuple(square(case, i) for i in sorted(changed, key=lambda i: before[i] == "."))


def cost_from(case):
    @cache
    def cost(state):
        board, turn = state
        turns = case.rules.get("turns")
        rules = case.rules | {"turns": turns and turns[turn:] + turns[:turn]}
        return case._replace(start=board, rules=rules).solved()[0]

    return cost


def hold_against_the_brute_force(case, problem, random):
    """Play mostly good moves, and then perhaps any two squares."""
    cost, state, moves, wasted = cost_from(case), (case.start, 0), [], None
    optimum = cost(state)

    def options():
        found = {move_between(case, state[0], c[0]): c for c in sorted(case.children(state))}
        return found, [m for m, c in found.items() if cost(state) and cost(c) == cost(state) - 1]

    def repeats(move):  # A second play in a row by one piece would be joined to the first.
        return case.rules.get("metric") == "plays" and moves and move[0] == moves[-1][1]

    for _ in range(random.choice([optimum or 0, random.randint(0, 6)])):
        legal, good = options()
        if not (
            choices := [m for m in (random.random() < 0.8 and good) or legal if not repeats(m)]
        ):
            break
        moves.append(move := random.choice(choices))
        state = legal[move]
        if optimum is not None and not wasted and move not in good:
            wasted = len(moves)
    legal, good = options()
    illegal = tuple(square(case, random.randrange(-1, len(case.start))) for _ in "ab")
    fouls = (
        [illegal] if random.random() < 0.4 and illegal not in legal and not repeats(illegal) else []
    )
    found = check(problem, moves + fouls * 2)
    solved = not fouls and case.fits(state[0])
    first_illegal = len(moves) + 1 if fouls else None
    assert verdicts(found)[:-1] == (
        not fouls,
        solved,
        len(moves),
        optimum,
        first_illegal,
        wasted,
    ), case
    assert (found.hint and (found.hint["from"], found.hint["to"])) in (good or [None]), case
    assert bool(found) == (solved and len(moves) == optimum)
    return found


def test_puzzles_under_any_rules():
    random, found = Random(1), []
    for _ in range(120):
        case = random_case(random, shapes=[(3, 2), (4, 2), (3, 2), (5, 1), (3, 3)])
        if len(set(case.start) - set(".#")) < 3 or len(case.start) < 8:
            puzzle = Puzzle(case.text(case.start), case.text(case.goal), blocks=False, **case.rules)
            found.append(hold_against_the_brute_force(case, puzzle, random))
    for field in ("solved", "first_illegal", "first_wasted", "hint"):
        assert sum(bool(getattr(each, field)) for each in found) > 10


def test_journeys_of_any_piece():
    random = Random(1)
    for _ in range(60):
        case = random_journey(random, most=5)
        board = Board.parse(case.text(case.start.replace("A", ".")))
        ends = (square(case, cells.index("A")) for cells in (case.start, case.goal))
        hold_against_the_brute_force(case, Journey(*ends, board=board, **case.rules), random)


def test_a_run_of_moves_by_one_piece_is_one_play_however_it_is_written():
    plays = solve(FROGS).moves
    routes = [[play["from"], *play["via"], play["to"]] for play in plays]
    steps = [route[i : i + 2] for route in routes for i in range(len(route) - 1)]
    ends = [(route[0], route[-1]) for route in routes]
    assert len(steps) == 16
    for moves in (plays, routes, steps, ends):
        assert verdicts(check(FROGS, moves)) == (True, True, 7, 7, None, None, None)


@pytest.mark.parametrize("moves", ["a1-c2-b3", "a1-b3-c1", "a1-b1", "a1-a1", "W a1-b3"])
def test_a_play_is_illegal_if_any_part_of_it_is(moves):
    assert check(FROGS, moves).first_illegal == 1


def test_with_turns_a_play_may_go_on_but_not_pass():
    puzzle = Puzzle("A../.../..B", "B../.../..A", piece="wazir", metric="plays", turns="A,B")
    assert astuple(check(puzzle, "a3-b3 b3-b2 c1-c3-a3"))[:3] == (False, False, 1)
    assert check(puzzle, "a3-b3 b3-b2 c1-a3 b2-c1")
    passed = check(puzzle, "a3-b3 b3-a3 c1-c2 c2-a9")
    assert (passed.first_illegal, passed.cost) == (1, 0)


def test_without_plays_a_chain_of_squares_is_several_moves():
    found = check(Journey("a1", "d4"), "a1-b3-d4-f5-f6")
    assert (found.cost, found.first_wasted, found.first_illegal) == (3, 3, 4)


def pour(state):
    a, b = state
    moved = min(a, 5 - b)
    return [("fill", (3, b)), ("empty the big jug", (a, 0)), ("pour", (a - moved, b + moved))]


JUGS = Problem((0, 0), is_goal=lambda state: state[1] == 4, moves=pour)


@pytest.mark.parametrize(
    "moves",
    [
        ["fill", "pour", "fill", "pour", "empty the big jug", "pour", "fill", "pour"],
        "fill pour fill, pour -> empty  the big jug\npour\n7. fill\n8. pour\n",
        "(0, 0) -> (3, 0) -> (0,3) -> (3,3) -> (1,5) -> (1,0) -> (0,1) -> (3,1) -> (0,4)",
        '{"path": [[0, 0], [3, 0], [0, 3], [3, 3], [1, 5], [1, 0], [0, 1], [3, 1], [0, 4]]}',
    ],
)
def test_a_problem_is_checked_by_names_or_by_states(moves):
    assert verdicts(check(JUGS, moves)) == (True, True, 8, 8, None, None, None)


def test_a_problem_has_wasted_and_illegal_moves_and_a_hint():
    assert verdicts(check(JUGS, "fill fill pour drink")) == (False, False, 3, 8, 4, 2, "fill")


def test_costs_and_dead_ends_count():
    roads = {"a": [("b", 0.1), ("c", 0.3), ("x", 1), ("d", 5)], "b": [("c", 0.2)], "c": [("d", 1)]}
    problem = Problem("a", goal="d", edges=lambda town: roads.get(town, []))
    assert check(problem, "a b c d")
    assert check(problem, ["c", "d"])
    assert verdicts(check(problem, "d")) == (True, True, 5, 1.3, None, 1, None)
    assert verdicts(check(problem, "'a' -> 'x'")) == (True, False, 1, 1.3, None, 1, None)


def test_several_starts_need_the_states():
    problem = Problem(starts=[0, 5], goal=7, moves=lambda n: [("up", n + 1)] * (n < 9))
    assert check(problem, [5, 6, 7])
    assert verdicts(check(problem, "0 1")) == (True, False, 1, 2, None, 1, "up")
    with pytest.raises(InputError, match="several starts"):
        check(problem, "up up")


def test_a_name_for_two_moves_is_not_guessed():
    problem = Problem(0, goal=2, moves=lambda n: [("go", n + 1), ("go", n + 2)])
    with pytest.raises(InputError, match="move 1: 'go' names moves to several states"):
        check(problem, "go")


def test_states_are_recognised_in_json():
    @dataclass(frozen=True)
    class Bag:
        items: frozenset

    def added(bag):
        return [Bag(bag.items | {item}) for item in (1, 2)]

    problem = Problem(Bag(frozenset()), goal=Bag(frozenset({1, 2})), neighbors=added)
    assert check(problem, '{"path": [{"items": []}, {"items": [2]}, {"items": [1, 2]}]}')


def test_a_limit_raises():
    with pytest.raises(Stopped, match="node"):
        check(Puzzle.load("guarini"), "a1-b3", max_nodes=3)


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        ("guarini", {}, "expected a Journey, a Puzzle or a Problem"),
        (Journey("a1"), {}, "no goal"),
        (FROGS, {"max_cost": 3}, "max_cost does not apply"),
    ],
)
def test_bad_arguments_are_named(problem, options, message):
    with pytest.raises(InputError, match=message):
        check(problem, "", **options)
