"""What a verdict can assume about a user's own code."""

from collections.abc import Collection
from enum import StrEnum


class Claim(StrEnum):
    """Something that a user says about their code, and that Leaper cannot always prove.

    A result never assumes `compiled`, since compiled functions are meant to equal the plain ones.
    It is here because a difference between them is withdrawn as the other claims are.
    """

    HEURISTIC = "heuristic"
    BACKWARD_MOVES = "backward-moves"
    CHECKPOINT = "checkpoint"
    COMPILED = "compiled"


_CONDITIONS = {
    Claim.HEURISTIC: "your heuristic never overestimates",
    Claim.BACKWARD_MOVES: "your backward moves are right",
    Claim.CHECKPOINT: "your code does what it did when the checkpoint was saved",
}


def listed_claims(claims: Collection[str]) -> tuple[str, ...]:
    """The claims as a result lists them: as plain strings, in a fixed order."""
    return tuple(claim.value for claim in _CONDITIONS if claim in claims)


def proviso(assumes: Collection[str]) -> str:
    """The end of a sentence that says what its verdict assumes, if it assumes anything.

    >>> proviso(["heuristic"])
    ', assuming that your heuristic never overestimates'
    """
    conditions = [condition for claim, condition in _CONDITIONS.items() if claim in assumes]
    return f", assuming that {' and that '.join(conditions)}" if conditions else ""
