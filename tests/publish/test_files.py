import errno
import json
from pathlib import Path

import pytest

from symvc import SymvcError
from symvc.publish.files import left_over, sealed, write_all, written_by


def write(folder, text, **options):
    names = ("a.tex", "a.md", "report.json", "figures/a.pdf")
    write_all(folder, {name: sealed(name, f'{{"text": "{text}"}}\n', "build") for name in names}, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_its_own_files_are_replaced_even_after_git_changed_their_line_ends(tmp_path):
    write(tmp_path, "old")
    (tmp_path / "a.md").write_bytes((tmp_path / "a.md").read_bytes().replace(b"\n", b"\r\n"))
    write(tmp_path, "new")
    assert json.loads((tmp_path / "report.json").read_text())["text"] == "new"
    assert all(b"new" in data for data in contents(tmp_path).values())


@pytest.mark.parametrize("change", [lambda _: "my own paper", lambda text: text + "my remark", lambda _: ""])
def test_a_foreign_or_edited_file_stops_everything(tmp_path, change):
    write(tmp_path, "old")
    (tmp_path / "a.md").write_text(change((tmp_path / "a.md").read_text()))
    before = contents(tmp_path)
    with pytest.raises(SymvcError, match="did not write .*a.md"):
        write(tmp_path, "new")
    assert contents(tmp_path) == before
    write(tmp_path, "new", force=True)
    assert written_by(tmp_path / "a.md") == "build"


def test_only_its_own_old_files_are_left_over_and_a_copy_is_not_its_own(tmp_path):
    write(tmp_path, "old")
    (tmp_path / "copy.tex").write_bytes((tmp_path / "a.tex").read_bytes())
    (tmp_path / "exported.tex").write_bytes(sealed("exported.tex", "x", "export"))
    assert left_over(tmp_path, ["a.md", "report.json"]) == [tmp_path / "a.tex", tmp_path / "figures/a.pdf"]


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    write(tmp_path, "old")
    before, write_bytes = contents(tmp_path), Path.write_bytes

    def fills_up(path, data):
        if b"written_by" in data:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fills_up)
    with pytest.raises(SymvcError, match="No space left"):
        write(tmp_path, "new")
    assert contents(tmp_path) == before
