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
    share: float = 0.0  # of its points, that it earns though it has not passed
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
    is_loose: bool = False  # Other results than `expected` are right too.
    is_last_line: bool = False  # `call` has several steps, and the results are of its last.
    difference: str = ""
    error: str = ""
    kinds: list[str] = field(default_factory=list)  # of its arguments
    sketch: dict[str, Any] = field(default_factory=dict)  # what the subject needs to draw it

    def __bool__(self) -> bool:
        return self.passed

    @property
    def earned(self) -> float:
        return 1 if self.passed else self.share


def passing(name: str, cases: int, has_hidden_cases: bool = False) -> Feedback:
    """What is said of work that is right on so many cases."""
    said = f"It is right on all {cases} cases" if cases > 1 else "It is right"
    if has_hidden_cases:
        said += f"{'' if cases > 1 else ' on its one case'}. Grading has more, which are hidden"
    return Feedback(name, True, advice=f"{said}.")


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
