"""A Sokoban collection as a batch, in which each level has its own board."""

from collections.abc import Sequence
from dataclasses import dataclass

from leaper.cli.problems import Named
from leaper.errors import InputError
from leaper.family.lines import Lines
from leaper.model.puzzle import Puzzle
from leaper.model.rules import parse_metric
from leaper.model.sokoban import MOVES, level_keys, read_levels
from leaper.notation.sokoban import Level


@dataclass(frozen=True)
class Collection(Lines):
    """The levels of a collection. The line of each is its number."""

    levels: Sequence[Level]
    metric: str

    def lines(self) -> list[str]:
        """One line for each level."""
        return [str(level.number) for level in self.levels]

    def read(self, line: str) -> Puzzle:
        return Puzzle(**level_keys(self.levels[int(line) - 1]), metric=self.metric)


def read_collection(named: Named, path: str) -> Collection:
    """The collection that `--batch` names. Of the flags for a problem, only `--metric` applies."""
    subject = "--batch with a Sokoban collection, which has its own boards and rules"
    if named.words:
        raise InputError(f"a PROBLEM does not apply to {subject}")
    named.flags.refuse(subject, *(key for key in named.flags if key != "metric"))
    metric = parse_metric(named.flags.get("metric", "moves"), MOVES)
    return Collection(read_levels(path), metric)
