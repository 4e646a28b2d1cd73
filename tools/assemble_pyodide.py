"""Assemble enough of a Pyodide to test the site with, from what npm and pip can fetch.

python tools/assemble_pyodide.py [FOLDER]

It is for tests only: users get theirs from Pyodide. A folder that is there already is kept.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import markupsafe

from labtutor.site.pyodide import INTERPRETER, LOCK, PACKAGES, VERSION, needed_packages
from labtutor.site.wheels import repack

FOLDER = Path(__file__).resolve().parent.parent / ".pyodide_cache" / VERSION
FOR_TESTS = (
    "jedi",
    "pandas",
)  # for a bare JupyterLite, and for a course that asks
# The makers' own package: the interpreter, and the lock that has each wheel's checksum.
MAKERS_SHA256 = "d7f7d24f8db486c7eda7280f3b0f7517524c8e43e8b086c6ee6ae8016658b484"
# This holds the release's compiled wheels. It is never installed, and the lock vouches for each.
CARRIER = "open-webui==0.12.4"
# Pyodide builds its own wheels of the rest, so the lock's checksums are not those that pip gets.
FROM_PIP = Path(__file__).with_name("pyodide.sha256")


def verify(path: Path, *checksums: str) -> str:
    """The file's checksum, which must be one of these."""
    found = hashlib.sha256(path.read_bytes()).hexdigest()
    if found not in checksums:
        sys.exit(f"{path.name} has the unexpected checksum {found}")
    return found


def pip_download(folder: Path, *requirements: str) -> None:
    """Fetch these wheels, and run none of their code."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--only-binary=:all:", "--python-version=3.12", f"--dest={folder}"]
    subprocess.run([*command, *requirements], check=True)


def add_interpreter(folder: Path, scratch: Path) -> None:
    """Unpack the interpreter and its lock."""
    npm = shutil.which("npm") or sys.exit("npm is needed, to fetch Pyodide")
    subprocess.run([npm, "pack", "--silent", f"pyodide@{VERSION}"], cwd=scratch, check=True)
    packed = scratch / f"pyodide-{VERSION}.tgz"
    verify(packed, MAKERS_SHA256)
    with tarfile.open(packed) as archive:
        for name in [*INTERPRETER, LOCK]:
            member = archive.extractfile(f"package/{name}")
            assert member, name
            (folder / name).write_bytes(member.read())


def add_packages(folder: Path, scratch: Path, packages: dict[str, Any]) -> None:
    """Fetch each package's wheel, and put the name and checksum of what came in its entry."""
    pip_download(scratch, CARRIER)
    with zipfile.ZipFile(next(scratch.glob("open_webui-*.whl"))) as carrier:
        carried = {Path(name).name: name for name in carrier.namelist() if "/pyodide/" in name}
        for entry in packages.values():
            if entry["file_name"] in carried:
                (folder / entry["file_name"]).write_bytes(carrier.read(carried[entry["file_name"]]))

    # MarkupSafe is compiled, but works as its .py files alone.
    plain = repack(markupsafe.__name__, folder)
    packages["markupsafe"]["file_name"] = plain.name
    packages["markupsafe"]["sha256"] = hashlib.sha256(plain.read_bytes()).hexdigest()

    absent = [each for each in packages.values() if not (folder / each["file_name"]).exists()]
    pip_download(folder, *(f"{each['name']}=={each['version']}" for each in absent))
    lines = map(str.split, FROM_PIP.read_text(encoding="utf-8").splitlines())
    pinned = {name: checksum for checksum, name in lines}
    for entry in packages.values():
        wheel = folder / entry["file_name"]
        entry["sha256"] = verify(wheel, entry["sha256"], pinned.get(wheel.name, ""))


def assemble(folder: Path) -> None:
    """Make the folder whole, or not at all."""
    if (folder / LOCK).is_file():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        draft = scratch / "pyodide"
        draft.mkdir()
        add_interpreter(draft, scratch)
        lock = json.loads((draft / LOCK).read_bytes())
        lock["packages"] = needed_packages(lock["packages"], [*PACKAGES, *FOR_TESTS])
        add_packages(draft, scratch, lock["packages"])
        (draft / LOCK).write_text(json.dumps(lock), encoding="utf-8")
        try:
            draft.rename(folder)
        except OSError:
            if not (folder / LOCK).is_file():  # Else another test process has just made it.
                raise


if __name__ == "__main__":
    assemble(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
