"""A call to step through: the case on which a check failed, or one that the learner chose."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import isfunction
from typing import Any

from ..errors import InputError
from ..explaining.crashes.causes import explain
from ..explaining.feedback import Feedback
from ..judging.exercise import Exercise
from ..judging.subject import Arguments, Scene, Subject
from ..judging.trial import Trial
from ..kinds.texts import call_text
from ..observing.bookmark import bookmark
from ..observing.cases import Case, Function
from ..observing.scenario import Use
from ..running.errors import stop_reason
from ..running.guard import MAX_LINES, run
from ..running.recording import Blame, Recorder, Recording
from ..running.snapshot import brief
from ..running.source import latest, name_of, signature_of, traceable, undecorated, variables_of

ENDLESS_LINES = 100_000  # are enough to run, once a check has seen that a call never finishes


@dataclass(frozen=True)
class Call:
    """A function with its arguments, which can be recorded again whenever its code changes."""

    function: Function
    case: Case
    subject: Subject
    named: dict[str, Any] = field(default_factory=dict)  # arguments that only a name can give
    earlier: Sequence[Case] = ()  # calls that must come first, for this one to go wrong
    blame: Blame | None = None
    blamed: object = None  # the function or table that had the blamed name, at the check
    is_endless: bool = False  # at the check
    is_chosen: bool = False  # by the learner

    def version(self) -> list[Function]:
        """The functions that it could use. Running one's cell again makes another."""
        return [latest(self.function), *filter(isfunction, names_round(self.function).values())]

    def record(self, scene: Scene | None) -> Recording:
        """Run the newest code, and leave the notebook's variables as they were."""
        function = latest(self.function)
        recorder = Recorder(self.blame if self.is_as_checked() else None)
        args = own_arguments(self.case)
        with bookmark(function):
            for case in self.earlier:
                run(case.calling(function), case.fresh())
            traced = self.case.calling(traceable(function))
            recording = recorder.record(
                partial(traced, **self.named) if self.named else traced,
                scene.watched(args, recorder.note) if scene else args,
                ENDLESS_LINES if self.is_endless and self.is_as_checked() else MAX_LINES,
            )
            did = recording.run  # Its values are put back as they were when this block ends.
            return replace(recording, ending=explain(did) if did.error else self.ending(did.value))

    def ending(self, value: Any) -> str:
        if not (scenario := self.case.scenario):
            return f"It returned {brief(value)}."
        if scenario.use is Use.RUN:
            return "The program has ended."
        return f"The case's last line, {scenario.lines[-1]}, gave {brief(value)}."

    def is_as_checked(self) -> bool:
        """Whether the blamed line is still the line that the check saw."""
        now = names_round(self.function).get(self.blame.name) if self.blame else None
        return latest(self.function) is self.function and now is self.blamed


def failing_call(trial: Trial, feedback: Feedback) -> Call:
    """The call that the feedback shows."""
    names = names_round(trial.work)
    blamed = names.get(feedback.where)
    is_table = feedback.where in names and not callable(blamed)
    return Call(
        trial.work,
        trial.case,
        trial.exercise.subject,
        earlier=calls_before(trial, feedback),
        blame=Blame(feedback.where, feedback.line, is_table) if feedback.line else None,
        blamed=blamed,
        is_endless=stop_reason(trial.run) == "endless",
    )


def calls_before(trial: Trial, feedback: Feedback) -> list[Case]:
    """The first of the two calls that are shown when one leaves something for the next."""
    name = name_of(trial.work)
    first = feedback.call.removesuffix(call_text(name, trial.case)).strip()
    cases = trial.exercise.cases_for(0) if first else []
    return [case for case in cases if call_text(name, case) == first][:1]


def chosen_call(
    function: Function, given: Arguments, known: Exercise | None, subject: Subject
) -> Call:
    """The call that `lesson.watch` is asked for. `known` is the exercise of that name."""
    try:
        parameters = signature_of(function)
    except ValueError:
        raise InputError(f"cannot watch {name_of(function)}: it is not written in Python") from None
    calls = [case for case in known.cases_for(0) if not case.scenario] if known else []
    kinds = calls[0].kinds if calls else None
    whole = subject.completed(function, kinds, given)
    try:
        bound = parameters.bind(*whole.plain, **whole.named)
    except TypeError as error:
        raise InputError(f"cannot watch {name_of(function)}{parameters}: {error}") from None
    case = Case.of(bound.args, " ".join((kinds or ())[: len(bound.args)]), subject.kinds)
    return Call(function, case, subject, bound.kwargs, is_chosen=True)


def names_round(function: Function) -> dict[str, Any]:
    return variables_of(undecorated(function))


def own_arguments(case: Case) -> list[Any]:
    """Copies of the arguments, unless one of them cannot be copied, as an open file cannot."""
    try:
        return case.fresh()
    except TypeError:
        return list(case.values)
