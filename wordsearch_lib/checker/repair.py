"""Find the line to look at, by searching for the smallest edit that passes every case.

The search is best first. An edit is tried on a few failing cases, and scored on a sample only if
it does better on one. Its effort is counted, not timed, so the same code gets the same repair.
"""

import heapq
import inspect
import re
import textwrap
import time
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from dis import opmap
from os.path import commonprefix

from ..running.errors import LOOPS, learners_frames, stop_reason
from ..running.sandbox import Sandbox
from ..running.source import Definition, gathered
from .arguments import Case
from .diagnosis import TEXTS
from .edits import Edit, Editor
from .exercise import Function, Raised, Trial
from .trial import attempt, outcome

EFFORT = 3_000_000  # in lines run; a call and a compilation each count as several
MAX_SECONDS = 2.4  # of processor time for the whole check, on a computer too slow for the effort
MAX_LINES, MAX_EDITS, SAMPLE = 4, 4, 10
EMPTY = ("0", "[]", "()", "''", "{}", "set()", "True", "False")  # results to try returning
COSTS = {kind: change["cost"] for kind, change in TEXTS["changes"].items()}

Texts = tuple[str, ...]  # one for each of the learner's functions
Steps = tuple[tuple[int, Edit], ...]  # each edit, after the index of its function


@dataclass(frozen=True)
class Repair:
    """The mended functions, and the first edit, which is to the function `where`."""

    changed: list[tuple[Definition, str]]
    where: Definition
    edit: Edit
    alone: bool  # whether no other line is changed


class Spent(Exception):
    """The effort is used up."""


def repaired(trials: list[Trial], sound: Collection[str], seed: int, began: float) -> Repair | None:
    """A repair of the function in these trials, and of its helpers that are not known `sound`."""
    exercise, answer = trials[0].exercise, "pass"
    with suppress(OSError, TypeError, SyntaxError):
        compile(source := textwrap.dedent(inspect.getsource(exercise.answer)), "", "exec")
        answer = source
    definitions, others = gathered(trials[0].function, tuple(re.findall(r"(\w+)\(", answer)[1:]))
    if not definitions:
        return None
    with suppress(ValueError, Spent, RecursionError), warnings.catch_warnings(action="ignore"):
        sandbox = Sandbox(definitions, others, repr([trial.case.values for trial in trials]))
        search = Search(sandbox, trials, answer, seed, began)
        return search.best([i for i, each in enumerate(definitions) if each.name not in sound])
    return None


