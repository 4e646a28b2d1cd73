"""Put a site in its folder, and touch no file there that an earlier build did not write."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..files.save import replace_file

LIST = "site-files.json"  # of what a build wrote
LIST_VERSION = 1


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
    return sum(path.stat().st_size for path in paths)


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
