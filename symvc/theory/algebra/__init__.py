"""Rearranging a formula: tidy arithmetic, and closed forms for an unknown."""
