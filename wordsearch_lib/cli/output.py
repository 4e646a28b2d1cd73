"""Where results and messages go."""

import errno
import sys


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(message, file=sys.stderr)


def emit(text: str) -> None:
    """Write a result. Windows reports a closed pipe as EINVAL, and OneDrive a failed read."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None
