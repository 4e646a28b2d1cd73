"""A draft is the learner's code after some edits. This orders the edits that could come next."""

import builtins
import operator
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ...judging.trial import Trial
from ...running.errors import learner_frames
from .code import Code
from .copies import place_of
from .edits import Edit, edits_of
from .fitness import changed_lines
from .flaws import flaws_in
from .model import Model
from .scoring import Scorer, Texts, in_full, lines_run, penalty, reach_of, way_of_failing
from .texts import Typo, applied, assigned_by, changes, gist, shape, typos

NEXT_STEP = 0.6  # what each edit after the first adds to a repair's price
ALL_BUT = 0.9  # of the penalty for a wrong result stays until it is right
MAX_ON_A_LINE = 2  # edits. More would write it anew.
MAX_WAYS = 2  # of failing, that an edit is first tried on
ROOMY = 200  # characters: a case with room for two mistakes to show apart, that is still quick
AT_THE_CRASH = 0.3  # An edit costs less on the line that crashed or one that feeds it,
AT_A_FLAW = 0.3  # less on a line with a flaw,
IN_A_COPY = 0.2  # less on a line that was copied from one above,
READS_THE_UNREAD = 0.5  # less if it uses a variable that was going to waste,
MAKES_USUAL = 0.5  # less if it makes a line that the answer has,
CHANGES_USUAL = 0.6  # and more if it changes such a line.
IN_A_HELPER = 0.1  # It costs more in a helper, which could as well make up for its caller.
CHANGES_A_MEANING = 0.15  # It costs more to add to a variable, whose name says what it holds.
BREAKS_A_PAIR = 0.4  # It costs more if its line was the twin of another, as for rows and columns,
MAKES_A_PAIR = 0.2  # and less if it makes it so.
DROPS_A_CALL = 1  # It costs more if it does without a function that the answer calls too,
DROPS_A_NUMBER = 0.7  # or without a telling number that the answer has too.
RENAMING = ("name", "variable")
# Two of these on a line pass mostly by chance.
SHUFFLING = (*RENAMING, "order", "operator", "joining word")
SHIFTING = ("off by one", "amount", "text", "brackets")
A_COPY = re.compile(r"\s*\w+ = [A-Za-z_]\w*\s*")  # as in `low = middle`
ADDING = ("insert", "last return", "move", "move out", "guard")  # These keep their line as it is.


class Step(NamedTuple):
    """An edit of one of the learner's functions or tables, and its cost there."""

    at: int  # its index among them
    edit: Edit
    cost: float


@dataclass(frozen=True)
class Draft:
    """The code after some steps, and how it does on the sample."""

    texts: Texts
    steps: tuple[Step, ...]
    trials: list[Trial]

    @property
    def cost(self) -> float:
        return sum(step.cost for step in self.steps)

    @property
    def price(self) -> float:
        return self.cost + NEXT_STEP * (len(self.steps) - 1)

    @cached_property
    def penalty(self) -> float:
        return sum(map(penalty, self.trials))

    @cached_property
    def results(self) -> list[str]:
        """What it gives on the sample, as a learner would see that."""
        return [f"{in_full(t.got)} {t.fails} {t.error and t.error.message}" for t in self.trials]

    def acts_as(self, other: "Draft") -> bool:
        """Whether the two give the same on the cases that both were tried on."""
        return all(map(operator.eq, self.results, other.results))

    @cached_property
    def behaviour(self) -> tuple[object, ...]:
        """What it does. Of two drafts that do the same, only the cheaper is worth going on from."""
        results = ((in_full(t.got), t.fails, t.run.error and t.run.lines) for t in self.trials)
        return (*results, max(map(reach_of, self.trials), default=0))


def with_text(texts: Texts, index: int, text: str) -> Texts:
    return (*texts[:index], text, *texts[index + 1 :])


