"""Whole commands, as multiples of the time of `python -c "import sympy"`: python benchmarks/commands.py"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
RUNS = 5
SYMVC = [sys.executable, "-m", "symvc"]


def commands(scratch: Path) -> dict[str, list[str]]:
    claims = scratch / "claims.jsonl"
    claims.write_text("".join(json.dumps({"claim": f"x^2 + {n * n} >= {2 * n}x"}) + "\n" for n in range(1000)))
    subprocess.run([*SYMVC, "init", str(scratch)], check=True, capture_output=True)
    whole = [r"N \in \mathbb{Z}, N \ge 1"]
    return {
        "import sympy": [sys.executable, "-c", "import sympy"],
        "--help": [*SYMVC, "--help"],
        "prove": [*SYMVC, "prove", "ln(x) <= x - 1", "--given", "x > 0"],
        "prove, citing the library": [*SYMVC, "prove", r"B(N,3) \le \frac{N^2+N+2}{2}", "--given", *whole],
        "prove --batch, 1,000 claims": [*SYMVC, "prove", "--batch", str(claims)],
        "solve": [*SYMVC, "solve", "--dvc", "3", "--epsilon", "0.1", "--delta", "0.1"],
        "show sauer": [*SYMVC, "show", "sauer"],
        "export sauer": [*SYMVC, "export", "sauer"],
        "build, one derivation": [*SYMVC, "build", str(scratch / "derivations"), "-o", str(scratch / "small")],
        "build, the course (`make`)": [*SYMVC, "build", str(ROOT / "derivations"), "-o", str(scratch / "course")],
    }


def seconds(command: list[str]) -> float:
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    return time.perf_counter() - began if done.returncode == 0 else float("nan")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        chosen = commands(Path(scratch))
        # Interleaved, so that a change in the machine's load falls on all alike.
        rounds = [{name: seconds(command) for name, command in chosen.items()} for _ in range(RUNS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in chosen}
    for name, median in medians.items():
        print(f"{name:<30}{median:7.2f} s{median / medians['import sympy']:7.2f} x")


if __name__ == "__main__":
    main()
