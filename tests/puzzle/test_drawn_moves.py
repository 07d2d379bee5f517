"""Random drawn rules, sliders and barriers, against a brute force."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import islice, pairwise, permutations, product
from random import Random

import pytest

from leaper import (
    InputError,
    Puzzle,
    census,
    count_solutions,
    distances,
    generate,
    solutions,
    solve_many,
)
from leaper.family.census import compiled_layers, plain_layers
from leaper.model.puzzle import altered
from leaper.puzzle.family import PuzzleFamily
from leaper.puzzle.layout import layout_of
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.sides import BACKWARD, FORWARD

import drawn_oracle
from drawn_oracle import KINDS, cost_of, costs_from, fits, game_of, successors
from engine import ALGORITHMS, INFORMED, TIERS, applies, heuristics_to_try, solver, without

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SEEDS = range(3)


def check_solution(game, result):
    """The path is legal by the brute force, and its counted moves are as many as it says."""
    costs = [
        min(cost for child, cost in successors(game, a) if child == b)
        for a, b in pairwise(result.path)
    ]
    assert result.path[0] == game.start
    assert fits(result.path[-1], game.goal)
    assert sum(costs) == result.cost


def check_costs(name, tier, games):
    for game in games:
        puzzle = game.puzzle()
        if not applies(name, puzzle):
            continue
        cost = cost_of(game, game.start)
        # Iterative deepening takes too long on long solutions, so it proves a bound there.
        cap = 4 if name == "idastar" else None
        expected = None if cost is None or (cap and cost > cap) else cost
        for heuristic in heuristics_to_try(name, puzzle) if name in INFORMED else ["auto"]:
            result = solver(name, heuristic, tier=tier, max_cost=cap)(puzzle)
            assert result.cost == expected, (puzzle, heuristic)
            if expected is not None:
                check_solution(game, result)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_and_heuristic_finds_the_cost(name, tier):
    with without("walker", "pebbles"):
        check_costs(name, tier, [game_of(kind, seed) for kind, seed in product(KINDS, SEEDS)])


@pytest.mark.parametrize("name", ["bidirectional", "table"])
def test_a_walker_finds_the_same_costs(name):
    check_costs(name, "compiled", [game_of("lone mover", seed) for seed in range(30)])


def large_puzzle(kind, random):
    """Rules on the oracle's board, with a goal that the start meets."""
    while True:
        game = drawn_oracle.random_rules(kind, random)
        hidden = ".@" if game.counted else ""
        with suppress(InputError):
            return game._replace(goal=tuple("?" if c in hidden else c for c in game.start)).puzzle()


@pytest.mark.parametrize("kind", KINDS)
def test_the_tiers_have_the_same_moves_on_boards_of_several_words(kind, monkeypatch):
    width, height, depth = (7, 5, 2) if kind == "movers" else (9, 8, 3)
    monkeypatch.setattr(drawn_oracle, "WIDTH", width)
    monkeypatch.setattr(drawn_oracle, "HEIGHT", height)
    for seed, side in product(SEEDS, (FORWARD, BACKWARD)):
        family = PuzzleFamily(large_puzzle(kind, Random(seed)))
        roots = family.space.goals if side == BACKWARD else family.space.starts
        plain = plain_layers(family, roots, side, Context.under(Limits()))
        compiled = compiled_layers(family, side, Context.under(Limits()))
        for (size, some), (their_size, theirs) in islice(zip(plain, compiled, strict=True), depth):
            assert size == their_size, family.problem
            assert size > len(some) or {*some} == {*theirs}, family.problem


