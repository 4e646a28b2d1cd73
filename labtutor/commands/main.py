"""The `labtutor` command, and how any of ours ends."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from ..distribution import TUTOR_ALONE
from ..errors import InputError
from .options import CommandLine, add_teaching_commands
from .teaching import run_new, say


def command_line() -> CommandLine:
    line = CommandLine(TUTOR_ALONE, "Write, hand out and grade lessons in Jupyter notebooks.")
    new = line.command("new", run_new, "write a lesson with an exercise of each kind")
    new.add_argument("folder", type=Path, help="where to put it")
    add_teaching_commands(line)
    return line


def main(argv: Sequence[str] | None = None) -> int:
    return exit_status(command_line(), argv)


def exit_status(line: CommandLine, argv: Sequence[str] | None, *refusals: type[Exception]) -> int:
    """Run a command. `refusals` are more errors whose message is all that a user needs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # The same bytes on every platform.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    warnings.formatwarning = lambda message, *args, **options: f"{message}\n"
    args = line.parse(list(sys.argv[1:] if argv is None else argv))
    refusals = (InputError, *refusals)
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except refusals as error:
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
