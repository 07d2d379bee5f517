"""Questions about a whole problem: its census, its optimal solutions, and how to search it."""
