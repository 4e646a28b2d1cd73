"""Write puzzles and other files, without losing any."""

from itertools import count
from pathlib import Path

from ..grid import Puzzle


def puzzle_text(puzzle: Puzzle, listed: bool) -> str:
    """A puzzle in the first assignment's format and, if `listed`, with its title and words."""
    lines = [f"{puzzle.grid.height} {puzzle.grid.width}", *puzzle.grid.rows]
    if listed:
        lines += ["", f"Title: {puzzle.title}"] if puzzle.title else [""]
        lines.append(f"Words: {', '.join(puzzle.words)}")
    return "".join(f"{line}\n" for line in lines)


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
