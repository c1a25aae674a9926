"""With `pytest --symvc`, or `symvc = true` among pytest's settings, each derivation and each lemma is a test."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    purpose = "collect each derivation in symvc's derivations folder as a test"
    parser.addoption("--symvc", action="store_true", help=purpose)
    parser.addini("symvc", purpose, type="bool", default=False)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("symvc") or config.getini("symvc"):
        config.pluginmanager.register(_Collection(), "symvc-derivations")


class _Collection:
    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Any:
        from symvc.publish.chapters import is_derivation_file
        from symvc.settings import load_settings

        others = yield
        if not is_derivation_file(file_path) or file_path.name.startswith("test_"):
            return others
        folder = load_settings(file_path.parent).derivations
        inside = file_path.parent.name == folder.name
        # pytest would also import a file that is named on its command line, and so run it twice.
        return [DerivationFile.from_parent(parent, path=file_path)] if inside else others


class DerivationFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from symvc.errors import SymvcError
        from symvc.publish.chapters import read_chapters
        from symvc.report.text import TextWriter

        (chapter,) = read_chapters([self.path], jobs=1)
        if isinstance(chapter, SymvcError):
            raise self.CollectError(str(chapter))
        faults: dict[str, list[str]] = {}
        for finding in chapter.findings:
            own = faults.setdefault(finding.owner or f"line-{finding.line}", [])
            own += [] if finding.passed else [finding.describe(TextWriter())]
        for name, own in faults.items():
            yield DerivationItem.from_parent(self, name=name, faults=own)


class DerivationItem(pytest.Item):
    def __init__(self, *, faults: list[str], **node: Any) -> None:
        super().__init__(**node)
        self._faults = faults

    def runtest(self) -> None:
        if self._faults:
            pytest.fail("\n".join(self._faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
