"""Rankings, complete tables, pattern databases, distance fields and the cache on disk."""


class Damaged(Exception):
    """A stored table is cut, altered or outdated. It is rebuilt, never trusted."""
