"""Files to passages: prose, formulas, headings and comments, each with its place."""
