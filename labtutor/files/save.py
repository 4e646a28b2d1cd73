"""Write files, without losing any."""

import os
import secrets
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole, or leave it as it was. All saving comes through here."""
    real = path.resolve()
    draft = real.with_name(f".labtutor-{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            real.open("ab").close()  # A read-only file stays so.
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def add_file(path: Path, data: bytes) -> bool:
    """Write a new file, and never over one that holds anything. Returns whether it was written."""
    if path.exists() and (path.is_dir() or path.stat().st_size):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, data)
    return True


def add_numbered(path: Path, data: bytes) -> Path:
    """Write a new file as `path` or, if that is taken, with a number added to its name."""
    return next(name for name in numbered_names(path) if add_file(name, data))


def numbered_names(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))


def kept_names(path: Path) -> Iterator[Path]:
    """The names that a copy of someone's work may take, when a file replaces it."""
    return (path.with_stem(f"{path.stem} (kept {number})") for number in count(1))
