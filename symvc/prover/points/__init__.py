"""Points that satisfy the givens: they steer the search for proofs, and some are counterexamples."""
