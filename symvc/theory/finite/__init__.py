"""Exact calculators for finite examples: version spaces, targets and decisions."""