class Search:
    def __init__(
        self, sandbox: Sandbox, trials: list[Trial], answer: str, seed: int, began: float
    ) -> None:
        self.sandbox, self.answer, self.began = sandbox, answer, began
        self.exercise = exercise = trials[0].exercise
        self.original = tuple(each.text for each in sandbox.definitions)
        self.left = EFFORT - sum(trial.run.lines for trial in trials) * 3 // 4
        known = {id(trial.case): trial for trial in trials}
        self.usual = {key: t.run.lines for key, t in known.items() if not t.run.error}
        self.was_right = {key for key, trial in known.items() if not trial.fails}
        self.was_run = {each.name: lines_run(each, trials) for each in sandbox.definitions}
        self.expected = {key: trial.expected for key, trial in known.items()}
        cases = [*(t.case for t in trials), *exercise._cases(seed), *exercise._cases(seed + 1)]
        self.cases = list({repr(case.values): case for case in cases[::-1]}.values())[::-1]
        failed, passed = ([t.case for t in trials if bool(t.fails) is f] for f in (True, False))
        self.sample = [*spread(failed), *spread(passed or self.cases)]
        plain = (repr(t.expected) for t in trials if not isinstance(t.expected, Raised))
        self.results = [text for text in dict.fromkeys(plain) if text in EMPTY]

    def spend(self, effort: float) -> None:
        self.left -= int(effort)
        if self.left < 0 or time.thread_time() - self.began > MAX_SECONDS:
            raise Spent

    def tried(self, function: Function, case: Case, spare: int) -> Trial:
        """One trial, stopped `spare` lines after several times what the unedited code took."""
        if id(case) not in self.expected:
            self.expected[id(case)] = outcome(self.exercise, self.exercise.answer, case)
        lines = 3 * self.usual.get(id(case), 0) + spare
        trial = attempt(
            self.exercise, function, case, (), self.expected[id(case)], lines=lines, seconds=0.3
        )
        again = 1 + len(self.exercise.rules)  # A rule may run the function once more.
        self.spend(trial.run.lines * again + 120 + case.size[1] / 2 + 400 * self.exercise.prints)
        if stop_reason(trial.run) in ("memory", "endless") and trial.run.lines <= lines:
            self.spend(EFFORT / 6)  # Its few lines were slow ones.
        if len(shown := repr(trial.got)) > 5000 or "<a huge" in shown:
            self.spend(EFFORT / 30)
        return trial

    def made(self, texts: Texts) -> Function | None:
        self.spend(len(self.sandbox.data) / 20 + 40 * len(texts))
        with suppress(Exception):
            function: Function = self.sandbox.made(texts)
            return function
        return None

    def best(self, editable: list[int]) -> Repair | None:
        queue: list[tuple[float, int, Texts, Steps]] = [(0, 0, self.original, ())]
        seen = {self.original}
        while queue:
            *_, texts, steps = heapq.heappop(queue)
            if not (function := self.made(texts)):
                continue
            before = [self.tried(function, case, 20_000) for case in self.sample[:1]]
            spare = 1000 if stop_reason(before[0].run) in LOOPS else 20_000
            before += [self.tried(function, case, spare) for case in self.sample[1:]]
            if not (failed := [trial for trial in before if trial.fails]):
                continue
            probes = list({likeness(t): t for t in failed[::-1]}.values())
            probes = [failed[0], *(t for t in probes[::-1] if t is not failed[0])][:2]
            most = sum(map(penalty, before))
            for i, edit in self.edits(texts, editable, probes):
                new = (*texts[:i], edit.text, *texts[i + 1 :])
                if new in seen:
                    continue
                seen.add(new)
                self.spend(len(edit.text) * 0.8)
                score = self.score(new, probes, most)
                if score is None or not self.is_small(new):
                    continue
                if score == 0 and self.passes(new):
                    return self.repair(new, (*steps, (i, edit)))
                if len(steps) + 1 < MAX_EDITS:
                    cost = sum(COSTS[e.kind] for _, e in (*steps, (i, edit))) + len(steps)
                    if edit.kind == "name" and isinstance(probes[0].run.error, NameError):
                        score /= 3  # That had to be mended, whatever else is wrong.
                    heapq.heappush(queue, (score + cost / 3, len(seen), new, (*steps, (i, edit))))
        return None

    def edits(
        self, texts: Texts, editable: list[int], probes: list[Trial]
    ) -> list[tuple[int, Edit]]:
        """The edits that could matter to the probes, the likeliest first."""
        found, frames = [], learners_frames(probes[0].run.error) if probes[0].run.error else []
        for i in editable:
            place = f"<edit {hash(texts[i])}>"
            called = (item for trial in probes for item in trial.run.called.items())
            ran = {n for code, lines in called if code.co_filename == place for n in lines}
            crash = {n for frame, n in frames if frame.f_code.co_filename == place}
            editor = Editor(texts[i], self.answer, self.results)
            edits = list(editor.edits(ran)) if ran else []
            self.spend(15 * len(edits) + 5000)
            for edit in edits:
                cost = COSTS[edit.kind] - (edit.line in crash) / 4 + editor.doubt(edit)
                found.append((cost, i, edit))
        found.sort(key=lambda each: (each[0], -each[2].line))  # An early line can hide a slip.
        return [(i, edit) for _, i, edit in found]

    def score(self, texts: Texts, probes: list[Trial], most: float) -> float | None:
        """The penalties over the sample, or None if these texts are no step forward."""
        if not (function := self.made(texts)):
            return None
        for probe in probes:
            trial = self.tried(function, probe.case, 400 + 20 * probe.case.size[1])
            if stop_reason(trial.run) in LOOPS:
                return None
            if penalty(trial) < penalty(probe) - 0.01 or gets_further(trial, probe):
                break
        else:
            return None
        total = 0.0
        for case in self.sample:
            trial = self.tried(function, case, 5000 + 200 * case.size[1])
            total += penalty(trial)
            if total > most + 1 or stop_reason(trial.run) in LOOPS:
                return None
        return total

    def passes(self, texts: Texts) -> bool:
        """Whether every case passes, fresh ones too, by the learner's lines and not round them."""
        function, ran = self.made(texts), set[tuple[str, int]]()
        for case in self.cases:
            if not function or (trial := self.tried(function, case, 200_000)).fails:
                self.sample.insert(0, case)
                return False
            if trial.run.error and id(case) not in self.was_right and "raise " in self.answer:
                frame, _ = learners_frames(trial.run.error)[-1]  # A lucky crash is no `raise`.
                if frame.f_code.co_code[frame.f_lasti] != opmap["RAISE_VARARGS"]:
                    return False
            ran |= {(c.co_filename, n) for c, lines in trial.run.called.items() for n in lines}
        for own, new in zip(self.sandbox.definitions, texts, strict=True):
            lines = dict(enumerate(new.splitlines(), 1))
            alive = [line for n, line in lines.items() if (f"<edit {hash(new)}>", n) in ran]
            live, old = tokens("\n".join(alive)), tokens(own.text)
            shut_out = self.was_run[own.name] & {*lines.values()} - {*alive}
            if own.text != new and (shut_out or 2 * shared(old, live) < max(len(live), len(old))):
                return False
        return True

    def is_small(self, texts: Texts) -> bool:
        """Whether few lines are changed, and half of each function is kept, by line and by word."""
        changed = 0
        for old, new in zip(self.original, texts, strict=True):
            if old != new:
                self.spend(1000)
                a, b, words = code_lines(old), code_lines(new), tokens(old)
                changed += sum(max(i2 - i1, j2 - j1) for i1, i2, j1, j2 in hunks(a, b))
                if 2 * shared(a, b) < len(a) > 1 or 2 * shared(words, tokens(new)) < len(words):
                    return False
        return changed <= MAX_LINES

    def repair(self, texts: Texts, steps: Steps) -> Repair:
        """The repair without any change that a later edit made needless."""
        self.left = EFFORT
        for i, old in enumerate(self.original if len(steps) > 1 else ()):
            a, b = old.splitlines(True), texts[i].splitlines(True)
            for i1, i2, j1, j2 in reversed(list(hunks(a, b))):
                less = (*texts[:i], "".join([*b[:j1], *a[i1:i2], *b[j2:]]), *texts[i + 1 :])
                with suppress(Spent):
                    if self.passes(less):
                        texts, b = less, less[i].splitlines(True)
        pairs = zip(self.sandbox.definitions, texts, strict=True)
        changed = [(own, text) for own, text in pairs if text != own.text]
        where, edit = self.sandbox.definitions[steps[0][0]], steps[0][1]
        first, last = changes(where.text, edit.text), changes(where.text, texts[steps[0][0]])
        if any(each not in last for each in first):  # The first edit was itself edited, or undone.
            where, text = (where, texts[steps[0][0]]) if last else changed[0]
            a, spans = where.text.splitlines(), changes(where.text, text)
            gone = [n for i1, i2, _ in spans for n in range(i1 + 1, i2 + 1)]
            line = edit.line if edit.line in gone else gone[0] if gone else max(spans[0][0], 1)
            edit = Edit("several" if gone else "insert", line, a[line - 1].strip(), text, False)
        every = [change for own, text in changed for change in changes(own.text, text)]
        alone = len(steps) == 1 or sum(max(j - i, len(new)) for i, j, new in every) == 1
        return Repair(changed, where, edit, alone and edit.kind not in ("overwrites", "twice"))


