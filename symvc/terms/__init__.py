"""Formulas as written, the terms of the logic, and the meaning that leads from one to the other."""
