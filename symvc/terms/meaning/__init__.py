"""What written formulas mean, as terms of the logic. This is trusted, like the kernel."""