def progress(start: Draft, draft: Draft) -> float:
    """The share of what was wrong that is put right. Each failure counts alike, small or great."""
    pairs = [(penalty(a), penalty(b)) for a, b in zip(start.trials, draft.trials, strict=False)]
    gains = [(old - new) / (old - ALL_BUT * bool(new)) for old, new in pairs if old]
    broken = sum(bool(new) for old, new in pairs if not old)
    return (sum(max(gain, -1) for gain in gains) - broken) / len(gains)


def both(start: Draft, one: Draft, other: Draft) -> Texts | None:
    """The code with the changes of two drafts, unless they are to the same lines."""
    texts = []
    for old, first, second in zip(start.texts, one.texts, other.texts, strict=True):
        made = sorted([*changes(old, first), *changes(old, second)])
        if any(a.end > b.start or a.start == b.start for a, b in pairwise(made)):
            return None
        texts.append(applied(old, made))
    return tuple(texts)


def last_step_alone(start: Draft, draft: Draft) -> Step | None:
    """The second of two steps, as an edit of the learner's own code, if it is one."""
    first, last = draft.steps
    old = start.texts[last.at]
    made = changes(old, draft.texts[last.at])
    undone = changes(old, first.edit.text) if first.at == last.at else []
    own = [hunk for hunk in made if hunk not in undone]
    if not own or len(own) + len(undone) != len(made):
        return None
    line = last.edit.line - sum(h.growth for h in undone if h.start + len(h.new) < last.edit.line)
    is_there = (
        old.splitlines()[line - 1 : line] == first.edit.text.splitlines()[last.edit.line - 1 :][:1]
    )
    if first.at == last.at and not is_there:
        return None
    return last._replace(edit=last.edit._replace(line=line, text=applied(old, own)))


def probes_among(trials: list[Trial]) -> list[Trial]:
    """The first trial of each of the first few ways of failing, and a roomier one."""
    failed = [trial for trial in trials if trial.fails]
    firsts: dict[object, Trial] = {}
    for trial in failed:
        firsts.setdefault(way_of_failing(trial), trial)
    probes = list(firsts.values())[:MAX_WAYS]
    roomy = [t for t in failed if t.case.size <= ROOMY and all(t is not p for p in probes)]
    return probes + sorted(roomy, key=lambda trial: trial.case.size)[-1:]


def next_steps(
    draft: Draft, probes: list[Trial], editable: list[int], scorer: Scorer, model: Model
) -> list[Step]:
    """The steps that could matter to the probes, the likeliest first."""
    cases = [trial.case for trial in [*probes, *draft.trials[-2:]]]
    types = scorer.types(draft.texts, editable, cases)
    steps = []
    for i in editable:
        text = draft.texts[i]
        is_table = not scorer.copies.definitions[i].code
        ran = set(range(text.count("\n") + 1)) if is_table else lines_run(text, probes)
        code = Code(text, model, types[text], list(typos_in(probes)), scorer.copies.tables)
        edits = list(edits_of(code, ran)) if ran else []
        edits = allowed_after(draft, i, scorer.copies.definitions[i].text, edits)
        edits = list(sparing(code, scorer.copies.assembly.given, edits))
        scorer.budget.charge_listing(len(edits))
        suspicion = Suspicion(code, probes[0])
        further = IN_A_HELPER * (not is_table and i != len(draft.texts) - 1)
        steps += [Step(i, edit, suspicion.cost(edit) + further) for edit in edits]
    return sorted(steps, key=lambda step: (step.cost, step.edit.line))


def allowed_after(draft: Draft, at: int, original: str, edits: list[Edit]) -> list[Edit]:
    """The edits that may follow a draft's own. At most one line is lent, and it stays as it is."""
    earlier = [step.edit for step in draft.steps if step.at == at]
    times = Counter(edit.line for edit in earlier)
    shuffled = {edit.line for edit in earlier if edit.kind in SHUFFLING}
    has_lent = any(edit.kind == "insert" for edit in earlier)
    ours = changed_lines(original, draft.texts[at]) if has_lent else set()

    def is_allowed(edit: Edit) -> bool:
        if has_lent and (edit.kind == "insert" or edit.line in ours):
            return False
        if len(draft.steps) > 1 and (has_lent or edit.kind == "insert"):  # That writes it anew.
            return False
        is_shuffled_again = edit.line in shuffled and edit.kind in SHUFFLING
        return times[edit.line] < MAX_ON_A_LINE and not is_shuffled_again

    return list(filter(is_allowed, edits))


