"""Try edited functions on the exercise's cases, and say how well they do."""

import operator
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dis import opmap
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from ...judging.trial import Trial, attempt, items
from ...observing.cases import Case, Function
from ...observing.observation import Raised
from ...running.browser import memory_used
from ...running.errors import LOOPS, learner_frames, stop_reason
from ...running.guard import run
from .budget import Budget
from .copies import Copies, place_of
from .seen import NOTE, Types, Watcher

SAMPLE = 8  # failing cases that an edit is scored on. Half as many passing ones join them.
SECONDS = 0.3  # for one call
SLOWER = 3  # An edited function may run so many times the lines of the learner's, and these more:
IN_A_SURVEY = 20_000
IF_ENDLESS = 1000
IN_A_PROBE = 400
IN_A_SCORE = 5000
IN_A_PROOF = 200_000
PER_CHARACTER_PROBED = 20  # of the case
PER_CHARACTER_SCORED = 200
WRONG = 1  # the penalty for a result that is all but right
CRASH = 3
CAUGHT = 0.5  # more for a wrong result, if an `except` has hidden a crash
BROKEN = 1  # more, if it was right before
SLACK = 1  # by which the sample may get worse, when a probe gets better
MAX_COMPARED = 400  # characters of a result
ALIKE = 2  # edits of one line that are scored, of those that fail the probes in the same way
TURNED_AWAY = 0.25  # of one of those, for an edit that then spoils the sample
MAX_RETRIED = 100  # cases
MENDED_PER_SPOILT = 3
FRESH = 20  # cases that the learner has not been tried on
JITTER = 40  # bytes of code, by which an edit itself may move a crash

Texts = tuple[str, ...]  # one for each of the learner's functions


