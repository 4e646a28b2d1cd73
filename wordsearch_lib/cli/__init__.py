"""The `wordsearch` command."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from labtutor.errors import InputError

from ..errors import PuzzleError
from .options import parse, parsers
from .output import say
from .teaching import the_course

__all__ = ["main", "parsers", "the_course"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # The same bytes on every platform.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    warnings.formatwarning = lambda message, *args, **options: f"{message}\n"
    args = parse(list(sys.argv[1:] if argv is None else argv))
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except (PuzzleError, InputError) as error:
        say(str(error))
        return 1
    except MemoryError:
        say("There is not enough memory for this.")
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
        return 0
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return status
