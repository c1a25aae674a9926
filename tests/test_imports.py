"""Imports run one way, those inside functions included."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "symvc"
# A part may import the parts on earlier lines.
LAYERS = [
    "errors",
    "limits settings",
    "terms",
    "latex",
    "kernel",
    "prover",
    "report",
    "derive",
    "workers",
    "library",
    "theory",
    "publish",
    "documents",
    "cli pytest_plugin",
    "__main__",
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts.split()}
PARTS = sorted(
    {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} - {"__init__"}
)


def imported_parts(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would hide from this check"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (name.split(".")[1] for name in names if name.startswith("symvc.") and name != "symvc.__version__")


def may_import(part, other):
    if part == "report":
        return other in ("errors", "limits", "report")
    return other == part or HEIGHT.get(other, len(LAYERS)) < HEIGHT[part]


@pytest.mark.parametrize("part", PARTS)
def test_a_part_imports_only_those_below_it(part):
    assert part in HEIGHT, "give the new part its place in LAYERS"
    files = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    found = {(file.name, other) for file in files for other in imported_parts(file.read_bytes())}
    assert [(file, other) for file, other in sorted(found) if not may_import(part, other)] == []


def test_the_check_sees_an_upward_import_inside_a_function():
    (other,) = imported_parts("def f():\n    from symvc import prover")
    assert may_import("derive", other) and not may_import("kernel", other)
