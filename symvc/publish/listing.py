"""The listing of an algorithm, made by latexify-py from the Python that runs."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping

from symvc.errors import SymvcError
from symvc.report.blocks import Listing

_WORDING = {
    "For": "**for** {} **do**",
    "While": "**while** {} **do**",
    "If": "**if** {} **then**",
    "Else": "**else**",
    "State": "{}",
}


def listing(function: Callable[..., object], names: Mapping[str, str]) -> Listing:
    try:
        code = textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError) as error:
        raise SymvcError(f"cannot list {function!r}: its source is not available") from error
    try:
        from latexify import codegen, exceptions, transformers
    except ImportError:
        print("symvc: latexify-py needs Python 3.13 or older, so the algorithm is listed as Python", file=sys.stderr)
        lines = [line for line in code.replace("`", "'").splitlines() if line.strip()]
        return Listing(tuple(((len(line) - len(line.lstrip())) // 4, f"`{line.strip()}`") for line in lines))
    try:
        tree = ast.parse(code)
        for change in (
            transformers.DocstringRemover(),
            transformers.AugAssignReplacer(),
            transformers.PrefixTrimmer({"math", "itertools"}),
            transformers.IdentifierReplacer(dict(names)),
        ):
            tree = change.visit(tree)
        algorithmic = codegen.AlgorithmicCodegen(use_math_symbols=True).visit(tree)
    except (exceptions.LatexifyError, ValueError) as error:
        raise SymvcError(f"latexify-py cannot list {function.__name__}: {error}") from error
    return Listing(tuple(_lines(algorithmic)))


def _lines(algorithmic: str) -> Iterator[tuple[int, str]]:
    """The lines of an `algorithmic` environment as indented prose, which needs no package."""
    for line in algorithmic.splitlines()[1:-1]:
        depth = (len(line) - len(line.lstrip())) // 4 - 1
        line = line.replace(r"\mathclose{}", "").replace(r"\mathopen{}", "").strip()
        if not re.search(r"\\(frac|binom|sum|prod)", line):
            line = re.sub(r"\\left(?=\()|\\right(?=\))", "", line)
        if head := re.fullmatch(r"\\Function\{(.*?)\}\{\$(.*)\$\}", line):
            name = head[1] if len(head[1]) == 1 else rf"\mathrm{{{head[1]}}}"
            yield depth, f"**function** ${name}({head[2]})$"
        elif not line.startswith(r"\End") and (parts := re.fullmatch(r"\\(\w+)(?:\{(.*)\}| (.*))?", line)):
            yield depth, _WORDING[parts[1]].format((parts[2] or parts[3] or "").replace(r"\Return", "**return**"))
