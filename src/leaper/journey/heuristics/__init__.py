"""The built-in heuristics for journeys. Each file defines `prepare(states, budget)`."""
