"""Where the lessons find their files."""

from pathlib import Path

from labtutor.files.read import files_in

from ..errors import PuzzleError

PACKAGE = Path(__file__).resolve().parent.parent
HOME = PACKAGE if (PACKAGE / "puzzles").is_dir() else PACKAGE.parent  # a wheel, or a checkout
NOTEBOOKS = HOME / "notebooks"
PUZZLES = HOME / "puzzles"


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
