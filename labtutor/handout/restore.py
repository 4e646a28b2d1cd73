"""Add the work in the site's download to a folder of lessons, and lose none that is there."""

import hashlib
import json
import os
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..course.cells import read_for_editing
from ..course.course import Course
from ..errors import InputError
from ..files.save import add_file, kept_names, numbered_names, replace_file
from ..notebook import progress
from ..submissions.download import MANIFEST, MAX_FILES, MAX_INNER
from ..submissions.site_files import is_untouched, json_object, typed, typed_at
from .editions import as_bytes, for_learners

VERSION = 1
OPENED = ".labtutor-opened"  # in the folder: a digest of each download that it has taken in
NOT_WORK = re.compile(r"__pycache__|__MACOSX|\.ipynb_checkpoints|\.DS_Store|\.labtutor-.*")
NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]$')  # A browser allows these in a name.
AGAIN = "{} was opened before, so the work in {} stays as you left it."
STAYS = "Your {} here is newer, so it stays. The download's is kept as {}."
NEWER = "The download's {} is newer. The one that was here is kept as {}."
CORRECTED = "The course has a newer {}. The one that was here is kept as {}."
RENAMED = "{} is named {} here, so that any computer can hold it."
MILLISECONDS = 1000


@dataclass(frozen=True)
class Arriving:
    """One file of a download."""

    name: str
    in_the_zip: str
    data: bytes
    modified: float  # in milliseconds
    is_supplied: bool  # It is the course's, and not the student's.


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
        for file in files:
            add_file(folder / file.name, file.data)
        return AGAIN.format(download.name, folder.resolve())
    said = [f"The work in {download.name} is now in {folder.resolve()}."]
    said += [RENAMED.format(f.in_the_zip, f.name) for f in files if f.name != f.in_the_zip]
    # "a (kept 1).ipynb" comes before "a.ipynb", so that it cannot displace a copy made here.
    for file in sorted(files, key=lambda each: len(each.name), reverse=True):
        said.append(take_in(folder, file, course))
    folder.mkdir(parents=True, exist_ok=True)
    replace_file(record, b"\n".join([*opened, digest]))
    return "\n".join(filter(None, said))


def files_in_download(download: Path) -> list[Arriving]:
    """The download may have been zipped again inside a folder."""
    members = members_of(download)
    found = [path for path in members if path.name == MANIFEST]
    manifest = json_object(members.pop(found[0])) if len(found) == 1 else {}
    if not isinstance(version := manifest.get("version"), int):
        raise InputError(f'{download}: it was not made by "Download my work"')
    if version > VERSION:
        raise InputError(f"{download}: it was made by a newer version of the kit")
    if any(path.is_absolute() or ".." in path.parts for path in members):
        raise InputError(f"{download}: it names a file outside its own folder")
    home = found[0].parent
    own = {str(p.relative_to(home)): data for p, data in members.items() if p.is_relative_to(home)}
    usual = latest_check(own.get(progress.FILE, b"")) or modified_at(download)
    files = []
    for name, safe in safe_names(own).items():
        modified = usual
        is_supplied = False
        with suppress(*progress.DAMAGED):
            is_supplied = name in manifest["supplied"]
            modified = float(manifest["modified"][name])
        files.append(Arriving(safe, name, own[name], modified, is_supplied))
    return files


def safe_names(names: Iterable[str]) -> dict[str, str]:
    """For each, a name of its own on any computer. Some do not tell capitals from small letters."""
    plain = {n: "/".join(NOT_ON_WINDOWS.sub("_", part) for part in n.split("/")) for n in names}
    taken: set[str] = set()
    for name in sorted(plain, key=lambda each: (each != plain[each], each)):
        choices = (each.as_posix() for each in numbered_names(Path(plain[name])))
        plain[name] = next(each for each in choices if each.casefold() not in taken)
        taken.add(plain[name].casefold())
    return plain


def modified_at(path: Path) -> float:
    return path.stat().st_mtime * MILLISECONDS


def latest_check(data: bytes) -> float:
    """It stands for the age of a download that does not say how old its files are."""
    with suppress(*progress.DAMAGED):
        return MILLISECONDS * max(float(it["at"]) for it in json_object(data)["checks"].values())
    return 0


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


def take_in(folder: Path, file: Arriving, course: Course) -> str:
    """Write one file. If another version is there, the newer has the name, and this says so."""
    path = folder / file.name
    here = path.read_bytes() if path.exists() else b""
    said = ""
    if here and path.name == progress.FILE:
        replace_file(path, joined_progress(here, file.data))
        return ""
    if here and (is_untouched(path, file.data) or typed(path, here) == typed(path, file.data)):
        return ""
    if here and not is_untouched(path, here) and not is_as_handed_out(path, here, course):
        if typed_at(path, here, modified_at(path)) > typed_at(path, file.data, file.modified):
            return "" if file.is_supplied else STAYS.format(file.name, kept(path, file.data).name)
        said = (CORRECTED if file.is_supplied else NEWER).format(file.name, kept(path, here).name)
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, file.data)
    with suppress(OSError, OverflowError, ValueError):  # To have come today makes it no newer.
        os.utime(path, (file.modified / MILLISECONDS,) * 2)
    return said


def is_as_handed_out(path: Path, data: bytes, course: Course) -> bool:
    """Whether it is one of the kit's notebooks, as a learner first gets it."""
    for notebook in course.notebooks:
        if notebook.name == path.name:
            blank = as_bytes(for_learners(read_for_editing(notebook)))
            return typed(path, blank) == typed(path, data)
    return False


def kept(path: Path, data: bytes) -> Path:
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
