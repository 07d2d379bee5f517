"""Journeys of one piece: states, formulas, heuristics, distance fields and the plan."""
