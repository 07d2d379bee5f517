"""The flags that describe a problem: how one is declared, and the values that were given."""

from typing import Any

from leaper.cli.headings import HeadedOption, Heading
from leaper.errors import InputError, quote


class Flag(HeadedOption):
    """A flag, whose `key` is its name as a keyword: `no_attack` for `--no-attack`.

    A switch has no `metavar`, and a flag that may name a file has FILE in it.
    """

    def __init__(
        self, heading: Heading, name: str, metavar: str | None, help: str, repeatable: bool = False
    ) -> None:
        is_flag = None if metavar else True
        super().__init__(
            [name],
            heading=heading,
            metavar=metavar,
            is_flag=is_flag,
            multiple=repeatable,
            help=help,
        )
        self.key = name.removeprefix("--").replace("-", "_")


SHARED_FLAGS = (
    Flag(
        Heading.BOARD,
        "--board",
        "WxH|infinite",
        "A journey's board [default: 8x8], or a flat puzzle's shape.",
    ),
    Flag(
        Heading.BOARD,
        "--piece",
        "[LABEL=]PIECE",
        "A name, a leap (2,3), a union (1,2+1,3) or chess. Repeatable.",
        repeatable=True,
    ),
    Flag(
        Heading.BOARD,
        "--wall",
        "MARK",
        "The mark of a hole. In a map it is repeatable, and every other cell is floor.",
        repeatable=True,
    ),
)


class Flags(dict[str, Any]):
    """The values of the flags that were given, by key. A repeatable flag's value is a tuple."""

    def refuse(self, subject: str, *keys: str) -> None:
        """Raise if any of these flags was given."""
        refuse(subject, **{key: self.get(key) for key in keys})

    def allow_only(self, subject: str, *declared: Flag) -> None:
        """Raise if any other flag was given."""
        allowed = {flag.key for flag in declared}
        self.refuse(subject, *(key for key in self if key not in allowed))

    def piece_keys(self) -> dict[str, Any]:
        """`piece` for a `--piece` that names no label, and `pieces` for those that do."""
        by_label: dict[str | None, str] = {}
        for value in self.get("piece", ()):
            label, equals, piece = value.rpartition("=")
            first = by_label.setdefault(label.strip() if equals else None, piece)
            if first != piece:
                raise InputError(
                    f"--piece gives both {quote(first)} and {quote(piece)}; keep one, or join them"
                    " with + for a piece that has the moves of both"
                )
        keys: dict[str, Any] = {}
        if None in by_label:
            keys["piece"] = by_label.pop(None)
        if by_label:
            keys["pieces"] = by_label
        return keys


def refuse(subject: str, **flags: object) -> None:
    """Raise if any of the flags was given."""
    for flag, value in flags.items():
        if is_given(value):
            raise InputError(f"--{flag.replace('_', '-')} does not apply to {subject}")


def is_given(value: object) -> bool:
    """Whether Click's value for a flag shows that it was on the command line."""
    return value is not None and value is not False and value != ()
