from functools import cache, partial
from itertools import permutations, product
from random import Random

import pytest

from leaper import InputError, Journey, Puzzle, Stopped, generate, solve
from leaper.analysis.generate import LevelMaker
from leaper.analysis.levels.request import Effort

import oracle
from rules_oracle import random_case

METHODS = {
    "search": Effort(),
    "table": Effort(search_moves=-(10**9)),
    "walks": Effort(search_moves=-(10**9), table_seconds=-1, fruitless_walks=20),
}


@pytest.fixture(params=METHODS)
def level_maker(request):
    """`LevelMaker`, with so little effort for the other methods that they give way to this one."""
    defaults = {"count": 1, "unique": False, "distinct": False, "seed": None}
    return partial(LevelMaker, effort=METHODS[request.param], **defaults)


@pytest.fixture
def by_each_method(level_maker):
    return lambda *given, **options: [lv.puzzle for lv in level_maker(*given, **options).levels()]


def test_starts_are_distinct_and_at_the_cost_by_a_brute_force(by_each_method):
    random = Random(1)
    for seed in range(30):
        puzzle = oracle.random_puzzle(random)
        distances = oracle.puzzle_distances(puzzle)
        cost = random.choice(sorted(set(distances.values())))
        layer = {board for board, distance in distances.items() if distance == cost}
        count = min(len(layer), 5)
        made = by_each_method(puzzle, cost=cost, count=count, seed=seed)
        assert len({each.start for each in made} & layer) == len(made) == count
        assert {(each.goal, each.piece, each.turns) for each in made} == {
            (puzzle.goal, puzzle.piece, puzzle.turns)
        }


def test_asking_for_too_many_says_how_many_exist(by_each_method):
    puzzle = Puzzle("123/45.", "123/45.", piece="wazir")  # OEIS A090034 ends 6, 1.
    with pytest.raises(InputError, match="only 6 positions are exactly 20 moves"):
        by_each_method(puzzle, cost=20, count=7)
    for cost in (22, 10**30):
        with pytest.raises(InputError, match="no position is"):
            by_each_method(puzzle, cost=cost)


def test_a_seed_repeats_whatever_is_cached(by_each_method):
    puzzle = Puzzle.load("six-knights")
    first = by_each_method(puzzle, cost=9, count=5, seed=7)
    solve(puzzle, algorithm="table")
    assert by_each_method(puzzle, cost=9, count=5, seed=7) == first
    assert by_each_method(puzzle, cost=9, count=5, seed=8) != first


def test_a_puzzle_too_large_for_a_table_is_walked():
    made = generate(Puzzle.load("fifteen"), cost=26, count=3, seed=1)
    assert len(set(made)) == 3
    assert [solve(each, algorithm="bidirectional").cost for each in made] == [26] * 3


def test_a_limit_raises():
    with pytest.raises(Stopped, match="node"):
        generate(Puzzle.load("fifteen"), cost=40, max_nodes=100)


