"""Faster ways to search narrow kinds of puzzle, and the one place where they are chosen."""
