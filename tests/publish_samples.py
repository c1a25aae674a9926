"""Records written out by hand, so that typesetting is tested apart from the prover."""

import json
import os
import re
import shutil
import subprocess

import pytest

from symvc import Notes, Outcome, Verdict
from symvc.publish.pdf import compile_pdf
from symvc.report.records import Chain, Part, Result, Step


def needs(*programs):
    """Skip without these programs, except in CI, which installs them."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(
        bool(missing) and not os.environ.get("SYMVC_ALL_TESTS"), reason=f"needs {', '.join(missing)}"
    )


def measured_in_chromium(page, folder):
    """What the page's own script prints after RESULT."""
    (path := folder / "measured.html").write_text(page, encoding="utf-8")
    quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
    command = ["chromium", "--headless", *quiet.split(), "--disable-sync", f"--user-data-dir={folder / 'profile'}"]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += ["--window-size=1200,900", "--dump-dom", path.as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    return json.loads(re.search(r"RESULT(\{.*?\})", shown)[1])


PROVED = Outcome(Verdict.PROVED)
AWKWARD = r"50% & a_b < c > d \alpha #1 ~ ^ {x} | [y] costs $5 and $6 <script>"
SUM = r"\sum_{i=0}^{k-1} \binom{N}{i}"
POLYNOMIAL = " + ".join(rf"\frac{{{n}}}{{{n + 1}}} N^{{{n}}} \epsilon" for n in range(2, 18))
PASCAL = Chain(
    "B(N+1, k)",
    (
        Step("<=", "B(N, k) + B(N, k-1)", "the splitting lemma", PROVED),
        Step(
            "<=",
            SUM + r" + \sum_{i=0}^{k-2} \binom{N}{i}",
            "the induction hypothesis, used for $k$ and for $k-1$",
            PROVED,
        ),
        Step("=", r"1 + \sum_{i=1}^{k-1} \left[\binom{N}{i} + \binom{N}{i-1}\right]", "merge", PROVED),
        Step("=", r"\sum_{i=0}^{k-1} \binom{N+1}{i}", "Pascal's rule", PROVED),
    ),
    (r"N, k \in \mathbb{Z}", r"k \ge 2"),
)
LONG = Chain(
    r"\mathbb{P}\left[\sup_{h \in \mathcal{H}} \left|E_{\mathrm{in}}(h) - E_{\mathrm{out}}(h)\right| > \epsilon\right]",
    (
        Step(
            "<=",
            POLYNOMIAL,
            "a reason that goes on for much longer than any column could ever hold, and then on",
            PROVED,
        ),
        Step("=", rf"2 \exp\left(-{POLYNOMIAL}\right)", "", PROVED),
        Step("=", rf"\sqrt{{\frac{{{POLYNOMIAL}}}{{N + 1}}}}", "by $N \\ge 1$", PROVED),
        Step("<", r"4 m_{\mathcal{H}}(2N) e^{-\epsilon^{2} N/8} d_{\mathrm{vc}}", "50% & more", PROVED),
    ),
)
SAUER = Result(
    "sauer",
    "Sauer's lemma",
    Outcome(Verdict.PROVED, rf"B(N, k) \le {SUM}", (r"N, k \in \mathbb{N}",)),
    ("By induction on $N$.", Part("Base case", ("Both sides are $1$.",)), Part("Step", (PASCAL,))),
)
FALSE = Outcome(
    Verdict.REFUTED, "B(N, N) = 2^{N-1}", (r"N \ge 1",), counterexample={"N": "2"}, point=("N = 2",), sides=("3", "2")
)


def count_up(N, k):
    """Not part of the listing."""
    total = 0
    for i in range(k):
        if i > N:
            return total
        total += i
    return total


def sampler():
    notes = Notes(AWKWARD)
    notes.text(AWKWARD + " but $x_1 < 5%$ is maths, ε ≤ δ, **stress on $N$**, `a_b --c`; see [[sauer]], [[long:2]].")
    notes.section(AWKWARD).definition(AWKWARD, r"It is $$m_{\mathcal{H}}(N) = \max_{x} |\mathcal{H}(x)|$$ for all $N$.")
    notes.items("[first]", "* second").theorem(SAUER).add(LONG, label="long")
    notes.add(Result("slip", "An easy slip", FALSE, slip=True)).formula(f"x = {POLYNOMIAL}", label="wide")
    notes.table(AWKWARD, ["$N$", *range(1, 25)], [[n, *(n**k % 1000 for k in range(24))] for n in range(3)])
    notes.table("Words", ["name", "$|x|$"], [["[one] of them", "several words, " * 12], ["*two", "a | b"]])
    return notes.algorithm(count_up, "Counting up", names={"total": "t"})


def compiled(fragments, preamble=r"\documentclass{article}", body=r"\input{a}", files=()):
    paper = rf"{preamble}\usepackage{{amsmath,amssymb,amsthm}}\begin{{document}}{body}\end{{document}}"
    sources = {"paper.tex": paper, **fragments}
    return compile_pdf({name: text.encode() for name, text in sources.items()} | dict(files), "paper.tex")
