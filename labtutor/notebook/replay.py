"""What the stepper says at each step of a recording."""

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from ..judging.subject import Drawing, Scene
from ..running.errors import LOOPS, function_name, stop_reason
from ..running.recording import MAX_STEPS, Blame, Place, Recording, Step
from ..running.source import cell_of, definition

LISTED = 11  # lines of code
PRINTED_LINES = 6  # the latest
PRINTED_WIDTH = 200  # characters of each


@dataclass(frozen=True)
class Variable:
    name: str
    value: str
    is_changed: bool  # since the step that was shown before, in the same call
    is_as_given: bool  # It still has the value that it had at the start of its call.


@dataclass(frozen=True)
class Page:
    """One step, in words."""

    heading: str = ""
    places: list[str] = field(default_factory=list)
    listing: list[list[Any]] = field(default_factory=list)
    lit: int = 0
    variables: list[Variable] = field(default_factory=list)
    printed: str = ""
    notes: list[str] = field(default_factory=list)  # on cuts, and on how the call ended

    def __str__(self) -> str:
        variables = ", ".join(f"{each.name} = {each.value}" for each in self.variables)
        printed = self.printed and f"Printed so far:\n{self.printed}"
        parts = [self.heading, variables, *self.places, printed, *self.notes]
        return "\n".join(filter(None, parts))


class Replay:
    """A recording as pages: one for each step and one for the end, or one for each event."""

    def __init__(
        self, recording: Recording, scene: Scene | None, blame: Blame | None, by_event: bool
    ) -> None:
        self.recording = recording
        self.scene = scene
        self.blame = blame
        self.by_event = by_event
        end = [recording.end] if recording.end else []
        self.steps = recording.events if by_event else [*recording.steps, *end]
        self.cell_of = cache(cell_of)
        self.definition = cache(definition)

    def start(self) -> int:
        """The index at which to open: the blamed line, and the very step if it crashed there."""
        blamed = self.recording.blamed
        end = self.recording.end
        if not blamed or not end:
            return 0
        has_crashed = self.recording.run.error and stop_reason(self.recording.run) not in LOOPS
        is_there = has_crashed and end.places[:1] == blamed.places[:1]
        return self.index_near(end if is_there else blamed)

    def index_near(self, step: Step) -> int:
        """The index of this step, or else of the latest before it."""
        return max(sum(each.number <= step.number for each in self.steps) - 1, 0)

    def page(self, index: int) -> Page:
        """What to show at one step."""
        if not self.steps:
            return Page(notes=[*self.why_no_steps(), self.recording.ending])
        step = self.steps[index]
        is_last = step is self.steps[-1]
        has_ending = is_last or self.recording.is_unwritten
        shift = self.cell_of(step.places[0].code)[1] if step.places else 0
        return Page(
            heading=f"Step {index + 1:,} of {len(self.steps):,}: {self.told(step)}",
            places=[self.place(each, i) for i, each in enumerate(step.places)],
            listing=self.listing(step.places[0]) if step.places else [],
            lit=step.places[0].line + shift if step.places else 0,
            variables=self.variables(index),
            printed=self.printed((self.recording.end or step) if is_last else step),
            notes=[*self.cuts(), *([self.recording.ending] if has_ending else [])],
        )

    def picture(self, index: int) -> Drawing | None:
        """The subject's picture at one step."""
        if not self.scene:
            return None
        if not self.steps:
            return self.scene.drawing([], None)
        step = self.steps[index]
        earlier = [each.event for each in self.recording.events if each.number < step.number]
        return self.scene.drawing(earlier, step.event)

    def told(self, step: Step) -> str:
        if self.scene and step.event:
            said = self.scene.told(step.event)
        elif step is self.recording.end:
            said = "the call has ended."
        else:
            said = "the lit line runs next."
        if self.blame and self.recording.skips_blamed and step is self.steps[0]:
            return f"{said} In this case, {skipped(self.blame)}."
        if step is not self.recording.blamed or not self.blame:
            return said
        if self.blame.is_table:
            return f"{said} The check points to {self.blame.name}, which this line uses."
        return f"{said} The check points to line {self.blame.line}."

    def place(self, place: Place, depth: int) -> str:
        lines, shift = self.cell_of(place.code)
        text = "".join(lines[place.line - 1 : place.line]).strip()
        how = "Called from" if depth else "In"
        return f"{how} {function_name(place.code)}, line {place.line + shift}: {text}".removesuffix(
            ": "
        )

    def listing(self, place: Place) -> list[list[Any]]:
        """The function's lines round this one. A short function stays still as the light moves."""
        lines, shift = self.cell_of(place.code)
        line = place.line + shift
        own = self.definition(place.code)
        if not own:
            return [[line, text.rstrip()] for text in lines[place.line - 1 : place.line]]
        near = own.near(line, LISTED)
        return sorted(sorted(near, key=lambda each: abs(each[0] - line))[:LISTED])

    def variables(self, index: int) -> list[Variable]:
        step = self.steps[index]
        same_call = [each.variables for each in self.steps[:index] if each.call == step.call]
        before = same_call[-1] if same_call else step.variables
        first = next((each for each in self.recording.steps if each.call == step.call), step)
        return [
            Variable(name, value, value != before.get(name), value == first.variables.get(name))
            for name, value in step.variables.items()
        ]

    def printed(self, step: Step) -> str:
        text = self.recording.run.output.encode()[: step.printed].decode(errors="replace")
        lines = [
            line if len(line) <= PRINTED_WIDTH else f"...{line[-PRINTED_WIDTH:]}"
            for line in text.splitlines()
        ]
        earlier = ["..."] if len(lines) > PRINTED_LINES else []
        return "\n".join([*earlier, *lines[-PRINTED_LINES:]])

    def cuts(self) -> list[str]:
        """What the replay leaves out."""
        cut = f"The replay is cut at {MAX_STEPS:,} steps"
        if self.by_event:
            return [] if self.recording.has_all_events else [f"{cut}."]
        pairs = enumerate(pairwise(self.steps), 1)
        jumps = [f"{at:,}" for at, (step, then) in pairs if then.number > step.number + 1]
        if not jumps:
            return []
        return [f"{cut}: it jumps ahead after step {' and after step '.join(jumps)}."]

    def why_no_steps(self) -> list[str]:
        if self.recording.is_unwritten:
            return []
        if self.by_event and self.scene:
            return [f"There is no {self.scene.event_name} to show."]
        return ["It ran no line of your code."]


def skipped(blame: Blame) -> str:
    if blame.is_table:
        return f"it never uses {blame.name}, which the check points to"
    return f"it never reaches line {blame.line} of {blame.name}, which the check points to"
