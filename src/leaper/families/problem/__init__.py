"""A user's own problems: their plan of searches, and the tests of what the user claims."""
