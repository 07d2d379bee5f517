"""An input on which a user's program fails."""

from dataclasses import dataclass
from itertools import count, zip_longest

from leaper.judges.running import ProgramRun

WRONG = "Wrong answer"


@dataclass(frozen=True)
class Failure:
    """An input, its right answer, and what the program did."""

    input: bytes
    expected: bytes
    run: ProgramRun

    @property
    def token(self) -> int | None:
        """The index of the first token of the output that is wrong, if one is."""
        wanted = self.expected.split()
        pairs = zip_longest(wanted, self.run.output.split(None, len(wanted)))
        return next((index for index, (a, b) in enumerate(pairs) if a != b), None)

    @property
    def verdict(self) -> str:
        """The failure's name on an online judge, such as "Wrong answer"."""
        return self.run.fault or WRONG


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
