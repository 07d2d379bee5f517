"""Iterative-deepening A*, compiled."""
