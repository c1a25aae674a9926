"""Calculators for learning theory: bounds, growth functions, hypothesis classes and finite examples."""
