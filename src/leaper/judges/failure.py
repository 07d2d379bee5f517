"""An input on which a user's program fails."""

from dataclasses import dataclass
from itertools import count, zip_longest

from leaper.judges.running import ProgramRun

WRONG = "Wrong answer"


@dataclass(frozen=True)
class Failure:
    """An input, its answer, what the program did, and the index of its first wrong token."""

    input: bytes
    expected: bytes
    run: ProgramRun
    token: int | None

    @property
    def verdict(self) -> str:
        """The failure's name on an online judge, such as "Wrong answer"."""
        return self.run.fault or WRONG


def first_difference(expected: bytes, found: bytes) -> int | None:
    """The index of the first token that differs, if one does."""
    wanted = expected.split()
    given = found.split(None, len(wanted))  # Whatever follows the last token stays in one piece.
    if given == wanted:
        return None
    return next(i for i, (a, b) in enumerate(zip_longest(wanted, given)) if a != b)


def save(stem: str, input: bytes) -> str:
    """Write the input to a new file in the current folder, and return the file's name."""
    numbers = count(1)
    while True:
        name = f"{stem}-failure-{next(numbers)}.in"
        try:
            with open(name, "xb") as file:
                file.write(input)
        except FileExistsError:
            continue
        return name
