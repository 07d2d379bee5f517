"""Turn one word into another, a letter at a time, through real words.

Run this file, or `leaper solve examples/word_ladder.py:problem`.
"""

from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from leaper import Problem, count_solutions, solve

WORDS = frozenset(Path(__file__).with_name("words.txt").read_text().split())


def neighbors(word: str) -> Iterator[str]:
    """The words that differ from `word` in one letter."""
    for i in range(len(word)):
        for letter in ascii_lowercase:
            other = word[:i] + letter + word[i + 1 :]
            if other != word and other in WORDS:
                yield other


# Every change can be undone, so the search may also run backwards from the goal.
problem = Problem("cold", goal="warm", neighbors=neighbors, reversible=True)

if __name__ == "__main__":
    print(" -> ".join(solve(problem).path))
    print(count_solutions(problem), "ladders are that short")