def lines_run(own: Definition, trials: list[Trial]) -> set[str]:
    """The lines of a function that some trial ran, and that do something."""
    numbers = {n for trial in trials for n in trial.run.called.get(own.code, ())}
    lines = enumerate(own.text.splitlines(), own.code.co_firstlineno)
    ran = {line for n, line in lines if n in numbers and line.strip() != "pass"}
    return ran & {*code_lines(own.text)}


def spread(cases: list[Case]) -> list[Case]:
    """The first few, and a few from among the smaller ones after them."""
    rest = cases[SAMPLE // 2 : max(len(cases) * 2 // 3, SAMPLE)]
    return [*cases[: SAMPLE // 2], *rest[:: len(rest) // (SAMPLE // 2) or 1][: SAMPLE // 2]]


def likeness(trial: Trial) -> object:
    """What tells one way of failing from another."""
    return trial.got if isinstance(trial.got, Raised) else (type(trial.got), not trial.expected)


def penalty(trial: Trial) -> float:
    """0 for a pass; more for a result that is further from the right one; most for a crash."""
    if not trial.fails:
        return 0
    if isinstance(trial.got, Raised):
        return 3
    got, expected = repr(trial.got), repr(trial.expected)
    same = len(commonprefix([got, expected])) / max(len(got), len(expected))
    return 2 - same / 2 + (type(trial.got) is not type(trial.expected)) / 2


def gets_further(trial: Trial, earlier: Trial) -> bool:
    """Whether both crashed, but this one later."""
    ends = [learners_frames(t.run.error)[-1:] if t.run.error else [] for t in (trial, earlier)]
    if not all(ends):
        return False
    now, then = (end[0][0].f_lasti for end in ends)  # An edit itself moves this by a little.
    return (trial.run.lines, now) > (earlier.run.lines, then + 40)


def code_lines(text: str) -> list[str]:
    """The lines of a function, without its docstring, comments and blank lines."""
    lines = re.sub(r"(?s)(?<=\s)(\"\"\"|''').*?\1", "", text).splitlines()
    return [line for line in lines if not re.fullmatch(r"""\s*(#.*|"[^"]*"|'[^']*')?""", line)]


def tokens(text: str) -> list[str]:
    """The words and signs in a function's body."""
    lines = code_lines(text)
    body = [line for line in lines if not line.startswith(("def ", "@"))]
    return re.findall(r"\w+|[^\s\w(),:]", "\n".join(body or lines))


def hunks(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Where two lists differ: the start and end in the old one, and then in the new."""
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return ((i1, i2, j1, j2) for tag, i1, i2, j1, j2 in opcodes if tag != "equal")


def changes(old: str, new: str) -> list[tuple[int, int, list[str]]]:
    """The start and end of each stretch of old lines that goes, and the lines that come."""
    lines = new.splitlines()
    return [(i1, i2, lines[j1:j2]) for i1, i2, j1, j2 in hunks(old.splitlines(), lines)]


def shared(old: list[str], new: list[str]) -> int:
    return len(old) - sum(i2 - i1 for i1, i2, *_ in hunks(old, new))
