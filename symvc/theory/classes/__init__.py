"""Hypothesis classes: growth functions, dichotomies of given points, and classes given as tables."""
