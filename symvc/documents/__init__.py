"""Checking the formulas of documents that were never prepared for it."""
