"""From what a search found, the one line to point at, and the repair if a fit one is known."""

import inspect
import re
import textwrap
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ...judging.exercise import Exercise
from ...judging.trial import Trial
from ...observing.cases import Function
from ...observing.plain import without_addresses
from ...running.source import Definition
from .assembly import Assembly, assembly_of
from .budget import Budget, Spent
from .copies import Copies, Unsafe
from .drafts import ADDING, Draft, Step, progress, with_text
from .edits import Edit
from .model import Model
from .scoring import Scorer
from .search import Findings, Search
from .texts import applied, changes, line_by_line

EMPTY = ("0", "[]", "()", "''", "{}", "set()", "True", "False")  # results to try returning
IN_TWO_PLACES = {"twice", "swap", "swap loops", "overwrites", "count", "gather"}  # kinds of edit
CURE = 0.35  # the progress that an edit must make, to be a cure
NEARER = 0.45  # the same, if it only brings the results nearer
CHEAP = 2  # A dearer edit may do better by luck.
PER_COST = 0.3  # the progress that a cure loses for being unlikely


@dataclass(frozen=True)
class BlamedLine:
    """A line that is at fault."""

    where: Definition
    edit: Edit
    alone: bool = False  # whether a change to it is all that is needed
    changed: list[tuple[Definition, str]] = field(default_factory=list)  # by a fit repair
    partly_mended: Function | None = None  # with only this line mended, if that is not enough


def blamed_line(
    trials: list[Trial],
    sound: Collection[str],
    proven: Mapping[str, Function],
    began: float,
) -> BlamedLine | None:
    """The line to blame: in the function, its tables, or its helpers that are not known `sound`.

    `proven` has the right answer for each helper that has just passed its own check.
    """
    exercise = trials[0].exercise
    answer = source_of(exercise)
    calls = tuple(re.findall(r"(\w+)\(", answer)[1:])
    assembly = assembly_of(trials, calls)
    definitions = assembly.definitions
    if not definitions or any(trial.run.is_heavy for trial in trials):  # Each edit would hoard too.
        return None
    results = [text for text in dict.fromkeys(repr(t.expected) for t in trials) if text in EMPTY]
    editable = [i for i, each in enumerate(definitions) if each.name not in sound]
    inputs = without_addresses(repr([trial.case.values for trial in trials]))
    with (
        suppress(Unsafe, Spent, RecursionError, SyntaxError),
        warnings.catch_warnings(action="ignore"),
    ):
        copies = Copies(assembly, inputs, exercise.subject.answers)
        scorer = Scorer(copies, trials, Budget(trials, began), proven)
        model = Model(answer, results, scorer.answer_types(answer), exercise.contract.prints)
        search = Search(scorer, model, editable)
        if type(assembly) is Assembly or is_faithful(search.found.start, trials):
            return (found := chosen(search)) and as_written(found, assembly)
    return None


def is_faithful(start: Draft, trials: list[Trial]) -> bool:
    """Whether the work does just as before, once it has been taken apart and put together."""
    before = {id(trial.case): trial for trial in trials}
    pairs = [(each, before[id(each.case)]) for each in start.trials if id(each.case) in before]
    return bool(pairs) and all(repr(now.got) == repr(then.got) for now, then in pairs)


def as_written(found: BlamedLine, assembly: Assembly) -> BlamedLine:
    where = assembly.shown(found.where)
    line = max(found.edit.line - (where.first - found.where.first), 1)
    changed = [(assembly.shown(own), assembly.as_written(text)) for own, text in found.changed]
    return replace(found, where=where, edit=found.edit._replace(line=line), changed=changed)


def source_of(exercise: Exercise) -> str:
    """The text of the right function, if it is to be had."""
    with suppress(OSError, TypeError, SyntaxError):
        if not exercise.kind.is_helper:
            return "pass"
        source = textwrap.dedent(inspect.getsource(exercise.answer))
        compile(source, "", "exec")
        return source
    return "pass"


def chosen(search: Search) -> BlamedLine | None:
    """A fit repair; or else the line of an unfit one; or else one that cures a way of failing."""
    found = search.findings()
    definitions = search.definitions
    if found.best:
        step = first_mistake(found, found.best)
        pairs = zip(definitions, found.best.texts, strict=True)
        changed = [(own, text) for own, text in pairs if text != own.text]
        alone = is_alone(found.start, found.best)
        partly = None if alone else mended_at(search, step)
        return BlamedLine(definitions[step.at], step.edit, alone, changed, partly)
    likely = [draft for draft in found.unfit if len(draft.steps) == 1 and draft.cost <= CHEAP]
    draft = min(likely, key=lambda each: each.price) if likely else cure(search)
    if not draft:
        return None
    step = draft.steps[0]
    return BlamedLine(definitions[step.at], step.edit, partly_mended=mended_at(search, step))


