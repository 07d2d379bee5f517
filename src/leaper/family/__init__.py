"""The interface that journeys, puzzles and users' problems implement, and the checks they share."""
