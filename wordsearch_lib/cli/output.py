"""Where results go."""

import errno


def emit(text: str) -> None:
    """Write a result. Windows reports a closed pipe as EINVAL, and OneDrive a failed read."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None
