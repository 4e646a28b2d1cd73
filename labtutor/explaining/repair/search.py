"""Search for the change that a teacher would make.

The cheapest edit is tried first, of the learner's code or of any draft that does better than it.
A draft that passes is kept if it is fit to learn from. The search then goes on a little.
"""

import bisect
import heapq
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from ...judging.trial import Trial
from ...running.source import Definition
from . import fitness
from .budget import Spent
from .drafts import (
    NEXT_STEP,
    Draft,
    Step,
    both,
    last_step_alone,
    next_steps,
    probes_among,
    progress,
    with_text,
)
from .model import Model
from .scoring import Scorer, Texts, lines_run
from .texts import code_lines, shared, tokens

MAX_EDITS = 3
PER_WORD = 0.06  # what each word or sign adds that a repair adds
PER_FLAW = 0.5  # what each flaw adds that it leaves
NEEDLESS_TEST = 0.3  # what it adds if the code would pass without a test that it changes
NEEDLESS_TURN = 0.5  # the same, without the last turn of a loop
OF_A_LIMIT = ("comparison", "number", "off by one")  # A right limit may well never be reached.
MAX_SAVED = 3  # words, that count for a repair which takes them out
CHEAPEST = 0.5  # about the least that an edit costs
MARGIN = 0.2  # After a repair, edits that cost so much more are still tried.
# A draft's edits wait behind those of the learner's own code by so much:
WAIT_PER_COST = 0.45
WAIT_IF_NO_BETTER = 1.5  # and by less of this, the more progress it has made
WAIT_IF_IDLE = 2  # times the share of its lines that never run
WAIT_PER_BRANCH = 0.1  # for each that was opened before it
AFRESH = 0  # the wait of half a repair, whose other half is chosen again
MIN_PROGRESS = 0.05
PARTNERS = 6  # Each first step that makes progress is tried together with so many of the best.

Lessening = Callable[[str, str], Iterator[str]]  # from a function's old text and its new one


@dataclass
class Findings:
    """What a search came across."""

    start: Draft  # the learner's own code
    best: Draft | None = None  # the fittest that passes
    unfit: list[Draft] = field(default_factory=list)  # They pass, but teach bad code.
    better: list[Draft] = field(default_factory=list)  # They do better, but do not pass.


@dataclass(order=True)
class Branch:
    """A draft, and the edits of it that are still to be tried."""

    turn: float  # the lowest goes next
    number: int
    draft: Draft = field(compare=False)
    wait: float = field(compare=False)
    steps: list[Step] = field(default_factory=list, compare=False)  # with the next one last
    probes: list[Trial] = field(default_factory=list, compare=False)


