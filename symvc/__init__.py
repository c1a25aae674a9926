"""A derivation assistant for statistical learning theory."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that the command line pays only for what it runs.
_HOMES = {
    "prove": "symvc.workers.proving",
    "Notes": "symvc.publish.notes",
    "export": "symvc.publish.exporting",
    "SymvcError": "symvc.errors",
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
