"""Rules that bring terms to a normal form. Each returns one equation, or None; the driver repeats them."""
