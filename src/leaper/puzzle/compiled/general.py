from leaper.puzzle.compiled.domain import is_peaceful  # noqa: F401
