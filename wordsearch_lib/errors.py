"""The library's one error, and the wording of numbers in its messages."""


class PuzzleError(ValueError):
    """A puzzle, word list or option that cannot be used. The message names the cause and place."""

    def _render_traceback_(self) -> list[str]:
        return [f"PuzzleError: {self}"]  # A notebook shows this, and none of the library's frames.


def count(number: int, noun: str) -> str:
    """A number with its noun: 1 row, 2 rows."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