def sparing(code: Code, given: Collection[str], edits: list[Edit]) -> Iterator[Edit]:
    """The edits that neither change nor light a line which came with the exercise."""
    lines = [line.rstrip() for line in code.lines]
    kept = {line for line in lines if line in given and lines.count(line) == 1}
    own = [at for at, line in enumerate(lines, 1) if line.strip() and line not in kept]
    for edit in edits:
        if not kept or kept <= set(map(str.rstrip, edit.text.splitlines())):
            if lines[edit.line - 1] not in kept:
                yield edit
            elif edit.kind in ("insert", "last return"):  # It is next to a line of theirs too.
                beside = [at for at in own if abs(at - edit.line) == 1]
                yield edit._replace(line=beside[0]) if beside else edit


def typos_in(probes: list[Trial]) -> Iterator[Typo]:
    for probe in probes:
        if type(probe.got) is type(probe.expected):
            yield from typos(repr(probe.got), repr(probe.expected))


class Suspicion:
    """What makes an edit of one function likelier, or less likely, than its kind alone."""

    def __init__(self, code: Code, probe: Trial) -> None:
        self.lines = code.lines
        self.numbers = {str(n) for n in code.model.constants if type(n) is int and n > 2}
        self.calls = set(code.model.functions) - {*dir(builtins)}
        frames = learner_frames(probe.run.error) if probe.run.error else []
        self.crash = {n for frame, n in frames if frame.f_code.co_filename == place_of(code.text)}
        read = {word for line in self.crash for word in words(code.lines[line - 1])}
        self.feeding = {line for name, line in code.first_set.items() if name in read}
        flaws = flaws_in(code.text)
        self.flawed = {flaw.line for flaw in flaws if not flaw.name.startswith("unread")}
        self.unread = {flaw.about for flaw in flaws if flaw.name.startswith("unread")}
        self.shapes = Counter(map(shape, code.lines))
        roles = ("statement", "test", "iter")
        self.usual = {gist(piece) for role in roles for piece in code.pieces.get(role, [])}

    def cost(self, edit: Edit) -> float:
        cost = edit.cost - AT_THE_CRASH * (edit.line in self.crash | self.feeding)
        cost -= AT_A_FLAW * (edit.line in self.flawed)
        if edit.kind in ADDING:
            return cost
        cost -= IN_A_COPY * (self.lines[edit.line - 1] in self.lines[: edit.line - 1])
        old = self.lines[edit.line - 1]
        new = "".join(edit.text.split("\n")[edit.line - 1 : edit.line])
        if edit.kind in RENAMING and self.unread & (words(new) - words(old)):
            cost -= READS_THE_UNREAD
        cost += DROPS_A_CALL * any(name in old and name not in edit.text for name in self.calls)
        cost += DROPS_A_NUMBER * bool(self.numbers & (words(old) - words(new)))
        is_named_for_it = bool(assigned_by(old)) and not A_COPY.fullmatch(old)
        cost += CHANGES_A_MEANING * (edit.kind in SHIFTING and is_named_for_it)
        cost += self.for_symmetry(old, new, edit)
        is_made_usual = gist(new) in self.usual and edit.kind != "delete"
        return cost + CHANGES_USUAL * (gist(old) in self.usual) - MAKES_USUAL * is_made_usual

    def for_symmetry(self, old: str, new: str, edit: Edit) -> float:
        is_telling = edit.kind == "brackets" or re.search(r"\d", old + new)
        if edit.kind == "twice" or shape(old) == shape(new) or not is_telling:
            return 0
        breaks = self.shapes[shape(old)] == 2
        return BREAKS_A_PAIR * breaks - MAKES_A_PAIR * (self.shapes[shape(new)] == 1)


def words(line: str) -> set[str]:
    return set(re.findall(r"\w+", line))
