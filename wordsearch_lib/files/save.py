"""A puzzle as the text of its file."""

from ..grid import Puzzle


def puzzle_text(puzzle: Puzzle, listed: bool) -> str:
    """A puzzle in the first assignment's format and, if `listed`, with its title and words."""
    lines = [f"{puzzle.grid.height} {puzzle.grid.width}", *puzzle.grid.rows]
    if listed:
        lines += ["", f"Title: {puzzle.title}"] if puzzle.title else [""]
        lines.append(f"Words: {', '.join(puzzle.words)}")
    return "".join(f"{line}\n" for line in lines)
