"""What a comparison shows: which search did least work, which stopped, and which is wrong."""

from typing import NamedTuple

from leaper.model.claims import Claim, proviso
from leaper.model.display import details_of
from leaper.model.reports import Comparison, best_rows, branching_factor, is_faulty, least_cost
from leaper.model.result import Result, Status, was_cut_short
from leaper.render.words.problems import amount, counts_moves, picture_of
from leaper.render.words.results import limit_name, unproved
from leaper.render.words.searches import description, heuristic_idea, is_informed, search_name
from leaper.render.words.values import listed, number, plural, size
from leaper.runtime.limits import parse_size

AUDIT = "Run 'leaper audit' with the same problem and --heuristic to see where."
_FROM_TABLES = ("patterns", "landmarks")


class TableRow(NamedTuple):
    """A row of the table. `share` is its expansions as a percentage of the greatest.

    `outcome` is such as `6 moves` or `stopped after 2 s; at least 10 moves`, and says what the row
    assumes unless the row is known to be wrong. `mark` is `best`, `faulty`, `partial` or nothing.
    `branching` is the effective branching factor, or nothing.
    """

    result: Result
    outcome: str
    mark: str
    share: float
    branching: str


def table_rows(comparison: Comparison) -> list[TableRow]:
    """The rows of the table, for the text and the pages alike."""
    most = max([1, *(result.expanded for result in comparison.results)])
    best = best_rows(comparison)
    rows = []
    for result in comparison.results:
        outcome = _outcome(comparison, result)
        if is_faulty(comparison, result):
            mark = "faulty"
        else:
            mark = "best" if result in best else "partial" if was_cut_short(result) else ""
            outcome += proviso(result.assumes)
        branching = f"{b:.2f}" if (b := branching_factor(result)) else ""
        rows.append(TableRow(result, outcome, mark, 100 * result.expanded / most, branching))
    return rows


def _outcome(comparison: Comparison, row: Result) -> str:
    picture = picture_of(details_of(comparison).problem)
    if row.cost is not None:
        return amount(picture, row.cost)
    if row.status is Status.UNSOLVABLE:
        return "unsolvable"
    if row.reason == "found" and row.best:
        least = f"; none under {number(row.lower_bound)}" if row.lower_bound else ""
        return f"{amount(picture, row.best.cost)}, {unproved(picture).lower()}{least}"
    parts = ["too far" if row.status is Status.TOO_FAR else _stopped(comparison, row)]
    if row.lower_bound:
        bound = row.lower_bound
        in_moves = f"at least {amount(picture, bound)}"
        parts.append(in_moves if counts_moves(picture) else f"costs at least {number(bound)}")
    if row.best:
        parts.append(f"best found: {amount(picture, row.best.cost)}")
    return "; ".join(parts)


def _stopped(comparison: Comparison, row: Result) -> str:
    limits = details_of(comparison)
    if row.reason == "time" and limits.time_limit is not None:
        return f"stopped after {number(limits.time_limit)} s"
    if row.reason == "nodes":
        return f"stopped after {plural(row.expanded, 'node')}"
    return "interrupted" if row.reason == "interrupt" else f"stopped at {limit_name(row.reason)}"


def allowance(comparison: Comparison) -> list[str]:
    """Every limit that the searches had, and what their figures leave out."""
    limits = details_of(comparison)
    rows = comparison.results
    given = [
        plural(limit, unit)
        for limit, unit in ((limits.time_limit, "second"), (limits.max_nodes, "node"))
        if limit is not None
    ]
    if limits.memory_limit is not None:
        given.append(f"{size(parse_size(limits.memory_limit))} of memory")
    sentences = [f"Each search was allowed {listed(given)}."] if given else []
    for row in comparison.results:
        if row.reason == "nodes" and limits.max_nodes is None:
            sentences.append(f"{search_name(row)} had at most {plural(row.expanded, 'node')}.")
    if limits.max_cost is not None:
        sentences.append(f"None looked past cost {number(limits.max_cost)}.")
    if any(map(was_cut_short, rows)):
        sentences.append("A stopped search was not done, so its figures are partial.")
    if tables := [name for name in _FROM_TABLES if any(r.heuristic == name for r in rows)]:
        sentences.append(f"The counts leave out the work of building the {listed(tables)}' tables.")
    return sentences


def fault(comparison: Comparison, row: Result) -> str:
    """The evidence that a row's heuristic overestimates, or that its backward moves are wrong."""
    least = least_cost(comparison) or 0
    if row.lower_bound is not None and row.lower_bound <= least:
        bound = max(bound for bound, _ in details_of(row).profile)
        claim = f"was right only by luck: it had put the cost at {number(bound)} or more"
    elif row.lower_bound is None:
        claim = "claims that there is no solution"
    else:
        claim = f"claims a cost of at least {number(row.lower_bound)}"
    truth = f"a solution costs {number(least)}"
    backwards = Claim.BACKWARD_MOVES in row.assumes and Claim.HEURISTIC not in row.assumes
    cause = "The backward moves are wrong" if backwards else "Its heuristic overestimates"
    return f"{search_name(row)} {claim}, but {truth}. {cause}."


def least_work(comparison: Comparison, winners: list[Result]) -> str:
    """The searches that expanded fewest nodes, and the one that expanded most."""
    most = max(comparison.results, key=lambda row: row.expanded)
    if not winners and all(row.expanded == most.expanded for row in comparison.results):
        return (
            f"No search did less work than another: each expanded {plural(most.expanded, 'node')}."
        )
    if not winners:
        return "No search can be named the best, since none both came to a proof and is sound."
    names = listed([*map(search_name, winners)], most=3)
    fewest = plural(winners[0].expanded, "node")
    partial = " and was not done" if was_cut_short(most) else ""
    has_unproved = any(row.reason == "found" for row in comparison.results)
    among = " of the searches that proved their answer" if has_unproved else ""
    return (
        f"{names} did the least work{among}, expanding {fewest}{' each' if winners[1:] else ''}. "
        f"{search_name(most)} expanded {number(most.expanded)}{partial}."
    )


def why_least(comparison: Comparison, winners: list[Result]) -> str:
    """How one of the searches that did least work goes about it: an optimal one, if any is."""
    winner = min(winners, key=lambda row: bool(row.weight) or row.algorithm in ("dfs", "greedy"))
    name, idea, _ = description(winner)
    sentence = f"{name} {idea}." if idea else ""
    if not is_informed(winner):
        return sentence
    picture = picture_of(details_of(comparison).problem)
    estimate = heuristic_idea(picture, str(winner.heuristic))
    sentence += f" Here the estimate is {estimate}."
    profile = details_of(winner).profile
    if first := max((bound for bound, expanded in profile if not expanded), default=0):
        sentence += f" Before any work, that put the cost at {number(first)} or more."
    return sentence
