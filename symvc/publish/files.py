"""Writing output so that nothing is lost.

Each file carries a seal: a hash of its own name and contents. Only a file whose seal is intact is ever replaced or
removed, which needs no manifest, and so holds in a fresh clone and after a crash.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from symvc.errors import SymvcError

_SEAL = re.compile(rb"symvc (build|export), seal ([0-9a-f]{16})")
_COMMENTS = {".tex": "% {}\n", ".pdf": "% {}\n"} | dict.fromkeys((".md", ".html", ".svg"), "<!-- {} -->\n")


def sealed(name: str, contents: str | bytes, command: str) -> bytes:
    data = contents.encode() if isinstance(contents, str) else contents
    path = Path(name)
    blank = f"symvc {command}, seal {'0' * 16}"
    if path.suffix == ".json":
        data = data.replace(b"{", f'{{\n  "written_by": "{blank}",'.encode(), 1)
    else:
        comment = _COMMENTS[path.suffix].format(f"Do not edit: written by {blank}").encode()
        data = comment + data if path.suffix == ".tex" else data + comment
    return data.replace(blank.encode(), f"symvc {command}, seal {_digest(path.name, data)}".encode(), 1)


def unsealed(data: bytes) -> bytes:
    """`data` without its hash, and with the line ends that it had before git or an editor changed them."""
    return _SEAL.sub(rb"\1", data).replace(b"\r\n", b"\n")


def _digest(name: str, data: bytes) -> str:
    return hashlib.sha256(os.fsencode(name) + b"\0" + unsealed(data)).hexdigest()[:16]


def written_by(path: Path) -> str | None:
    """The command that wrote `path`, if it is still as that command left it."""
    if path.is_symlink() or not path.is_file():
        return None
    data = path.read_bytes()
    seal = _SEAL.search(data)
    return seal[1].decode() if seal and seal[2].decode() == _digest(path.name, data) else None


def write_all(folder: Path, files: Mapping[str, bytes], *, force: bool = False) -> None:
    """Write every file, or none. `files` are sealed, and named relative to `folder`."""
    foreign = [str(path) for name in files if os.path.lexists(path := folder / name) and not written_by(path)]
    if foreign and not force:
        raise SymvcError(
            f"nothing was written: symvc did not write {', '.join(foreign)}, or it has been edited since. "
            "Move it away, choose another place with -o, or overwrite it with --force"
        )
    try:
        changed = {path: data for name, data in files.items() if not _holds(path := folder / name, data)}
        for path in changed:
            path.parent.mkdir(parents=True, exist_ok=True)
        if changed:
            _replace(folder, changed)
    except OSError as error:
        raise SymvcError(f"cannot write to {folder}: {error.strerror}") from error


def _holds(path: Path, data: bytes) -> bool:
    return path.exists() and path.read_bytes() == data


def _replace(folder: Path, files: Mapping[Path, bytes]) -> None:
    # All that can fail for want of space happens before the first file is replaced.
    with tempfile.TemporaryDirectory(prefix=".symvc-", dir=folder) as stage:
        for index, data in enumerate(files.values()):
            Path(stage, str(index)).write_bytes(data)
        for index, path in enumerate(files):
            Path(stage, str(index)).replace(path)


def left_over(folder: Path, kept: Iterable[str]) -> list[Path]:
    """The files of an earlier build that this one does not write."""
    current = {folder / name for name in kept}
    found = sorted([*folder.glob("*"), *folder.glob("figures/*")])
    return [path for path in found if path not in current and path.suffix in _COMMENTS and written_by(path) == "build"]
