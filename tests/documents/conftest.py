import pytest

import symvc


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMVC_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def written(text, name="notes.md"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return written


@pytest.fixture
def checked(write):
    """The steps of a document with this text."""
    return lambda text, name="notes.md": symvc.check(write(text, name)).steps


@pytest.fixture
def verdicts(checked):
    return lambda text, name="notes.md": " ".join(step.verdict for step in checked(text, name))
