"""The part of grading that runs inside a submission's kernel."""

import io
import json
import sys
from pathlib import Path
from random import Random
from typing import Any

from IPython.core.getipython import get_ipython

from ..running import tracing
from ..running.tracing import KIT
from .checking import check
from .exercise import Exercise, Function
from .exercises import in_reach
from .feedback import Note
from .trials import attempt, bookmark

SEARCHES = [Path(KIT, name) for name in ("search.py", "scan.py", "course/exercises")]


class Nowhere(io.TextIOBase):
    """Output that nobody will read."""

    def write(self, text: str) -> int:
        return len(text)


def prepare() -> None:
    """Make a flood of output cost nothing, and `exit()` end no more than its cell."""
    shell: Any = get_ipython()
    sys.stdout = sys.stderr = Nowhere()
    shell.display_pub.publish = lambda *args, **options: None
    shell.ast_node_interactivity = "none"
    shell.ask_exit = sys.exit
    tracing.MAX_SECONDS *= 4  # A busy machine must not make a right answer look endless.


def is_borrowed(exercise: Exercise, function: Function) -> bool:
    """Whether `function` is the kit's own answer, or only hands the work to it."""
    code = getattr(function, "__code__", None)
    if code and code.co_filename.startswith(KIT):
        return True
    go_back, cases = bookmark(function), list(exercise.cases(Random(0)))
    case = dict(zip(exercise._parameters, cases[1], strict=True))
    called = attempt(exercise, function, case, set()).run.called
    go_back()
    return any(
        any(map(Path(code.co_filename).is_relative_to, SEARCHES))
        or (code.co_name == exercise.name and code.co_filename.startswith(KIT))
        for code in called
    )


def mark(lesson: int, name: str, seed: int, pictures: bool, path: str) -> None:
    """Check the notebook's function `name`, and write the outcome to `path` as JSON."""
    exercises, shell = in_reach(lesson), get_ipython()
    function = shell.user_ns.get(name) if shell else None
    if not callable(function) or is_borrowed(exercises[name], function):
        why = "it comes from the kit" if callable(function) else "it is not defined"
        html = Note(f"Not tried: {name}: {why}.")._repr_html_()
        outcome: dict[str, object] = {"note": f"not tried ({why})", "html": html}
    else:
        # The cases that the student saw come first, so that the feedback is what they saw.
        result = check(exercises, name, function, 0)
        result = check(exercises, name, function, seed) if result.passed else result
        note = "not tried" if not result.tried else result.mistake or "wrong"
        outcome = {
            "passed": result.passed,
            "note": f"needs {result._helper}" if result._helper else note,
            "mistake": None if result._helper else result.mistake,
            "html": result._repr_html_() if pictures else "",
        }
    Path(path).write_text(json.dumps(outcome), encoding="utf-8")
