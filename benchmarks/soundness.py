"""Check verdicts on random claims against mpmath: python benchmarks/soundness.py [COUNT=100000] [SEED=1]."""

import sys
from collections import Counter
from functools import partial
from pathlib import Path

from symvc.derive.claims import decide

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from random_claims import run

count, seed = (int(text) for text in (*sys.argv[1:], *("100000", "1")[len(sys.argv) - 1 :]))
tally = Counter()
for claim, outcome, fault in run(seed, count, partial(decide, timeout=0.1, suggest=False)):
    crashed = outcome.reason.startswith("the search stopped on")
    tally.update([str(outcome.verdict)] + ["WRONG"] * bool(fault) + ["exceptions"] * crashed)
    if fault or crashed:
        print(outcome.verdict, fault or outcome.reason, claim.text, claim.given, sep="\n  ", flush=True)
print(dict(tally))
sys.exit(tally["WRONG"] > 0)
