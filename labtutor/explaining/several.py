"""Name one fault of a program that has several, so that no known mistake explains all it prints.

A known mistake loses some right lines, and adds some wrong ones. A second fault can lose more, or
change a line's form or place, but it cannot bring a lost line back.
"""

from dataclasses import dataclass, replace
from typing import Any

from ..judging.mistakes import Mistake, Sign
from ..judging.trial import Lines, Trial
from ..kinds.texts import first_unlike
from ..observing.cases import Function
from ..observing.plain import output_lines
from .diagnosis import FORMAT, ORDER, TEXTS, Diagnosis, in_another_order

MIN_LINES = 2  # that a mistake must explain
MAX_SUSPECTS = 3  # A program that loses nearly every line has the look of every mistake.


@dataclass(frozen=True)
class Errors:
    """How one output differs from the right one."""

    lost: Lines
    added: Lines

    def __and__(self, other: "Errors") -> "Errors":
        return Errors(self.lost & other.lost, self.added & other.added)

    def __len__(self) -> int:
        return self.lost.total() + self.added.total()


@dataclass(frozen=True)
class Suspect:
    """A known mistake, and how many of the program's wrong lines it explains."""

    mistake: Mistake
    sign: Sign
    explained: int


def errors_in(output: Any, trial: Trial) -> Errors:
    right = trial.lines_in(trial.expected)
    given = trial.lines_in(output)
    return Errors(right - given, given - right)


def has_answers(trial: Trial) -> bool:
    """Some line that it prints is right, if not in its form or its place."""
    return bool(trial.lines_in(trial.got) & trial.lines_in(trial.expected))


def suspect(mistake: Mistake, wrong: Function, trials: list[Trial]) -> Suspect | None:
    """The mistake, if the program loses every line that it loses, and adds most that it adds."""
    explained = 0
    added = 0
    added_too = 0
    for trial in trials:
        output = trial.exercise.contract.result_of(wrong, trial.case)
        if not isinstance(output, str) or not isinstance(trial.got, str):
            continue
        theirs = errors_in(output, trial)
        shared = theirs & errors_in(trial.got, trial)
        if shared.lost != theirs.lost:
            return None
        explained += len(shared)
        added += theirs.added.total()
        added_too += shared.added.total()

    def sign(trial: Trial) -> bool:
        output = trial.exercise.contract.result_of(wrong, trial.case)
        if not isinstance(output, str) or not isinstance(trial.got, str):
            return False
        return bool(errors_in(output, trial) & errors_in(trial.got, trial))

    is_shown = explained >= MIN_LINES and (not added or 2 * added_too > added)
    return Suspect(mistake, sign, explained) if is_shown else None


def has_line_in_another_form(trial: Trial) -> bool:
    """The first wrong line says what it should."""
    if not isinstance(trial.got, str):
        return False
    texts = output_lines(trial.expected), output_lines(trial.got)
    at = first_unlike(*texts)
    ours, theirs = (trial.says(lines[at : at + 1]) for lines in texts)
    return ours == theirs != []


def one_of_several(trials: list[Trial], failed: list[Trial]) -> Diagnosis | None:
    """A fault that the output proves, though it does not account for every failure."""
    known = trials[0].exercise.mistakes
    found = (suspect(each, each.like, trials) for each in known if each.like and each.advice)
    suspects = [each for each in found if each]
    best = max(suspects, key=lambda each: each.explained, default=None)
    wrong_lines = sum(len(errors_in(t.got, t)) for t in failed if isinstance(t.got, str))
    is_clear = len({each.mistake.name for each in suspects}) <= MAX_SUSPECTS
    if best and is_clear and 2 * best.explained > wrong_lines:  # Less could be another's doing.
        return Diagnosis(among_others(best.mistake), best.sign)
    line = replace(FORMAT, advice=TEXTS["programs"]["one line's format"])
    by_one_run = [Diagnosis(among_others(each), each.when) for each in known if each.when]
    by_one_run.append(Diagnosis(among_others(ORDER), in_another_order))
    by_one_run.append(Diagnosis(line, has_line_in_another_form))
    return next((each for each in by_one_run if any(map(each.shows_it, failed))), None)


def among_others(mistake: Mistake) -> Mistake:
    return replace(mistake, advice=f"{mistake.advice} {TEXTS['programs']['one of several']}")
