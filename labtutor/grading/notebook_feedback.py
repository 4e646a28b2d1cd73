"""The feedback on a notebook whose marks are fixed. It is worked out in a second worker."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..course.course import COURSE_FILE, Course
from ..explaining.feedback import Feedback, feedback_from, passing
from ..files.tables import number
from ..kinds.texts import call_text, shown
from ..observing.scenario import Use
from .connection import Ended
from .hosts import course_in
from .misplaced import Finder
from .notebook_marks import Outcome, earlier_than
from .observer import Choice
from .session import Session

# Why an exercise was not tried. Any reason but the first flags the work for review.
UNDEFINED = "it is not defined"
BORROWED = "it comes from the kit"
EACH = "version of each function that it calls,"
WITH_HELPERS = (
    "It was marked with a right {} in place of yours, so that no mistake costs twice. "
    "With yours, its check in your notebook may fail."
)
IN_PART = "It earns {} of its {} points, for the groups of cases that it passes."
EARLIER_VERSION = (
    "It was marked as it stood after an earlier cell. "
    "A later cell changes it, or something that it uses, and it then does not pass."
)


@dataclass(frozen=True)
class Explainer:
    """Nothing that its worker says can change a mark."""

    session: Session
    course: Course
    lesson: int
    notebook: Path
    failed: Collection[str]  # the exercises that did not pass

    @cached_property
    def finder(self) -> Finder:
        unit = self.course.lessons[self.lesson]
        return Finder(self.notebook, unit.notebook, unit.in_reach, self.session.errors)

    def feedback(self, name: str, outcome: Outcome | None) -> Feedback:
        """Its share is the judge's, whatever the worker has said."""
        said = self.words_on(name, outcome)
        if not outcome or outcome.passed or not outcome.share:
            return replace(said, share=0.0)
        points = self.course.points(self.lesson)[name]
        earned = IN_PART.format(number(points * outcome.share), number(points))
        return replace(said, share=float(outcome.share), advice=f"{said.advice} {earned}".strip())

    def words_on(self, name: str, outcome: Outcome | None) -> Feedback:
        kind = self.course.lessons[self.lesson].exercises[name].kind
        if outcome and outcome.passed:
            return self.on_pass(outcome.choice)
        if outcome and outcome.ended:
            return Feedback(name, False, advice=f"It {outcome.ended}.", error=f"it {outcome.ended}")
        if outcome and outcome.tried:
            return self.on_failure(name, outcome)
        if outcome and outcome.is_borrowed:
            return not_tried(name, BORROWED)
        if not outcome and kind.use is Use.RUN:
            return not_tried(name, f"no cell has the line `# Exercise: {name}`")
        if kind.use is Use.READ and (error := self.error_in(name)):
            return Feedback(name, False, advice=f"The line that sets it stopped with {error}")
        if whereabouts := self.finder.whereabouts(name):
            said = not_tried(name, whereabouts)
            return replace(said, advice=f"{said.advice}\n{self.finder.syntax_of(name)}".strip())
        if outcome:
            return Feedback(name, False, tried=False, advice=kind.to_write(name))
        if error := self.error_in(name):
            return not_tried(name, f"the lines that make it stopped with {error}")
        return not_tried(name, UNDEFINED)

    def error_in(self, name: str) -> str:
        with suppress(Ended, ChildProcessError):
            return str(self.session.ask("error_in", name))
        return ""

    def on_pass(self, choice: Choice) -> Feedback:
        """A pass, and each way in which what was marked is not the notebook as it ends."""
        exercise = self.course.lessons[self.lesson].exercises[choice.name]
        feedback = passing(choice.name, len(exercise.all_cases(0)))
        said = [feedback.advice]
        if choice.helpers:
            wrong = [name for name in choice.helpers if name in self.failed]
            is_few = wrong or len(choice.helpers) == 1
            named = " and ".join(wrong or choice.helpers) if is_few else EACH
            said.append(WITH_HELPERS.format(named))
        if choice.version and exercise.kind.is_called:
            said.append(EARLIER_VERSION)
        return replace(feedback, advice=" ".join(said))

    def on_failure(self, name: str, outcome: Outcome) -> Feedback:
        """What the student's own check would say; or, failing that, what the judge saw."""
        trial = outcome.failure
        with suppress(Ended, ChildProcessError, TypeError):
            feedback = feedback_from(self.asked(outcome))
            if not feedback.passed and (feedback.tried or feedback.helper):
                return replace(feedback, repair=None, tried=True)
        if not trial:
            return Feedback(name, False, advice="It gave no result.", error="it gave no result")
        expected = "" if trial.is_right else shown(trial.expected)
        call = call_text(name, trial.case)
        return Feedback(name, False, call=call, expected=expected, got=shown(trial.got))

    def asked(self, outcome: Outcome) -> Any:
        """The worker has the course as students have it, and at most one case more."""
        unit = self.course.lessons[self.lesson]
        earlier = earlier_than(outcome.choice.name, unit)
        self.session.helpers = {name: earlier[name] for name in outcome.choice.helpers}
        self.session.ready()
        file = course_in(self.session.host) / COURSE_FILE if self.course.file else None
        fresh = expected = None
        if (trial := outcome.failure) and outcome.passed_what_it_saw:
            fresh = replace(trial.case, known=())
            expected = trial.exercise.answer_on(trial.case)
        request = self.course.kit, file, self.lesson, fresh, expected
        return self.session.ask("explain", outcome.choice, *request)


def not_tried(name: str, why: str) -> Feedback:
    """What is said when there is nothing of the student's to check."""
    return Feedback(name, False, tried=False, advice=f"Not tried: {name}: {why}.", error=why)
