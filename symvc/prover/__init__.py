"""Search for proofs and counterexamples. Nothing here is trusted: whatever it finds, the kernel checks."""
