"""A journey's states and moves."""
