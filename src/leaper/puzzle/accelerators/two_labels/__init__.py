"""Boards that two labels fill but for one square: a state is a word, and a vector holds many."""
