"""Where the lessons find their files."""

import hashlib
import re
import tempfile
from functools import cache
from pathlib import Path

from ..grid import PuzzleError

PACKAGE = Path(__file__).resolve().parent.parent
HOME = PACKAGE if (PACKAGE / "puzzles").is_dir() else PACKAGE.parent  # a wheel, or a checkout
NOTEBOOKS = HOME / "notebooks"
PUZZLES = HOME / "puzzles"


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    """The files in a folder, without the hidden ones that Jupyter and macOS leave there."""
    return sorted(p for p in folder.glob(pattern) if p.is_file() and not p.name.startswith("."))


def puzzle_file(name: str) -> str:
    """The full name of a file in `puzzles`: the one beside the notebook, or else the kit's."""
    for folder in (Path("puzzles"), PUZZLES):
        if (folder / name).is_file():
            return str((folder / name).resolve())
    known = ", ".join(path.name for path in files_in(PUZZLES))
    raise PuzzleError(f"there is no {name} in the puzzles folder. The kit has: {known}")


def sample_puzzles() -> list[Path]:
    """The kit's puzzle files."""
    return [path for path in files_in(PUZZLES, "*.txt") if path.stem != "words"]


def scratch_file(text: str) -> str:
    """The full name of a file that holds `text`, and that lasts as long as this Python runs."""
    data = text.encode("utf-8")
    path = Path(scratch_folder().name, f"{hashlib.sha256(data).hexdigest()[:16]}.txt")
    if not path.is_file() or path.read_bytes() != data:  # Reading is far quicker than writing.
        path.parent.mkdir(exist_ok=True)  # macOS clears it after three days.
        path.write_bytes(data)
    return str(path)


def unscratched(text: str) -> str:
    """`text` without what is new on every run: the scratch folder's name, and addresses."""
    return re.sub(r" at 0x[0-9A-Fa-f]+|[^\s']*wordsearch-\w+[\\/]+", "", text[:10_000])


@cache
def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """The one folder for scratch files. Python removes it on the way out."""
    return tempfile.TemporaryDirectory(prefix="wordsearch-", ignore_cleanup_errors=True)
