"""The forms that a compiled puzzle heuristic takes."""