class Search:
    """One search, which ends when it is sure or its budget is spent."""

    def __init__(self, scorer: Scorer, model: Model, editable: list[int]) -> None:
        self.scorer = scorer
        self.model = model
        self.editable = editable
        self.definitions = scorer.copies.definitions
        self.original = tuple(each.text for each in self.definitions)
        self.flaws = [fitness.flaws(text) for text in self.original]
        self.found = Findings(Draft(self.original, (), scorer.survey(self.original)))
        self.seen = {self.original: 0}  # with the fewest steps that have led to each
        self.behaviours: set[object] = set()
        self.numbers = count()
        self.queue: list[Branch] = []  # whose edits are listed
        self.closed = [Branch(0, next(self.numbers), self.found.start, 0)]
        self.partners: list[tuple[float, Draft]] = []  # first steps, the most promising first
        self.rank = math.inf  # of the best repair
        self.limit = math.inf  # of the cost of a rival to it

    def findings(self) -> Findings:
        with suppress(Spent):
            for branch, step in self.steps():
                self.take(branch, step)
        return self.found

    def steps(self) -> Iterator[tuple[Branch, Step]]:
        """Each step that is worth trying, in its turn."""
        while self.queue or self.closed:
            if self.is_time_to_open():
                self.open(heapq.heappop(self.closed))
                continue
            branch = heapq.heappop(self.queue)
            if branch.draft.price + NEXT_STEP + branch.steps[-1].cost <= self.limit:
                yield branch, branch.steps.pop()
                self.put_back(branch)

    def is_time_to_open(self) -> bool:
        delay = CHEAPEST + WAIT_PER_BRANCH * len(self.behaviours)
        return bool(self.closed) and (
            not self.queue or self.closed[0].turn + delay <= self.queue[0].turn
        )

    def put_back(self, branch: Branch) -> None:
        if branch.steps:
            branch.turn = branch.wait + branch.steps[-1].cost
            heapq.heappush(self.queue, branch)

    def open(self, branch: Branch) -> None:
        """List a draft's edits, unless it is too dear or untidy, or another does the same."""
        draft = branch.draft
        if draft.price + NEXT_STEP + CHEAPEST > self.limit or draft.behaviour in self.behaviours:
            return
        branch.probes = probes_among(draft.trials)
        if branch.probes and self.is_tidy(draft.texts):
            branch.wait += WAIT_PER_BRANCH * len(self.behaviours)
            self.behaviours.add(draft.behaviour)
            steps = next_steps(draft, branch.probes, self.editable, self.scorer, self.model)
            branch.steps = steps[::-1]
            self.put_back(branch)

    def take(self, branch: Branch, step: Step) -> None:
        texts = with_text(branch.draft.texts, step.at, step.edit.text)
        self.attempt(texts, (*branch.draft.steps, step), branch.probes, branch.draft)

    def attempt(
        self, texts: Texts, steps: tuple[Step, ...], probes: list[Trial], old: Draft
    ) -> None:
        """Try the code after these steps, and keep it if it does better than the `old`."""
        if self.seen.get(texts, math.inf) <= len(steps):
            return
        self.seen[texts] = len(steps)
        self.scorer.budget.charge_compiling(steps[-1].edit.text)
        if trials := self.scorer.if_better(texts, steps[-1].edit.line, probes, old.trials):
            draft = Draft(texts, steps, trials)
            if draft.penalty == 0:
                self.judge(draft)
            else:
                self.go_on_from(draft)

    def go_on_from(self, draft: Draft) -> None:
        made = progress(self.found.start, draft)
        is_crash = any(trial.run.error for trial in draft.trials if trial.fails)
        if len(draft.steps) == MAX_EDITS or made < (0 if is_crash else MIN_PROGRESS):
            return
        wait = WAIT_PER_COST * draft.price + WAIT_IF_NO_BETTER * (1 - made)
        wait += WAIT_IF_IDLE * self.idle_share(draft)
        heapq.heappush(self.closed, Branch(wait, next(self.numbers), draft, wait))
        self.found.better.append(draft)
        if len(draft.steps) == 1:
            self.pair_up(draft, wait)

    def idle_share(self, draft: Draft) -> float:
        """The share of its lines that the sample never runs. A crash can be cured by doing less."""
        texts = [draft.texts[i] for i in self.editable if self.definitions[i].code]
        ran = sum(len(lines_run(text, draft.trials)) for text in texts)
        return 1 - ran / max(sum(len(code_lines(text)) - 1 for text in texts), ran, 1)

    def pair_up(self, draft: Draft, wait: float) -> None:
        """Two mistakes often each have a cure that does some good alone."""
        probes = probes_among(draft.trials)
        for _, partner in self.partners[:PARTNERS]:
            texts = both(self.found.start, partner, draft)
            if texts and partner.cost + draft.cost + NEXT_STEP <= self.limit:
                self.attempt(texts, (*partner.steps, *draft.steps), probes, draft)
        if all(draft.behaviour != partner.behaviour for _, partner in self.partners[:PARTNERS]):
            bisect.insort(self.partners, (wait, draft), key=lambda each: each[0])

    def judge(self, draft: Draft) -> None:
        """Keep a draft that passes the sample, if it passes all and is the fittest so far."""
        rank = self.rank_of(draft)
        is_tidy = rank < self.rank and self.is_tidy(draft.texts)
        if rank >= self.rank or not (is_tidy or len(draft.steps) == 1 and not self.found.unfit):
            return
        trials = self.scorer.proof(draft.texts, must_raise="raise " in self.model.source)
        if not trials:
            # The case that it failed is now in the sample.
            self.go_on_from(replace(draft, trials=self.scorer.survey(draft.texts)))
        elif is_tidy and self.mends_their_lines(draft.texts, trials):
            self.keep(draft, rank)
        else:
            self.found.unfit.append(draft)

    def keep(self, repair: Draft, rank: float) -> None:
        """Make it the best so far, unless something needless in it tips the balance."""
        without_a_test = self.passing_with_less(repair.texts, fitness.with_no_test)
        with_fewer_turns = self.passing_with_less(repair.texts, fitness.with_a_shorter_range)
        doubt = NEEDLESS_TEST * bool(without_a_test) + NEEDLESS_TURN * bool(with_fewer_turns)
        moves_a_limit = any(step.edit.kind in OF_A_LIMIT for step in repair.steps)
        needless = None if moves_a_limit else without_a_test
        if needless and self.scorer.run_alike(needless, repair.texts):
            self.found.unfit.append(repair)  # It has only turned the test off.
        elif with_fewer_turns and any(step.edit.kind == "operator" for step in repair.steps):
            self.found.unfit.append(repair)  # It has only pushed the limit out of the way.
        elif rank + doubt < self.rank:
            self.found.best = repair
            self.rank = rank + doubt
            self.limit = repair.price + doubt + MARGIN
            self.scorer.budget.wind_down()
            self.think_again(repair)

    def passing_with_less(self, texts: Texts, lessened: Lessening) -> Texts | None:
        """The code with a changed function cut down in one of these ways, if it still passes."""
        changed = self.changed(texts)
        less = (with_text(texts, i, text) for i, old, new in changed for text in lessened(old, new))
        return next(filter(self.scorer.all_pass, less), None)

    def think_again(self, repair: Draft) -> None:
        """Each of two steps was chosen with the other mistake in the way. Choose each afresh."""
        if len(repair.steps) != 2:
            return
        for step in filter(None, [repair.steps[0], last_step_alone(self.found.start, repair)]):
            texts = with_text(self.original, step.at, step.edit.text)
            draft = Draft(texts, (step,), self.scorer.survey(texts))
            self.found.better.append(draft)
            heapq.heappush(self.closed, Branch(AFRESH, next(self.numbers), draft, AFRESH))

    def changed(self, texts: Texts) -> Iterator[tuple[int, str, str]]:
        for i, (old, new) in enumerate(zip(self.original, texts, strict=True)):
            if old != new:
                yield i, old, new

    def rank_of(self, draft: Draft) -> float:
        """Lower for likelier edits, and for a shorter and plainer result."""
        rank = draft.price
        for i, old, new in self.changed(draft.texts):
            rank += PER_WORD * max(len(tokens(new)) - len(tokens(old)), -MAX_SAVED)
            rank += PER_FLAW * (fitness.flaws(new).total() - self.flaws[i].total())
        return rank

    def is_tidy(self, texts: Texts) -> bool:
        """Whether the change is small, and adds no flaw."""
        self.scorer.budget.charge_reading()
        helpers = {self.definitions[i].name for i in self.editable}
        if fitness.drops_a_helper(self.original, texts, helpers):
            return False
        return fitness.is_small(self.original, texts) and not any(
            fitness.flaws(new) - self.flaws[i]
            or fitness.hides_a_mistake(old, new)
            or fitness.misnames_a_value(old, new)
            or fitness.crosses_arguments(old, new, self.model.source)
            or (fitness.adds_a_set(old, new) and not self.model.has_sets)
            for i, old, new in self.changed(texts)
        )

    def does_as_before(self, texts: Texts) -> bool:
        """Whether it gives just the results that the learner's code did, and not empty ones."""
        draft = Draft(texts, (), self.scorer.survey(texts))
        is_telling = any(trial.got and not trial.error for trial in draft.trials)
        return is_telling and draft.acts_as(self.found.start)

    def mends_their_lines(self, texts: Texts, trials: list[Trial]) -> bool:
        """Whether each line that ran still runs, and no piece that matters could be taken away."""
        earlier = list(self.scorer.first.values())
        for i, old, new in self.changed(texts):
            lines = new.splitlines()
            alive = {lines[number - 1] for number in lines_run(new, trials) if number}
            live = tokens("\n".join(line for line in lines if line in alive))
            if 2 * shared(tokens(old), live) < len(live):  # What runs is mostly ours.
                return False
            if working_lines(self.definitions[i], earlier) & {*lines} - alive:
                return False
            for text in fitness.with_only_the_lent_line(old, new):
                if self.does_as_before(with_text(texts, i, text)):  # Their line was right.
                    return False
        return not self.passing_with_less(texts, fitness.with_less)


def working_lines(own: Definition, trials: list[Trial]) -> set[str]:
    """The lines of a function that some trial ran, and that do something."""
    if not own.code:
        return set()
    numbers = {n for trial in trials for n in trial.run.called.get(own.code, ())}
    lines = enumerate(own.text.splitlines(), own.code.co_firstlineno)
    ran = {line for n, line in lines if n in numbers and line.strip() != "pass"}
    return ran & {*code_lines(own.text)}
