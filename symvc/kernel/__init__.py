"""The only code that can make a Theorem. `docs/trust.md` says what each part is trusted for."""
