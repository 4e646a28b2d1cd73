"""Put a site in its folder, and touch no file there that an earlier build did not write."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..files.save import replace_file

LIST = "site-files.json"  # of what a build wrote
LIST_VERSION = 1
FOR_GIT = "# The site needs all of these."


def earlier_files(folder: Path) -> set[str]:
    """What the last build wrote. A folder with no site may hold only hidden files, such as .git."""
    if not folder.exists():
        return set()
    with suppress(OSError, ValueError, LookupError, TypeError):
        return {str(name) for name in json.loads((folder / LIST).read_bytes())["files"]}
    if not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder} is there already, and is not a site. Name a new folder.")
    return set()


def place(draft: Path, folder: Path) -> int:
    """Copy the site in `draft` over the one in `folder`. Returns its size in bytes."""
    earlier = earlier_files(folder)
    paths = [path for path in draft.rglob("*") if path.is_file()]
    names = {path.relative_to(draft).as_posix() for path in paths}
    folder.mkdir(parents=True, exist_ok=True)
    write_list(folder, earlier | names)  # first, so that a build that is cut short can be run again
    for name in earlier - names:
        remove(folder.resolve(), name)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, folder / name)
    write_list(folder, names)
    keep_in_git(folder, names | {LIST})
    return sum(path.stat().st_size for path in paths)


def keep_in_git(folder: Path, names: set[str]) -> None:
    """The usual .gitignore for Python drops build/ and wheels/. This outranks one above it."""
    path = folder / ".gitignore"
    own = path.read_bytes() if path.exists() else b""
    tops = sorted({name.partition("/")[0] for name in names})
    rules = [f"!/{top}{within}" for top in tops for within in ("", "/**")]
    added = [rule for rule in rules if rule.encode() not in own.splitlines()]
    if added:
        replace_file(path, own + "\n".join(["", FOR_GIT, *added, ""]).encode())


def write_list(folder: Path, names: set[str]) -> None:
    """Record the files that the next build may replace."""
    listed = {"version": LIST_VERSION, "files": sorted(names)}
    replace_file(folder / LIST, json.dumps(listed, indent=0).encode())


def remove(folder: Path, name: str) -> None:
    """Delete a file of the site, and the folders that this leaves empty."""
    path = (folder / name).resolve()
    if not path.is_relative_to(folder) or not path.is_file():
        return
    path.unlink()
    with suppress(OSError):  # at the latest for `folder` itself, which holds the list
        for parent in path.parents:
            parent.rmdir()
