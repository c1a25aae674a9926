"""Solving a bound for the quantity that is missing, and presenting the answer."""