class Scorer:
    """The cases of one search, and the copies in which they are run."""

    def __init__(
        self,
        copies: Copies,
        trials: list[Trial],
        budget: Budget,
        stand_ins: Mapping[str, Function],
    ) -> None:
        """`stand_ins` are right answers, which run untraced and so far faster than the helpers."""
        self.stand_ins = stand_ins
        self.copies = copies
        self.budget = budget
        self.limits: dict[str, Any] = {"seconds": SECONDS, "since": memory_used()}
        self.outcomes: dict[object, float] = defaultdict(float)
        self.exercise = trials[0].exercise
        self.first = {id(trial.case): trial for trial in trials}  # what the learner's own code did
        self.expected = {key: trial.expected for key, trial in self.first.items()}
        fresh = [*self.exercise.cases_for(0), *spread(self.exercise.cases_for(1), FRESH)]
        distinct: dict[str, Case] = {}
        for case in [*(trial.case for trial in trials), *fresh]:
            distinct.setdefault(repr(case.values), case)
        self.cases = list(distinct.values())
        self.sample = sample_of(trials)
        if all(trial.fails for trial in trials):  # An endless loop may have ended them early.
            self.sample += [case for case in self.cases[1::SAMPLE][:2] if case not in self.sample]

    def made(self, texts: Texts, exact: bool = False) -> Function | None:
        """The function, if these texts make one."""
        self.budget.charge_making(len(texts), self.copies.data)
        with suppress(Exception):
            function: Function = self.copies.made(texts, **({} if exact else self.stand_ins))
            return function
        return None

    def tried(self, function: Function, case: Case, spare: int) -> Trial:
        """One trial, stopped `spare` lines after several times what the unedited code took."""
        if id(case) not in self.expected:
            self.expected[id(case)] = self.exercise.expected(case)
        first = self.first.get(id(case))
        lines = spare + (SLOWER * first.run.lines if first and not first.run.error else 0)
        expected = self.expected[id(case)]
        trial = attempt(self.exercise, function, case, expected, lines=lines, **self.limits)
        self.budget.charge(trial, lines)
        return trial

    def survey(self, texts: Texts) -> list[Trial]:
        """How these texts do on the sample."""
        function = self.made(texts)
        if not function:
            return []
        first = self.tried(function, self.sample[0], IN_A_SURVEY)
        spare = IF_ENDLESS if stop_reason(first.run) in LOOPS else IN_A_SURVEY
        return [first, *(self.tried(function, case, spare) for case in self.sample[1:])]

    def types(self, texts: Texts, watched: list[int], cases: list[Case]) -> dict[str, Types]:
        """For each of the `watched` texts, the types that its expressions have on these cases."""
        watcher = Watcher()
        with suppress(Exception):
            codes = [watcher.compiled(t) if i in watched else t for i, t in enumerate(texts)]
            function = self.copies.made(codes, **self.stand_ins, **{NOTE: watcher.note})
            for case in cases:
                run(case.calling(function), case.fresh(), lines=IF_ENDLESS, **self.limits)
        return watcher.types

    def answer_types(self, source: str) -> Types:
        """The same for the right answer."""
        watcher = Watcher()
        names = getattr(self.exercise.answer, "__globals__", {}) | {NOTE: watcher.note}
        with suppress(Exception):
            exec(watcher.compiled(source), names)
            for case in self.sample[:2] + self.sample[-2:]:
                answer = case.calling(names[self.exercise.name])
                run(answer, case.fresh(), lines=IF_ENDLESS, **self.limits)
        return watcher.types[source]

    def if_better(
        self, texts: Texts, line: int, probes: list[Trial], before: list[Trial]
    ) -> list[Trial]:
        """The trials of the sample, or none if the edit of this line is no new step forward."""
        function = self.made(texts)
        better = function and self.first_better(function, probes)
        if not function or not better:
            return []
        # On a small case, many edits give the same.
        roomy = better if better.case is probes[-1].case else self.probed(function, probes[-1])
        results = in_full(better.got), in_full(roomy.got)
        outcome = id(before), line, id(better.case), results, reach_of(roomy)
        if better.fails and self.outcomes[outcome] >= ALIKE:
            return []
        trials = self.scored(function, before)
        self.outcomes[outcome] += 1 if trials else TURNED_AWAY
        return trials

    def scored(self, function: Function, before: list[Trial]) -> list[Trial]:
        """The trials of the sample, or none if it does worse than `before`."""
        trials = []
        room = sum(map(penalty, before)) + SLACK
        for case in self.sample:
            trial = self.tried(function, case, IN_A_SCORE + PER_CHARACTER_SCORED * case.size)
            trials.append(trial)
            room -= penalty(trial)
            if room < 0 or stop_reason(trial.run) in LOOPS:
                return []
            if len(trials) <= len(before) and trial.fails and not before[len(trials) - 1].fails:
                room -= BROKEN
        return trials

    def probed(self, function: Function, probe: Trial) -> Trial:
        return self.tried(function, probe.case, IN_A_PROBE + PER_CHARACTER_PROBED * probe.case.size)

    def first_better(self, function: Function, probes: list[Trial]) -> Trial | None:
        """The first of a few failures that it improves on. Most edits are turned away here."""
        for probe in probes:
            trial = self.probed(function, probe)
            if stop_reason(trial.run) in LOOPS:
                return None
            if penalty(trial) < penalty(probe) or gets_further(trial, probe):
                return trial
            if trial.run.error and trial.got != probe.got:
                return None
        return None

    def proof(self, texts: Texts, must_raise: bool) -> list[Trial] | None:
        """The trials of every case, fresh ones too, if all pass."""
        function = self.made(texts, exact=True)
        if not function:
            return None
        trials = []
        for case in self.cases:
            trial = self.tried(function, case, IN_A_PROOF)
            if trial.fails:
                self.sample += [case] if case not in self.sample else []
                return None
            if must_raise and self.is_lucky_crash(trial):
                return None
            trials.append(trial)
        return trials

    def all_pass(self, texts: Texts) -> bool:
        """Whether every case passes, with the likeliest to fail first."""
        function = self.made(texts)
        cases = [*self.sample, *self.cases]
        return bool(function and not any(self.tried(function, c, IN_A_PROOF).fails for c in cases))

    def run_alike(self, one: Texts, other: Texts) -> bool:
        """Whether the two take as many lines as each other, on each case of the sample."""
        ours, theirs = ([trial.run.lines for trial in self.survey(each)] for each in (one, other))
        return ours == theirs

    def mostly_cures(self, texts: Texts) -> bool:
        """Whether it mends far more cases than it spoils. One mistake can hide another in a few."""
        function = self.made(texts)
        if not function:
            return False
        trials = list(self.first.values())[:MAX_RETRIED]
        now = [self.tried(function, trial.case, IN_A_SURVEY).fails for trial in trials]
        turns = Counter(
            bool(new) for old, new in zip(trials, now, strict=True) if bool(old.fails) != bool(new)
        )
        return turns[False] >= MENDED_PER_SPOILT * turns[True]

    def is_lucky_crash(self, trial: Trial) -> bool:
        """Whether an edit has got the right exception by accident, and not by a `raise`."""
        first = self.first.get(id(trial.case))
        if not trial.run.error or (first and not first.fails):
            return False
        frame = learner_frames(trial.run.error)[-1][0]
        return frame.f_code.co_code[frame.f_lasti] != opmap["RAISE_VARARGS"]


