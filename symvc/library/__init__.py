"""The scripts that prove the library. `python -m symvc.library` runs them and stores the proofs in symvc/proofs."""

# Each module may use the lemmas of those before it.
MODULES = [
    "elementary",
    "powers",
    "monotonicity",
    "counting",
    "sums",
    "limits",
    "sets",
    "shattering",
    "rows",
    "products",
    "binomials",
    "sauer",
    "growth",
]
