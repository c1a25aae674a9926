"""Certified numbers from formulas: balls, exact fractions, slopes and searches."""