def lines_run(text: str, trials: list[Trial]) -> set[int]:
    """The lines of one edited text that these trials ran."""
    place = place_of(text)
    called = (each for trial in trials for each in trial.run.called.items())
    return {line for code, lines in called if code.co_filename == place for line in lines}


def reach_of(trial: Trial) -> int:
    """How many different lines it ran. Two edits may give one result, and one by doing less."""
    return sum(map(len, trial.run.called.values()))


def way_of_failing(trial: Trial) -> object:
    """What tells one way of failing from another."""
    is_crash = isinstance(trial.got, Raised)
    got = trial.got if is_crash else type(trial.got)
    return got, type(trial.expected), not trial.got, not trial.expected


def sample_of(trials: list[Trial]) -> list[Case]:
    """Some small cases of each way of failing, and then of each way of passing."""
    chosen = []
    for fails, number in ((True, SAMPLE), (False, SAMPLE // 2)):
        ways: dict[object, list[Case]] = defaultdict(list)
        for trial in (each for each in trials if bool(each.fails) is fails):
            ways[way_of_failing(trial)].append(trial.case)
        share = -(-number // max(len(ways), 1))
        turns = zip_longest(*(spread(cases, share) for cases in ways.values()))
        chosen += [case for turn in turns for case in turn if case][:number]
    return chosen


def spread(cases: list[Case], number: int) -> list[Case]:
    """So many of the cases, evenly from the smaller half."""
    smaller = cases[: max(len(cases) // 2, number)]
    return smaller[:: len(smaller) // number or 1][:number]


def penalty(trial: Trial) -> float:
    """0 for a pass; more for a result that is further from the right one; most for a crash."""
    if not trial.fails:
        return 0
    if isinstance(trial.got, Raised):
        return CRASH
    is_other_type = type(trial.got) is not type(trial.expected)
    far = distance(in_full(trial.got), in_full(trial.expected))
    has_caught_one = bool(trial.run.at_error)
    return WRONG + far * (1 - share_right(trial)) + is_other_type / 2 + CAUGHT * has_caught_one


def share_right(trial: Trial) -> float:
    """The share of a result's items, or of its lines, that are right and in their places."""
    ours, theirs = map(items, (trial.expected, trial.got))
    return sum(map(operator.eq, ours, theirs)) / max(len(ours), len(theirs), 1)


def in_full(result: object) -> str:
    """A result as text that is the same on every run."""
    return repr(sorted(map(repr, result)) if isinstance(result, set) else result)[:MAX_COMPARED]


@lru_cache(maxsize=4096)
def distance(got: str, expected: str) -> float:
    """From 0 to 1: the share of their characters, and of their runs of three, that they lack."""
    ours = runs(expected)
    theirs = runs(got)
    return 1 - 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


@lru_cache(maxsize=256)
def runs(text: str) -> Counter[object]:
    return Counter([*text, *zip(text, text[1:], text[2:], strict=False)])


def gets_further(trial: Trial, earlier: Trial) -> bool:
    """Whether both crashed, but this one later."""
    ends = [learner_frames(t.run.error)[-1:] if t.run.error else [] for t in (trial, earlier)]
    if not all(ends):
        return False
    now, then = (end[0][0].f_lasti for end in ends)
    return (trial.run.lines, now) > (earlier.run.lines, then + JITTER)
