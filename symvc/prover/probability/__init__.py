"""Means, events and suprema."""
