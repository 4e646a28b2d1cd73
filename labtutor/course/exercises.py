"""Complete an exercise from the rest of its lesson: its answer, its kind and its mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..judging.exercise import Exercise
from ..judging.mistakes import Mistake, Rule, mistake_from
from ..judging.subject import Subject
from ..kinds.function import CLASS, FUNCTION
from ..kinds.kind import Kind, Workspace
from ..kinds.script import ScriptKind, code_lines
from ..kinds.variable import VariableKind
from ..kinds.written import WRITTEN
from ..observing.mentions import Mentions
from ..running.errors import describe
from ..running.guard import Stop, run
from ..running.pieces import header_of
from .answers import Answer, InNotebook, built, edited, needed
from .cells import functions_in
from .course import Unit
from .settings import not_in_folder

NO_ANSWER = (
    "no cell above has made {0}. If it is a program, give its cell the line `# Exercise: {0}`. "
    "If a person marks it, give by_hand=True"
)
ONLY_FOR_CODE = (
    "{0} is a variable, so it cannot have uses, without, rules or any_order. For any order, give a "
    'case that sorts it, such as "sorted({0})"'
)
Texts = Mapping[str, Any]  # a course file's entries, by the names of mistakes


def with_more_mistakes(earlier: Texts, own: Texts) -> Texts:
    """A lesson knows the mistakes of the one that it builds on, and may add edits to them."""
    texts = dict(earlier)
    for name, entry in own.items():
        before = texts.get(name, {})
        texts[name] = before | entry | {"like": before.get("like", []) + entry.get("like", [])}
    return texts


def completed(
    exercise: Exercise, unit: Unit, subject: Subject, workspace: Workspace | None = None
) -> Exercise:
    """An exercise, with what it left to the notebook and the course file.

    If the notebook has been run, `workspace` is what it had made when it declared the exercise.
    """
    mistakes = [described(each, unit.mistakes) for each in exercise.mistakes]
    rules = [replace(each, advice=advice_on(each, unit.mistakes)) for each in exercise.rules]
    worked = next((each for each in reversed(unit.answers) if each.name == exercise.name), None)
    is_in_notebook = isinstance(exercise.answer, InNotebook) and not exercise.by_hand
    if is_in_notebook and not workspace:
        if not worked:
            raise ValueError(f"{unit.notebook.name} marks no solution named {exercise.name}")
        workspace = built(needed(unit.answers, exercise.name))
    workspace = workspace or Workspace({exercise.name: exercise.answer})
    kind = kind_of(exercise, workspace, worked)
    if (answer := kind.find(exercise.name, workspace)) is None:
        raise ValueError(NO_ANSWER.format(exercise.name))
    if is_in_notebook and worked and kind.is_helper:
        mistakes[:0] = known_by_edits(needed(unit.answers, exercise.name), unit.mistakes)
    functions = {name for name, each in workspace.variables.items() if callable(each)}
    helpers = (
        set(functions_in(worked.source)) - set(functions_in(worked.blank)) if worked else set()
    )
    others = {*unit.in_reach, *functions} - helpers
    return replace(
        exercise,
        answer=answer,
        kind=kind,
        mistakes=mistakes,
        rules=[*rules, *rules_on_words(exercise, frozenset(others - {exercise.name}))],
        subject=subject,
        data={name: data_in(Path(name)) for name in exercise.files},
        solution=worked.source.rstrip() if worked and is_in_notebook else "",
        given=frozenset(worked.given if worked else ()),
    )


def kind_of(exercise: Exercise, workspace: Workspace, worked: Answer | None) -> Kind:
    """The answer shows which kind of exercise it is."""
    value = workspace.variables.get(exercise.name)
    if exercise.by_hand:
        return WRITTEN
    if exercise.name in map(header_of, workspace.cells):
        return ScriptKind(code_lines(worked.blank if worked else ""))
    if callable(value):
        return CLASS if isinstance(value, type) else FUNCTION
    if exercise.uses or exercise.without or exercise.rules or exercise.any_order:
        raise ValueError(ONLY_FOR_CODE.format(exercise.name))
    kind = VariableKind(exercise.choices)
    if value is not None and (why := kind.no_choice(value)):
        raise ValueError(f"{exercise.name}: its answer {why}")
    return kind


def rules_on_words(exercise: Exercise, given: frozenset[str]) -> Iterator[Rule]:
    def named(word: str, quoted: str = "{}") -> str:
        return "recursion" if word == exercise.name else quoted.format(word)

    for word in exercise.uses:
        advice = f"This exercise asks you to use {named(word, '`{}`')}, and your code does not."
        yield Rule(f"does not use {named(word)}", advice, measure=Mentions(word, True, given))
    for word in exercise.without:
        advice = f"This exercise asks you to do without {named(word, '`{}`')}, and you use it."
        yield Rule(f"uses {named(word)}", advice, measure=Mentions(word, False, given))


def data_in(path: Path) -> bytes:
    """A file in the course's folder, which is the working one while exercises are loaded."""
    if path.is_absolute() or ".." in path.parts or not path.is_file():
        raise ValueError(f"files: {not_in_folder(path)}")
    return path.read_bytes()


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
    if exercise.by_hand:
        return
    cases = exercise.all_cases(0)
    errors = [run(case.calling(exercise.answer), case.fresh()).error for case in cases]
    if not errors:
        raise ValueError(f"{exercise.name} has no cases")
    for case, error in zip(cases, errors, strict=True):
        is_broken = isinstance(error, NameError | AttributeError | ImportError | Stop)
        if (
            error
            and (all(errors) or is_broken)
            and not (case.scenario and case.scenario.meant_to_raise)
        ):
            raise ValueError(
                f"the answer {exercise.name} fails on its own cases: {describe(error)}"
            )
