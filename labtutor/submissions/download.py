"""The files in a download: a zip, a folder or one file, with the zips inside it opened."""

import re
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..errors import MACHINE

MAX_DEPTH = 3  # zips within zips
MAX_FILES = 50_000  # in one zip
MAX_OUTER = 5_000_000_000  # bytes in the download, unpacked
MAX_INNER = 200_000_000  # bytes in a student's zip, unpacked
MANIFEST = "labtutor-work.json"  # marks what the site's "Download my work" made
NOT_WORK = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs.db|desktop.ini|site-packages", re.I)


@dataclass(frozen=True)
class Entry:
    """A file or a folder. A zip is the folder that it was unpacked to."""

    name: str
    path: Path
    inside: tuple["Entry", ...] | None = None
    problem: str = ""

    @property
    def is_from_site(self) -> bool:
        """Whether it is all of one student's work, as the site downloads it."""
        return any(each.name == MANIFEST for each in self.inside or ())

    def files(self, within: str = "") -> dict[str, "Entry"]:
        """The files in it, by their paths from here."""
        found: dict[str, Entry] = {}
        for each in self.inside or ():
            name = within + each.name
            found |= {name: each} if each.inside is None else each.files(f"{name}/")
        return found


class Unpacker:
    """Reads a download, and writes only in `scratch`."""

    def __init__(self, scratch: Path, ours: list[Path]) -> None:
        self.scratch = scratch
        self.ours = ours
        self.room = MAX_OUTER

    def entry(self, path: Path, depth: int = 0, is_download: bool = False) -> Entry:
        folder = path
        if path.suffix.lower() == ".zip" and path.is_file():
            try:
                folder = self.unpacked(path, depth, MAX_OUTER if is_download else MAX_INNER)
            except Exception as error:  # zipfile has a dozen kinds for a damaged file.
                if getattr(error, "errno", None) in MACHINE:
                    raise
                return Entry(path.name, path, problem=f"cannot be unpacked ({error})")
            depth += 1
        if not folder.is_dir():
            return Entry(path.name, path)
        inside = [each for each in sorted(folder.iterdir()) if not NOT_WORK.fullmatch(each.name)]
        # A link that leads back up would never end.
        loops = [each for each in inside if folder.resolve().is_relative_to(each.resolve())]
        inside = [each for each in inside if each not in loops and each.resolve() not in self.ours]
        alone = is_download and len(inside) == 1
        return Entry(path.name, folder, tuple(self.entry(each, depth, alone) for each in inside))

    def unpacked(self, path: Path, depth: int, limit: int) -> Path:
        """zipfile keeps every name inside the folder, and no file grows past its stated size."""
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            size = sum(each.file_size for each in members)
            limit = min(limit, self.room)
            if depth >= MAX_DEPTH or len(members) > MAX_FILES or size > limit:
                limits = f"{MAX_DEPTH} zips deep, {MAX_FILES:,} files or {limit:,} bytes"
                raise ValueError(f"it is past the limit of {limits}")
            self.room -= size
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # as PowerShell wrote them
                archive.extract(member, folder)
        return folder
