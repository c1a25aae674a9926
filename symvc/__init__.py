"""A derivation assistant for statistical learning theory."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that the command line pays only for what it runs.
_HOMES = {
    "prove": "symvc.workers.proving",
    "Table": "symvc.report.table",
    "Figure": "symvc.report.figure",
    "Derivation": "symvc.derive.derivation",
    "lemma": "symvc.derive.results",
    "assume": "symvc.derive.results",
    "slip": "symvc.derive.results",
    "cite": "symvc.derive.library",
    "induction": "symvc.derive.methods",
    "cases": "symvc.derive.methods",
    "sauer_polynomial": "symvc.derive.polynomials",
    "check": "symvc.documents.checking",
    "Notes": "symvc.publish.notes",
    "export": "symvc.publish.exporting",
    "solve": "symvc.theory.solver.solve",
    "Solution": "symvc.theory.solver.solution",
    "BOUNDS": "symvc.theory.bounds.catalogue",
    "GROWTHS": "symvc.theory.bounds.catalogue",
    "sweep": "symvc.theory.sweeps.sweep",
    "growth_sweep": "symvc.theory.sweeps.sweep",
    "tail_sweep": "symvc.theory.sweeps.sweep",
    "hypothesis_class": "symvc.theory.classes.catalogue",
    "class_table": "symvc.theory.classes.catalogue",
    "dichotomies": "symvc.theory.classes.dichotomies",
    "finite_class": "symvc.theory.classes.finite",
    "version_space": "symvc.theory.finite.version_space",
    "fitting_targets": "symvc.theory.finite.targets",
    "mini_target": "symvc.theory.finite.decisions",
    "decision_threshold": "symvc.theory.finite.decisions",
    "binomial_tail": "symvc.theory.finite.tails",
    "SymvcError": "symvc.errors",
    "B": "symvc.terms.sympy_objects",
    "m_H": "symvc.terms.sympy_objects",
    "sauer_sum": "symvc.terms.sympy_objects",
    "from_sympy": "symvc.terms.sympy_import",
    "to_sympy": "symvc.terms.sympy_export",
    "read": "symvc.latex.reader",
    "latex": "symvc.latex",
    "Outcome": "symvc.report.outcome",
    "Verdict": "symvc.report.outcome",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'symvc' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
