"""The `leaper` command.

Each verb is a module here with a Click command named `command`, which may return an exit code.
"""

from importlib import import_module

import click

from leaper.cli.exits import exit_codes

VERBS = (
    "solve",
    "census",
    "generate",
    "check",
    "play",
    "compare",
    "audit",
    "judge",
    "stress",
    "testset",
    "list",
    "cache",
)


class Verbs(click.Group):
    """A group that imports only the verb that runs, and ends with Leaper's exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*VERBS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        command: click.Command = import_module(f"leaper.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with exit_codes():
            if code := super().invoke(ctx):
                ctx.exit(code)


@click.group("leaper", cls=Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="leaper", message="leaper %(version)s")
def main() -> None:
    """Provably shortest solutions to puzzles, routes and any search problem that you write.

    \b
      leaper solve a1 h8          a knight's journey
      leaper solve guarini        a built-in puzzle
      leaper compare scoi2005     the algorithms side by side
    """
