"""What a check says, as a plain record. The text, the card and the feedback page show it."""

from dataclasses import dataclass, field, fields
from types import UnionType
from typing import Any, get_origin


@dataclass(frozen=True, repr=False)
class Feedback:
    """`dataclasses.asdict` of this is JSON."""

    name: str  # of the function that was checked
    passed: bool
    mistake: str | None = None  # a short name, when the evidence shows which mistake it is
    tried: bool = True
    advice: str = ""
    helper: str = ""  # the called exercise that is at fault; all but `name` is then about that
    hinted: str = ""  # the exercise, if there are hints for it
    outside: list[str] = field(default_factory=list)  # variables that it takes from other cells
    # Where to look.
    line: int | None = None  # as the editor numbers its cell or file
    where: str = ""  # the function that holds the line
    listing: list[list[Any]] = field(default_factory=list)  # its lines, each after its number
    look: str = ""  # what points to that line
    clues: list[str] = field(default_factory=list)  # hints from the repair; the last gives it away
    repair: str | None = None  # the mended functions
    # The smallest failing case, as text.
    call: str = ""
    expected: str = ""
    got: str = ""
    printed: bool = False  # whether `got` is what it printed
    difference: str = ""
    error: str = ""
    kinds: list[str] = field(default_factory=list)  # of its arguments
    sketch: dict[str, Any] = field(default_factory=dict)  # what the subject needs to draw it

    def __bool__(self) -> bool:
        return self.passed


def passing(name: str, cases: int) -> Feedback:
    """What is said of a function that is right on so many cases."""
    every = f"all {cases} cases" if cases > 1 else "its one case"
    return Feedback(name, True, advice=f"It is right on {every}.")


def feedback_from(data: Any) -> Feedback:
    """The feedback in JSON that a worker sent. If it is anything else, an error is raised."""
    feedback = Feedback(**data)
    for each in fields(Feedback):
        wanted: Any = (
            each.type if isinstance(each.type, UnionType) else get_origin(each.type) or each.type
        )
        if not isinstance(getattr(feedback, each.name), wanted):
            raise TypeError(f"{each.name} is of the wrong type")
    return feedback
