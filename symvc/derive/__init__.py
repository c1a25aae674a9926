"""From an author's claims, derivations and lemmas to checked results."""