def cost_under(game, turns, plays):
    """The cost if labels take turns, or if a run of moves by one piece counts as one."""

    def moves(board, mover):
        """Each child, with the square on which the piece that moved then is."""
        for child, _ in successors(game, board):
            source, target = sorted(
                (s for s, c in enumerate(board) if c != child[s]), key=lambda s: child[s] != "."
            )
            if mover in (None, source, board[source]):
                yield child, target

    layer = {game.start}
    seen = set()
    cost = 0
    while layer and not any(fits(board, game.goal) for board in layer):
        turn = cost % len(turns or "-")
        seen |= {(board, turn) for board in layer}
        ends = [end for board in layer for end in moves(board, turns and turns[turn])]
        for end in ends if plays else ():
            ends += [more for more in moves(*end) if more not in ends]
        layer = {board for board, _ in ends if (board, (turn + 1) % len(turns or "-")) not in seen}
        cost += 1
    return cost if layer else None


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(("turns", "metric"), [("ab", "moves"), (None, "plays")])
def test_sliders_take_turns_and_make_plays(turns, metric, tier):
    for seed in range(4 * len(SEEDS)):
        game = game_of("sliders", seed)
        puzzle = altered(game.puzzle(), turns=turns and tuple(turns), metric=metric)
        name = "bidirectional" if applies("bidirectional", puzzle) else "bfs"
        expected = cost_under(game, turns, metric == "plays")
        assert solver(name, tier=tier)(puzzle).cost == expected, puzzle


def test_a_barrier_stops_any_square_of_a_block():
    def cost(barriers):
        puzzle = Puzzle("AA../..../....", "..../..../AA..", blocks=True, barriers=barriers)
        return solver()(puzzle).cost

    assert cost(None) == 2
    assert cost("a3|a2") == 4
    assert cost("b3|b2") == 6
    assert cost("b3|b2 b3|c3") is None


def games(kind):
    return [game_of(kind, seed) for seed in SEEDS]


@cache
def within_reach(game, board):
    reached = [board]
    for here in reached:
        reached += [c for c, cost in successors(game, here) if not cost and c not in reached]
    return frozenset(reached)


@cache
def joins_positions(game):
    return layout_of(game.puzzle()).facts.joins_positions


@cache
def state_of(game, board):
    """What counts as one position: all that free moves join, if they can all be taken back."""
    return min(within_reach(game, board)) if joins_positions(game) else board


def steps(game, state):
    """The states after some free moves and a counted one."""
    ends = (c for b in within_reach(game, state) for c, cost in successors(game, b) if cost)
    return {state_of(game, end) for end in ends}


def shortest_solutions(game):
    layer = Counter([state_of(game, game.start)])
    for _ in range(cost_of(game, game.start)):
        following = Counter()
        for state, ways in layer.items():
            following.update(dict.fromkeys(steps(game, state), ways))
        layer = following
    return sum(ways for state, ways in layer.items() if fits(state, game.goal))


@pytest.mark.parametrize("kind", KINDS)
def test_the_shortest_solutions_are_counted_and_listed(kind):
    for game in games(kind):
        ways = 0 if cost_of(game, game.start) is None else shortest_solutions(game)
        assert count_solutions(game.puzzle()) == ways, game.puzzle()
        listed = [each for each, _ in zip(solutions(game.puzzle()), range(5), strict=False)]
        assert len({tuple(each.path) for each in listed}) == min(ways, 5)
        for each in listed:
            check_solution(game, each)


@pytest.mark.parametrize("kind", KINDS)
def test_distances_has_every_position_that_the_start_leads_to(kind):
    for game in games(kind):
        assert distances(game.puzzle()) == costs_from(game._replace(goal=()), game.start)


def arrangements(game):
    floor = [cell for cell in game.start if cell != "#"]
    orders = map(iter, {*permutations(floor)})
    return sorted(tuple(c if c == "#" else next(order) for c in game.start) for order in orders)


def costs_to_the_goal(game, states):
    """Each state's cost, by relaxing all the steps until nothing changes."""
    after = {state: steps(game, state) for state in states}
    layer = {state for state in states if fits(state, game.goal)}
    costs = dict.fromkeys(layer, 0)
    while layer := {s for s in states if s not in costs and not layer.isdisjoint(after[s])}:
        costs |= dict.fromkeys(layer, max(costs.values()) + 1)
    return costs


@cache
def small_games(kind):
    """Games that keep their pieces, with the cost of each state."""
    found = []
    for seed in range(4 * len(SEEDS)):
        game = game_of(kind, seed)
        layout = layout_of(game.puzzle())
        if layout.is_rankable and layout.size <= 600 and len(layout.squares) < 9:
            states = {state_of(game, board) for board in arrangements(game)}
            found.append((game, costs_to_the_goal(game, states)))
    return found[:2]