def mended_at(search: Search, step: Step) -> Function | None:
    """The function after one step. Of two like changes, it has the first alone if that tells."""
    search.scorer.budget.use_the_reserve()
    old = search.original[step.at]
    texts = with_text(search.original, step.at, step.edit.text)
    if step.edit.kind == "twice":
        half = with_text(texts, step.at, applied(old, line_by_line(old, step.edit.text)[:1]))
        with suppress(Spent):
            if not Draft(half, (), search.scorer.survey(half)).acts_as(search.found.start):
                texts = half
        search.scorer.budget.use_the_reserve()
    return search.scorer.made(texts)


def is_alone(start: Draft, draft: Draft) -> bool:
    """Whether a repair is all on one line, or is one statement that moves, comes or goes."""
    made = [hunk for pair in zip(start.texts, draft.texts, strict=True) for hunk in changes(*pair)]
    places = {(step.at, step.edit.line) for step in draft.steps}
    kinds = {step.edit.kind for step in draft.steps}
    adds_a_line_too = len(draft.steps) > 1 and kinds & {*ADDING}
    is_one_place = len(places) == 1 and not kinds & IN_TWO_PLACES and not adds_a_line_too
    return sum(hunk.size for hunk in made) == 1 or is_one_place


def first_mistake(found: Findings, repair: Draft) -> Step:
    """The part of a repair that is nearest the top, of those that do some good by themselves."""

    def is_part(step: Step) -> bool:
        old = found.start.texts[step.at]
        whole = changes(old, repair.texts[step.at])
        return all(hunk in whole for hunk in changes(old, step.edit.text))

    if len(repair.steps) == 1:
        return repair.steps[0]
    singles = (d for d in found.better if len(d.steps) == 1 and not d.acts_as(found.start))
    helps = (draft for draft in singles if progress(found.start, draft) >= 0)
    parts = [draft.steps[0] for draft in helps if is_part(draft.steps[0])]
    return min(parts or repair.steps[:1], key=lambda step: (step.at, step.edit.line))


def cure(search: Search) -> Draft | None:
    """The likeliest edit that cures some of the failures, and spoils few cases."""
    start = search.found.start
    idle = search.idle_share(start)
    singles = [draft for draft in search.found.better if len(draft.steps) == 1]
    shirking = [draft for draft in singles if search.idle_share(draft) > idle]
    # To run less of the code is no cure, and a crash that it would end proves no other.
    dodged = {id(old) for draft in shirking for old in mended_by(start, draft) if old.run.error}
    working = (draft for draft in singles if search.idle_share(draft) <= idle)
    cures = [draft for draft in working if is_cure(start, draft, dodged)]
    cures.sort(key=lambda draft: PER_COST * draft.cost - progress(start, draft))
    search.scorer.budget.use_the_reserve()
    with suppress(Spent):
        for draft in cures:
            if search.is_tidy(draft.texts) and search.scorer.mostly_cures(draft.texts):
                return draft
    return None


def mended_by(start: Draft, draft: Draft) -> list[Trial]:
    """The learner's failures that it turns into passes with a real result."""
    pairs = zip(start.trials, draft.trials, strict=False)
    return [old for old, new in pairs if old.fails and not new.fails and new.expected]


def is_cure(start: Draft, draft: Draft, dodged: Collection[int]) -> bool:
    """Whether one likely edit does much good, and makes some case with a real result pass."""
    mended = [old for old in mended_by(start, draft) if id(old) not in dodged]
    made = progress(start, draft)
    is_likely = draft.cost <= CHEAP
    crashed = crashes(start)
    if crashed and crashed <= crashes(draft):  # To dodge a crash in some cases does not cure it.
        mended = [old for old in mended if not old.run.error]
    is_nearer = made >= NEARER and not crashed  # Any edit that does less may end a crash.
    is_nearer = is_nearer and any(trial.got for trial in draft.trials)  # and not merely empty
    return is_likely and (is_nearer or (bool(mended) and made >= CURE))


def crashes(draft: Draft) -> set[type]:
    """The kinds of error that a draft's failures end in."""
    return {type(trial.run.error) for trial in draft.trials if trial.fails and trial.run.error}
