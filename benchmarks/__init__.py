"""Leaper's speed targets, each measured side by side with what it is held against."""
