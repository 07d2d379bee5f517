"""The four algorithms in plain Python, on any hashable state.

Each takes a `Space` and a `Meter`, and returns a cheapest path, or `None` if there is none.
The meter counts the work and raises when a limit is reached.
"""
