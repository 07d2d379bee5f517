"""Boards, pieces, the three kinds of problem, results and limits."""
