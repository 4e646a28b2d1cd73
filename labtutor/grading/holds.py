"""Why work that has not passed may yet be right. It then gets no mark, and is flagged."""

import re
from collections.abc import Collection

from ..course.cells import functions_in
from ..judging.trial import Trial
from ..kinds.texts import call_text
from ..running.host import Host
from ..running.programs import PYTHON, ran
from .cell_parts import ANY_NAME
from .connection import Ended
from .lacks import IS_OLDER, NEWER_SYNTAX, lack_in
from .notebook_marks import Outcome
from .session import Session

PARSE_SECONDS = 20
MAX_CALL = 120  # characters
MAX_PARSED = 10  # blocks that do not parse, for one exercise
ONLY_WHAT_IT_SAW = (
    "it is right on the cases that the lesson checks, but not on {}, which the grader made up"
)
LAST_ERROR = re.compile(r"(?m)^(\w+Error): (.*)\Z")


def on_function(name: str, outcome: Outcome | None, used: Collection[str], session: Session) -> str:
    """`used` has the names that its versions use."""
    if outcome and outcome.passed:
        return ""
    if outcome and outcome.is_doubtful and outcome.failure:
        call = " ".join(call_text(name, outcome.failure.case).split())
        return ONLY_WHAT_IT_SAW.format(call[:MAX_CALL])
    names = {name, *used}
    error = outcome.failure.error if outcome and outcome.failure else None
    if error and (lack := lack_in(error.name, error.message)):
        return lack
    if outcome and outcome.tried and not (error and error.name == "NameError"):
        names = {name}  # It ran without them, but a later version may have been lost.
    return lack_behind(names | ({ANY_NAME} if error else set()), session) or newer_block(
        names, session
    )


def lack_behind(names: set[str], session: Session) -> str:
    """Why one of these names was not made, if that is no fault of the student's."""
    try:
        lacking = dict(session.ask("lacks"))
    except (Ended, TypeError, ValueError):
        return ""
    return next((str(lacking[name])[:MAX_CALL] for name in sorted(names & lacking.keys())), "")


def newer_block(names: set[str], session: Session) -> str:
    """Whether one of these names is made by lines that only a newer Python can read."""
    blocks = [error.text for own in session.errors.values() for error in own]
    making = [each for each in blocks if names & {*functions_in(each), *re.findall(r"\A\w+", each)}]
    is_newer = any(is_for_a_newer_python(each, session.host) for each in making[:MAX_PARSED])
    return NEWER_SYNTAX if is_newer else ""


def is_for_a_newer_python(source: str, host: Host) -> bool:
    """Odd text can end a parser, so that has a process of its own."""
    command = [*PYTHON, "-P", "-m", f"{__package__}.lacks"]
    typed = source.encode(errors="replace").decode()
    return IS_OLDER and ran(command, typed, host, PARSE_SECONDS).output == NEWER_SYNTAX


def on_program(trials: Collection[Trial]) -> str:
    """What a program's crashes say that the grader lacks."""
    messages = (trial.error.message.strip() for trial in trials if trial.error)
    errors = filter(None, map(LAST_ERROR.search, messages))
    return next(filter(None, (lack_in(*error.groups()) for error in errors)), "")
