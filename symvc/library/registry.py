"""The list of proof scripts."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from symvc.library import MODULES

Script = TypeVar("Script", bound=Callable[[], Any])
_SCRIPTS: dict[str, dict[str, Callable[[], Any]]] = {}


def proves(name: str) -> Callable[[Script], Script]:
    """Register a function that returns the lemma `name`: a Theorem, or a named result for `symvc show`."""

    def register(script: Script) -> Script:
        _SCRIPTS.setdefault(script.__module__.removeprefix("symvc.library."), {})[name] = script
        return script

    return register


def scripts() -> list[tuple[str, str, Callable[[], Any]]]:
    """Module, name and script of each lemma, in the order in which they may use one another."""
    for module in MODULES:
        import_module(f"symvc.library.{module}")
    return [(module, name, script) for module in MODULES for name, script in _SCRIPTS.get(module, {}).items()]
