"""The headings under which `--help` lists a verb's options."""

from enum import StrEnum
from typing import Any

import click


class Heading(StrEnum):
    """A heading of `--help`, in the order shown. What a verb does comes before boards and rules."""

    OPTIONS = "Options"
    OUTPUT = "Output"
    SEARCH = "The search"
    LIMITS = "Limits"
    LONG_RUNS = "Long runs"
    OTHER_FORMATS = "In place of a FORMAT"
    BOARD = "The board and its pieces"
    MAP = "A journey's map"
    PUZZLE = "A puzzle's start and goal"
    RULES = "A puzzle's rules"


class HeadedOption(click.Option):
    """An option that `--help` lists under a heading."""

    def __init__(self, *args: Any, heading: Heading, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.heading = heading


class HeadedCommand(click.Command):
    """A verb whose `--help` groups its options. A plain option goes under `Heading.OPTIONS`."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[Heading, list[tuple[str, str]]] = {heading: [] for heading in Heading}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[getattr(parameter, "heading", Heading.OPTIONS)].append(row)
        for heading, listed in rows.items():
            if listed:
                with formatter.section(heading):
                    formatter.write_dl(listed)
