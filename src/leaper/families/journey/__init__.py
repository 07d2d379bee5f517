"""Journeys: their formulas, heuristics and plan of searches."""
