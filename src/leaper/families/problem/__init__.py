"""A user's own problems: their checks and plan of searches."""
