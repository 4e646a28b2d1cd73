"""Add the work in the site's download to a folder of lessons, and lose none that is there."""

import hashlib
import json
import re
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..course.cells import read_for_editing
from ..course.course import Course
from ..errors import InputError
from ..files.save import add_file, kept_names, replace_file
from ..notebook import progress
from ..submissions.download import MANIFEST, MAX_FILES, MAX_INNER
from ..submissions.site_files import is_untouched, json_object, typed
from .editions import as_bytes, for_learners

VERSION = 1
OPENED = ".labtutor-opened"  # in the folder: a digest of each download that it has taken in
NOT_WORK = re.compile(r"__pycache__|__MACOSX|\.ipynb_checkpoints|\.DS_Store|\.labtutor-.*")
NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]$')  # A browser allows these in a name.
AGAIN = "{} was opened before, so the work in {} stays as you left it."


def is_download(path: Path) -> bool:
    """Whether a name that was given for a lab is a download's, and not a folder's."""
    return path.suffix.lower() == ".zip" and not path.is_dir()


def restore(download: Path, folder: Path, course: Course) -> str:
    """Add the download's files to `folder`, and say what was done."""
    files = files_in_download(download)
    digest = hashlib.sha256(download.read_bytes()).hexdigest().encode()
    record = folder / OPENED
    opened = record.read_bytes().split() if record.exists() else []
    if digest in opened:  # The same command, on another day, must not bring old work back.
        for name, data in files.items():
            add_file(folder / name, data)
        return AGAIN.format(download.name, folder.resolve())
    kept = []
    # "a (kept 1).ipynb" comes before "a.ipynb", so that it cannot displace a copy made here.
    for name in sorted(files, key=len, reverse=True):
        if copy := take_in(folder / name, files[name], course):
            kept.append(copy.relative_to(folder).as_posix())
    folder.mkdir(parents=True, exist_ok=True)
    replace_file(record, b"\n".join([*opened, digest]))
    said = f"The work in {download.name} is now in {folder.resolve()}."
    if kept:
        said += f"\nDifferent work was there already, and is kept as {', '.join(kept)}."
    return said


def files_in_download(download: Path) -> dict[str, bytes]:
    """The files by their paths. The download may have been zipped again inside a folder."""
    members = members_of(download)
    found = [path for path in members if path.name == MANIFEST]
    version = json_object(members[found[0]]).get("version") if len(found) == 1 else None
    if not isinstance(version, int):
        raise InputError(f'{download}: it was not made by "Download my work"')
    if version > VERSION:
        raise InputError(f"{download}: it was made by a newer version of the kit")
    home = found[0].parent
    files = {}
    for path, data in members.items():
        if path.is_absolute() or ".." in path.parts:
            raise InputError(f"{download}: it names a file outside its own folder")
        if path.is_relative_to(home) and path != found[0]:
            parts = [NOT_ON_WINDOWS.sub("_", part) for part in path.relative_to(home).parts]
            files["/".join(parts)] = data
    return files


def members_of(download: Path) -> dict[PurePosixPath, bytes]:
    """All that is in a zip, but for what a system leaves lying about."""
    if not download.is_file():
        raise InputError(f"{download}: there is no such file")
    try:
        with zipfile.ZipFile(download) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_INNER:
                raise ValueError("it is too large")
            paths = {PurePosixPath(each.filename.replace("\\", "/")): each for each in members}
            work = [path for path in paths if not any(map(NOT_WORK.fullmatch, path.parts))]
            return {path: archive.read(paths[path]) for path in work}
    except Exception as error:  # zipfile has a dozen kinds for a damaged file.
        raise InputError(f"{download}: it cannot be unpacked ({error})") from None


def take_in(path: Path, data: bytes, course: Course) -> Path | None:
    """Write one file. Gives the copy that was kept, if different work was there."""
    if add_file(path, data):
        return None
    here = path.read_bytes()
    if path.name == progress.FILE:
        replace_file(path, joined_progress(here, data))
        return None
    if is_untouched(path, data) or typed(path, here) == typed(path, data):
        return None
    holds_work = not is_untouched(path, here) and not is_as_handed_out(path, here, course)
    copy = keep_copy(path, here) if holds_work else None
    replace_file(path, data)
    return copy


def is_as_handed_out(path: Path, data: bytes, course: Course) -> bool:
    """Whether it is one of the kit's notebooks, as a learner first gets it."""
    for notebook in course.notebooks:
        if notebook.name == path.name:
            blank = as_bytes(for_learners(read_for_editing(notebook)))
            return typed(path, blank) == typed(path, data)
    return False


def keep_copy(path: Path, data: bytes) -> Path:
    """A numbered copy with this work in it: a new one, unless there is one already."""
    copies = kept_names(path)
    work = typed(path, data)
    return next(c for c in copies if add_file(c, data) or typed(c, c.read_bytes()) == work)


def joined_progress(here: bytes, arriving: bytes) -> bytes:
    """One progress file with the later check of each exercise. A later release's is left alone."""
    ours = json_object(here)
    theirs = json_object(arriving)
    with suppress(*progress.DAMAGED):
        if ours.get("version", 0) <= progress.VERSION and theirs["version"] == progress.VERSION:
            checks = {**ours.get("checks", {})}
            for key, check in theirs["checks"].items():
                if check["at"] > checks.get(key, {}).get("at", 0):
                    checks[key] = check
            return json.dumps({"version": progress.VERSION, "checks": checks}).encode()
    return here
