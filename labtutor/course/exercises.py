"""Complete a module's exercises from the rest of their lesson: answers, hints and mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..judging.exercise import Exercise
from ..judging.mistakes import Mistake, Rule, mistake_from
from ..judging.subject import Subject
from ..running.guard import Stop, run
from .answers import Answer, InNotebook, built, edited, needed
from .course import Unit

Texts = Mapping[str, Any]  # a course file's entries, by the names of mistakes


def with_more_mistakes(earlier: Texts, own: Texts) -> Texts:
    """A lesson knows the mistakes of the one that it builds on, and may add edits to them."""
    texts = dict(earlier)
    for name, entry in own.items():
        before = texts.get(name, {})
        texts[name] = before | entry | {"like": before.get("like", []) + entry.get("like", [])}
    return texts


def completed(exercise: Exercise, unit: Unit, subject: Subject) -> Exercise:
    """An exercise, with what its module left to the notebook and the course file."""
    mistakes = [described(each, unit.mistakes) for each in exercise.mistakes]
    rules = [replace(each, advice=advice_on(each, unit.mistakes)) for each in exercise.rules]
    answer = exercise.answer
    if isinstance(answer, InNotebook):
        if exercise.name not in (each.name for each in unit.answers):
            raise ValueError(f"{unit.notebook.name} marks no solution named {exercise.name}")
        used = needed(unit.answers, exercise.name)
        answer = built(used)
        mistakes = [*known_by_edits(used, unit.mistakes), *mistakes]
    return replace(exercise, answer=answer, mistakes=mistakes, rules=rules, subject=subject)


def described(mistake: Mistake, texts: Texts) -> Mistake:
    """A mistake that has no words of its own takes those in the course file."""
    if mistake.advice or mistake.why or mistake.name not in texts:
        return mistake
    return mistake_from(mistake.name, texts[mistake.name], like=mistake.like, when=mistake.when)


def advice_on(known: Rule, texts: Texts) -> str:
    if not known.advice and known.name not in texts:
        raise ValueError(f"the rule {known.name!r} has no advice, here or in the course file")
    return known.advice or texts[known.name].get("says", "")


def known_by_edits(answers: Sequence[Answer], texts: Texts) -> Iterator[Mistake]:
    """A wrong function for each edit that fits the last answer, or one that it calls."""
    for name, text in texts.items():
        convention = text.get("convention")
        for edit in [*text["like"], *filter(None, [convention])]:
            for answer in answers:
                if all(old in answer.source for old in edit[::2]):
                    wrong = edited(answers, answer, edit)
                    yield mistake_from(name, text, like=wrong, is_convention=edit is convention)


def try_out(exercise: Exercise) -> None:
    """Refuse an exercise whose own faults would be charged to the students."""
    cases = exercise.cases_for(0)
    errors = [run(case.calling(exercise.answer), case.fresh()).error for case in cases]
    if not errors:
        raise ValueError(f"{exercise.name} has no cases")
    for error in errors:
        if all(errors) or isinstance(error, NameError | AttributeError | ImportError | Stop):
            raise ValueError(f"the answer {exercise.name} fails on its own cases, with {error!r}")
