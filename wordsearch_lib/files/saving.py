"""Write files without losing any."""

from itertools import count
from pathlib import Path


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


def add_numbered(path: Path, data: bytes) -> Path:
    """Write a new file as `path` or, if that is taken, with a number added to its name."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if add_file(name, data))
