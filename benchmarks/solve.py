"""Time `symvc.solve` beside `mpmath.findroot` on the same equations, and time its largest jobs.

Run `python benchmarks/solve.py`. Every input differs, and findroot starts from a textbook estimate. Both work to
50 digits, and their roots are compared. symvc's time includes reading its input and certifying the answer.
"""

import random
import resource
import subprocess
import sys
from collections.abc import Callable
from time import perf_counter, process_time

import mpmath
from mpmath import e, findroot, log, mpf, sqrt

import symvc

DIGITS = 50
INPUTS = 60
ROUNDS = 5


def sauer(n, d):
    total = term = mpf(1)
    for i in range(d):
        term = term * (n - i) / (i + 1)
        total += term
    return total


def binomial_cdf(n, k, p):
    total = term = (1 - p) ** n
    for i in range(k):
        term = term * (n - i) / (i + 1) * p / (1 - p)
        total += term
    return total


GROWTHS = {
    "power": lambda n, d: n**d,
    "sauer": sauer,
    "power-plus-one": lambda n, d: n**d + 1,
    "exp": lambda n, d: (e * n / d) ** d,
}
# Each is 0 at the root, in the form that suits findroot best: near to a straight line in N.
EQUATIONS = {
    "vc": lambda m, n, eps, delta, d: 8 * log(4 * m(2 * n, d) / delta) - eps**2 * n,
    "rademacher": lambda m, n, eps, delta, d: (
        (sqrt(2 * log(2 * n * m(n, d))) + sqrt(2 * log(1 / delta)) + 1 / sqrt(n)) ** 2 - eps**2 * n
    ),
    "parrondo": lambda m, n, eps, delta, d: 2 * eps + log(6 * m(2 * n, d) / delta) - eps**2 * n,
    "devroye": lambda m, n, eps, delta, d: 4 * eps * (1 + eps) + log(4 * m(n * n, d) / delta) - 2 * eps**2 * n,
    "hoeffding": lambda _, n, eps, delta, size: log(2 * size / delta) - 2 * eps**2 * n,
    "realizable": lambda _, n, eps, delta, size: log(size / delta) - eps * n,
    "binomial": lambda _, n, eps, delta, errors: log(binomial_cdf(n, errors, eps) / delta),
}
SIZES = {"hoeffding": "hypotheses", "realizable": "hypotheses", "binomial": "errors"}
LARGE_JOBS = {
    "10,000 digits, power": "symvc.solve(growth='power', dvc=3, epsilon=0.1, delta=0.1, digits=10_000)",
    "10,000 digits, sauer": "symvc.solve(dvc=50, epsilon=0.1, delta=0.1, digits=10_000)",
    "sauer, dvc = 10^5": "symvc.solve(dvc=10**5, epsilon=0.1, delta=0.1, digits=50)",
    "sauer, dvc = 10^5, 10,000 digits": "symvc.solve(dvc=10**5, epsilon=0.1, delta=0.1, digits=10_000)",
    "sweep of 10,000 points": "symvc.sweep(dvc=10, delta=0.05, epsilon='0.001..0.5', points=10_000).table()",
}


def timed(job: Callable[[], object]) -> tuple[float, object]:
    start = process_time()
    result = job()
    return process_time() - start, result


def compare(bound: str, growth: str, unknown: str, rng: random.Random) -> tuple[float, float]:
    """The least time per input, over several rounds, of symvc and of findroot."""
    equation, m, size_name = EQUATIONS[bound], GROWTHS[growth], SIZES.get(bound, "dvc")

    def ours(size, n, eps, delta):
        known = {"epsilon": eps} if unknown == "N" else {"n": n}
        return symvc.solve(bound, growth, delta=delta, digits=DIGITS, **known, **{size_name: size}).root

    def theirs(size, n, eps, delta):
        eps, delta = mpf(eps), mpf(delta)
        if unknown == "N":
            start = 2 * size / eps if bound == "binomial" else 100 * size / eps**2
            return findroot(lambda x: equation(m, x, eps, delta, size), start)
        start = mpf(2 * size + 3) / n if bound == "binomial" else sqrt(mpf(10 * size) / n)
        return findroot(lambda x: equation(m, mpf(n), x, delta, size), (start, start * 1.1))

    best = [float("inf")] * 2
    for _ in range(ROUNDS):
        inputs = [
            (
                rng.randint(2, 30),
                rng.randint(10**4, 10**6),
                f"{rng.uniform(0.01, 0.2):.6f}",
                f"{rng.uniform(0.001, 0.1):.6f}",
            )
            for _ in range(INPUTS)
        ]
        runs = [timed(lambda run=run, inputs=inputs: [run(*each) for each in inputs]) for run in (ours, theirs)]
        for certified, found in zip(runs[0][1], runs[1][1], strict=True):
            if abs(mpf(str(certified)) / found - 1) > 1e-45:
                raise SystemExit(f"{bound}, {growth}: the roots differ, {certified} and {found}")
        best = [min(old, seconds / INPUTS) for old, (seconds, _) in zip(best, runs, strict=True)]
    return best[0], best[1]


def wall_time(*arguments: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def main() -> None:
    mpmath.mp.dps = DIGITS
    rng = random.Random(0)
    print(f"{'bound':<12}{'growth':<16}{'unknown':<9}{'symvc us':>9}{'findroot us':>13}{'times as fast':>15}")
    for unknown in ("N", "epsilon"):
        for bound in EQUATIONS:
            for growth in ["sauer"] if bound in SIZES else GROWTHS:
                ours, theirs = compare(bound, growth, unknown, rng)
                name = "" if bound in SIZES else growth
                print(f"{bound:<12}{name:<16}{unknown:<9}{ours * 1e6:>9.0f}{theirs * 1e6:>13.0f}{theirs / ours:>15.1f}")
    command = ("-m", "symvc", "solve", "--dvc", "3", "--epsilon", "0.1", "--delta", "0.1")
    ours, sympy = (min(wall_time(*words) for _ in range(ROUNDS)) for words in (command, ("-c", "import sympy")))
    print(f"\n{'symvc solve':<36}{ours:>6.2f} s{ours / sympy:>7.2f} times `import sympy`")
    for name, job in LARGE_JOBS.items():
        seconds = wall_time("-c", f"import symvc; {job}")
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"{name:<36}{seconds:>6.2f} s{seconds / sympy:>7.2f} times `import sympy`, at most {peak:.0f} MB")


if __name__ == "__main__":
    main()