@pytest.mark.parametrize("kind", KINDS)
def test_a_census_counts_the_positions_at_each_distance(kind, tmp_path):
    for number, (game, costs) in enumerate(small_games(kind)):
        sizes = Counter(costs.values())
        expected = [sizes[cost] for cost in range(len(sizes))]
        assert census(game.puzzle()).counts == expected, game.puzzle()
        with without("walker", "pebbles"):
            saved = {"disk": tmp_path, "checkpoint": tmp_path / f"{number}.json"}
            assert census(game.puzzle(), **saved).counts == expected, game.puzzle()


@pytest.mark.parametrize("kind", KINDS)
def test_new_levels_and_batches_have_their_costs(kind):
    for game, costs in small_games(kind):
        farthest = max(costs.values())
        for level in generate(game.puzzle(), cost=farthest, distinct=True, seed=1):
            assert cost_of(game, level.start) == farthest
        starts = Random(0).choices(arrangements(game), k=10)
        results = solve_many([game._replace(start=start).puzzle() for start in starts])
        assert [each.cost for each in results] == [costs.get(state_of(game, s)) for s in starts]


def test_jumps_are_counted_and_made_into_levels_backwards_from_the_goal():
    pegs = Puzzle("oo...", "..o..", moves={"jump": "oo. -> ..o"})
    # The goal; `oo...` and `...oo`; `o.oo.` and `.oo.o`.
    assert census(pegs).counts[:3] == [1, 2, 2]
    starts = {"".join(level.start) for level in generate(pegs, cost=2, count=2)}
    assert starts == {"o.oo.", ".oo.o"}


def test_levels_that_a_symmetry_or_free_moves_join_are_not_distinct():
    moves = {"step": "@. -> .@", "push": "@$. -> .@$"}
    row = Puzzle(".@$....", "???$???", moves=moves, metric="push")
    assert census(row).counts == [2, 2, 2]
    assert len(generate(row, cost=1, count=2)) == 2
    with pytest.raises(InputError, match="only 1 position is exactly 1 push"):
        generate(row, cost=1, count=2, distinct=True)


@pytest.mark.parametrize("name", ["bfs", "astar", "idastar", "bidirectional-astar", "table"])
def test_a_search_starts_again_if_free_moves_reach_more_than_it_has_room_for(name):
    # The three movers have 165 positions, and the box is two pushes from its place.
    moves = {"step": "@. -> .@", "push": "@$. -> .@$"}
    crowd = Puzzle("@@@./.$../....", "????/???$/????", moves=moves, metric="push")
    assert solver(name, tier="compiled")(crowd).cost == 2


def test_a_walker_floods_a_board_of_several_words():
    rows = [
        "@" + "." * 11,
        "#" * 11 + ".",
        *["." * 12] * 9,
        "." + "#" * 11,
        "..$.........",
    ]
    goal = ["".join(c if c == "#" else "?" for c in row) for row in rows[:-1]] + ["?" * 9 + "$??"]
    moves = {"step": "@. -> .@", "push": "@$. -> .@$"}
    maze = Puzzle("/".join(rows), "/".join(goal), moves=moves, metric="push")
    assert solver("bidirectional", tier="compiled")(maze).cost == 7


@pytest.mark.parametrize(
    ("rules", "conserves", "reversible", "tracked"),
    [
        (["a. -> .a", "ab -> .a"], False, False, "a"),
        (["a. -> .a", "ab. -> .ab"], True, False, "b"),
        (["bb. -> ..b"], False, False, "a"),
        (["a. -> .a", "a. -> ab", "ab -> a."], False, True, "a"),
        (["ab -> ba", "a. -> .a"], True, True, "b"),
        (["a. -> .b", "b. -> .a"], False, True, "ab"),
        (["(a1 b1 c1)"], True, False, ""),
        (["(a1 b1 c1)", "(a1 c1 b1)"], True, True, ""),
    ],
)
def test_the_facts_follow_from_the_table(rules, conserves, reversible, tracked):
    moves = {f"m{number}": rule for number, rule in enumerate(rules)}
    layout = layout_of(Puzzle("abb./....", "..../abb.", moves=moves))
    assert layout.conserves_pieces == conserves
    assert layout.is_reversible == reversible
    assert {layout.pieces.labels[label] for label in layout.facts.tracked} == {*tracked}