@pytest.mark.parametrize(
    "bad",
    [
        *({"cost": cost} for cost in (-1, 2.5, (3, 2), (1, 2, 3), (1, "2"), "1-2")),
        *({"count": -1}, {"seed": []}, {"max_cost": 1}, {"unique": "no"}, {"distinct": 2}),
    ],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        generate(Puzzle.load("guarini"), **{"cost": 2, **bad})


def test_only_puzzles_are_generated():
    with pytest.raises(InputError, match="needs a puzzle"):
        generate(Journey("a1", "h8"), cost=2)


def solutions_by_board(case):
    """The cost and the number of optimal solutions of each solvable board."""
    children, states = cache(case.children), {}
    turns = len(case.rules["turns"] or [None])
    for turn in range(turns):
        rotated = case.rules["turns"] and (case.rules["turns"] * 2)[turn : turn + turns]
        found = case._replace(rules=case.rules | {"turns": rotated}).distances()
        states |= {(board, turn): cost for board, cost in found.items()}

    @cache
    def ways(state):
        nearer = [child for child in children(state) if states.get(child) == states[state] - 1]
        return sum(map(ways, nearer)) if states[state] else 1

    return {state[0]: (cost, ways(state)) for state, cost in states.items() if not state[1]}


def symmetric_images(case):
    """A function for each turn, reflection and renaming that keeps the goal and the rules."""
    width, labels = case.width, sorted(set(case.start) - set(".#"))
    side = str.isupper if case.rules["piece"] == "chess" else str

    def image(board, swap, mirror, flip, names):
        rows = [board[i : i + width] for i in range(0, len(board), width)]
        rows = list(map("".join, zip(*rows, strict=True))) if swap else rows
        return "".join(row[::mirror] for row in rows[::flip]).translate(str.maketrans(names))

    def keeps_rules(names):
        return all(
            case.piece(a) == case.piece(names[a])
            and case.start.count(a) == case.start.count(names[a])
            and (a == names[a] or a not in (case.rules["turns"] or ()))
            and not (
                case.rules["no_attack"]
                and (side(a) == side(b)) != (side(names[a]) == side(names[b]))
            )
            for a, b in product(labels, labels)
        )

    renamings = [dict(zip(labels, order, strict=True)) for order in permutations(labels)]
    swaps = {False, width * width == len(case.goal)}
    every = product(swaps, (1, -1), (1, -1), filter(keeps_rules, renamings))
    kept = [how for how in every if image(case.goal, *how) == case.goal]
    return lambda board: frozenset(image(board, *how) for how in kept)


@cache
def cases_with_rules():
    random, cases = Random(3), []
    while len(cases) < 25:
        case = random_case(random, shapes=[(3, 2), (4, 2), (2, 2), (3, 2), (5, 1)])
        if len(found := solutions_by_board(case)) > 5:
            cases.append((case, found))
    return cases


def puzzle_of(case):
    return Puzzle(case.text(case.start), case.text(case.goal), blocks=False, **case.rules)


@pytest.mark.parametrize("unique", [False, True])
def test_every_level_is_found_and_no_more_under_any_rules(by_each_method, unique):
    random = Random(1)
    for seed, (case, found) in enumerate(cases_with_rules()):
        least = random.choice([cost for cost, _ in found.values()])
        most, puzzle = least + random.choice([0, 1, 3]), puzzle_of(case)
        wanted = {
            board
            for board, (cost, ways) in found.items()
            if least <= cost <= most and (ways == 1 or not unique)
        }
        asked = {"cost": (least, most), "unique": unique, "seed": seed}
        for count in {len(wanted) // 3, len(wanted)}:
            made = {"".join(level.start) for level in by_each_method(puzzle, count=count, **asked)}
            assert len(made & wanted) == count, case
        with pytest.raises(InputError, match=f"^only {len(wanted)} " if wanted else "^no position"):
            by_each_method(puzzle, count=len(wanted) + 1, **asked)


def test_each_level_knows_its_cost_and_its_solutions_under_any_rules(level_maker):
    for case, found in cases_with_rules():
        maker = level_maker(puzzle_of(case), cost=(0, 9), count=4, seed=1)
        for level in maker.levels():
            assert (level.cost, maker.solutions(level)) == found["".join(level.puzzle.start)], case


def test_no_two_distinct_levels_are_symmetric_under_any_rules():
    joined = 0
    for case, found in cases_with_rules():
        family, asked = symmetric_images(case), {"cost": (0, 10**30), "distinct": True}
        with pytest.raises(InputError, match="up to symmetry") as refusal:
            generate(puzzle_of(case), count=10**9, **asked)
        count = int(str(refusal.value).split()[1].replace(",", ""))
        made = ["".join(level.start) for level in generate(puzzle_of(case), count=count, **asked)]
        assert len(set(map(family, made))) == count, case
        # Where a `?` can only be one thing, say, there is more symmetry than is written.
        assert set(map(found.get, made)) == set(found.values()), case
        joined += count == len(set(map(family, found))) < len(found)
    assert joined >= 4


def test_a_range_is_spread_evenly_over_its_costs():
    made = generate(Puzzle.load("eight"), cost=(6, 9), count=12, seed=1)
    assert sorted(solve(level).cost for level in made) == sorted([6, 7, 8, 9] * 3)


@pytest.mark.parametrize(
    ("name", "cost", "starts"),
    [
        ("guarini", 9, ["B B W . . . . . W", ". . B B . W . W .", "W B B . . . W . ."]),
        ("eight", 28, [". 6 7 8 1 4 2 5 3", "8 3 1 5 2 7 . 6 4", "6 3 2 7 8 1 4 5 ."]),
        (
            "fifteen",
            22,
            [
                "9 1 2 7 6 5 4 3 . 14 10 8 13 11 15 12",
                "1 3 4 7 5 2 6 8 10 13 9 11 14 . 15 12",
                "1 2 . 8 5 7 4 3 11 14 10 12 9 13 6 15",
            ],
        ),
    ],
)
def test_a_seed_gives_what_it_gave_in_the_first_release(name, cost, starts):
    made = generate(Puzzle.load(name), cost=cost, count=3, seed=1)
    assert [" ".join(level.start) for level in made] == starts


@pytest.mark.parametrize(
    ("start", "goal", "rules", "count"),
    [
        ("ABC.", "????", {"piece": "wazir"}, 2),  # Only the gap's place counts: an end or not.
        ("ABC.", "????", {"piece": "wazir", "pieces": {"A": "rook"}}, 6),
        ("ABC.", "???.", {"piece": "wazir", "turns": "A"}, 3),
        ("Nn.Bb", "N???n", {"piece": "chess", "no_attack": True}, 4),
    ],
)
def test_labels_that_the_goal_does_not_name_may_be_exchanged(start, goal, rules, count):
    puzzle = Puzzle(start, goal, **rules)
    assert len(generate(puzzle, cost=0, count=count, distinct=True)) == count
    with pytest.raises(InputError, match=f"only {count} positions"):
        generate(puzzle, cost=0, count=count + 1, distinct=True)
