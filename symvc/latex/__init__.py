"""Formula text to formula, and back."""

import sys
from types import ModuleType


def latex(source: object) -> str:
    """The LaTeX of a formula, given as text, a number, a Formula or a SymPy object."""
    from symvc.latex import printer, reader

    return printer.latex(reader.as_formula(source))


class _CallablePackage(ModuleType):
    """Importing this package binds it to `symvc.latex`, which is also the public name of the function above."""

    def __call__(self, source: object) -> str:
        return latex(source)


sys.modules[__name__].__class__ = _CallablePackage
