"""Faster ways to search narrow kinds of journey, and the one place where they are chosen."""
