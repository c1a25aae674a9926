"""Solve a generalisation bound for whichever of N, epsilon, delta and the VC dimension is left out.

N is the least integer from which the bound holds, dvc the greatest for which it does, and epsilon and delta are
rounded up. Every digit is certified. A symbol in place of a number gives the closed form.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress

from symvc.cli import FINE
from symvc.cli.calculators import add_bound_options, quantities
from symvc.cli.terminal import print_json
from symvc.errors import SymvcError
from symvc.theory.solver.solution import Solution
from symvc.theory.solver.solve import DIGITS, solve
from symvc.theory.sweeps.text import plain_text


def configure(parser: argparse.ArgumentParser) -> None:
    add_bound_options(parser, DIGITS)
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help="print the answer as JSON")
    forms.add_argument("--latex", action="store_true", help="print the worked solution in LaTeX")


def run(args: argparse.Namespace) -> int:
    given = quantities(args)
    solution = solve(**given)
    if args.json:
        print_json(solution.to_json())
    elif args.latex:
        print(solution.latex(), end="")
    else:
        print(_headline(solution) + ("  (vacuous)" if solution.vacuous else ""))
        facts = dict(_facts(solution))
        if (solution.bound, solution.growth) == ("vc", "sauer"):
            with suppress(SymvcError):
                given["growth"] = "power" if _has_power(solution) else "power-plus-one"
                textbook = solve(**given)
                facts["textbook"] = f"{_headline(textbook)} with growth {dict(_facts(textbook))['growth']}"
        print("\n".join(f"  {name + ':':<13}{fact}" for name, fact in facts.items() if fact))
    return FINE


def _has_power(solution: Solution) -> bool:
    dvc = solution.value if solution.unknown == "dvc" else solution.question.numbers.get("dvc", 2)
    return bool(solution.question.symbols or dvc >= 2)


def _headline(solution: Solution) -> str:
    return f"{solution.unknown} = {solution.to_json()['value']}"


def _facts(solution: Solution) -> Iterator[tuple[str, str]]:
    chosen, facts = solution.question.equation.model, solution.to_json()
    if solution.unknown in ("N", "dvc") and not solution.question.symbols:
        yield "root", facts["root"]
    yield "closed form", facts["closed_form"]
    yield "bound", f"{solution.bound}, {chosen.bound.latex}"
    if chosen.growth:
        yield "growth", f"{solution.growth}, m_H(N) <= {plain_text(f'${chosen.growth.latex}$')}"
    if solution.vacuous:
        yield "vacuous", "a probability, or an error between 0 and 1, never exceeds 1 anyway"
    elif chosen.bound.promise:
        yield "meaning", f"with probability at least 1 - delta, {plain_text(chosen.bound.promise)}"
    yield "certified", facts["certified"]
    yield "standing", f"\n{'':15}".join(f"{part.replace('_', ' ')} {how}" for part, how in facts["standing"].items())
