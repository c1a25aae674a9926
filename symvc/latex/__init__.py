"""Formula text to formula, and back."""
