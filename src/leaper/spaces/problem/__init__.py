"""The states and moves of a user's own problem."""
