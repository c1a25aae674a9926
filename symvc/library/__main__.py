"""Prove the named lemmas or modules again, or those that have no stored proof, and store the proofs."""

import sys
import time

from symvc.library.registry import scripts
from symvc.library.storing import store
from symvc.prover.lemmas import FOLDER, without


def main(wanted: list[str]) -> None:
    entries = scripts()
    for position, (module, name, script) in enumerate(entries):
        if {module, name, "--all"} & set(wanted) or not (wanted or (FOLDER / f"{name}.json").exists()):
            print(name, end=" ", flush=True)
            began = time.perf_counter()
            with without({later for _, later, _ in entries[position:]}):
                store(name, script())
            print(f"{time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
