"""Write the lessons into a folder."""

from pathlib import Path

from ..files.shipped import NOTEBOOKS, PUZZLES


def write_edition(folder: Path, worked: bool) -> tuple[int, int]:
    """Add the lessons and puzzles that `folder` lacks. Returns how many were added and kept."""
    files = {folder / path.name: path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}
    files |= {folder / "puzzles" / path.name: path.read_bytes() for path in PUZZLES.glob("*.*")}
    added = sum(add_file(path, data) for path, data in files.items())
    return added, len(files) - added


def add_file(path: Path, data: bytes) -> bool:
    """Write a new file, and never over an old one. Returns whether it was written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except BaseException:  # Half a file would be kept for ever, as if it were the learner's.
        path.unlink()
        raise
    return True
