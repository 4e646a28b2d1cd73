"""Run a program in a Python that refuses to run some of the kit's functions."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

REFUSED = "This call of the kit is refused."
# Python runs a module of this name as it starts, and so does any Python that the program starts.
START_UP = """
import inspect, os, sys

def refuse(frame, event, argument):
    code = frame.f_code
    if event == "call" and code.co_flags & inspect.CO_OPTIMIZED and code.co_name[0] != "<":
        path = os.path.realpath(code.co_filename)
        if path.startswith({files!r}) or (path in {answers!r} and code.co_name in {names!r}):
            sys.stdout.flush()
            os.write(2, {refused!r}.encode())
            os._exit(1)

sys.setprofile(refuse)
"""


def environment_without(
    files: Collection[Path],
    answers: Collection[Path],
    names: Collection[str],
    scratch: Path,
    env: Mapping[str, str],
) -> dict[str, str]:
    """Variables under which a call of anything in `files`, or of these `answers`, ends Python."""
    folder = scratch.resolve() / "start-up"
    folder.mkdir(exist_ok=True)
    paths = [tuple(str(path.resolve()) for path in each) for each in (files, answers)]
    source = START_UP.format(files=paths[0], answers=paths[1], names=tuple(names), refused=REFUSED)
    (folder / "sitecustomize.py").write_text(source, encoding="utf-8")
    path = os.pathsep.join(filter(None, [str(folder), env.get("PYTHONPATH")]))
    return {**env, "PYTHONPATH": path}
