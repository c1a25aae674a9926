"""Checked results to LaTeX, Markdown, HTML and PDF."""
