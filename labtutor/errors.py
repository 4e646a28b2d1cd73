"""The one error that a user is meant to see."""


class PuzzleError(ValueError):
    """Bad input. The message names the cause and the place."""

    def _render_traceback_(self) -> list[str]:
        return [f"PuzzleError: {self}"]  # A notebook shows this, and none of the kit's frames.


# Users catch it, and see it, by its released name. This is the tutor's own word for it.
InputError = PuzzleError
