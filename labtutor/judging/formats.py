"""A program's output apart from its format: its spaces, its blank lines and its prompts.

A prompt is known by what no answer has: it is much the same in most runs, and it has a word that
is in no input and no right output.
Where every right line is printed, any other without their wording or their shape is one too.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..observing.plain import output_lines
from .trial import Trial
from .wording import WORD, Wordings, flat, words_in

TOKEN = re.compile(r"[\w./\\]*\w|\s+|.")
ASKING = re.compile(r".*?[:?>] *")  # the usual end of a prompt
MAX_LINES = 300  # of one run, that are searched for prompts
MAX_PROMPT = 200  # characters

# The format errors, as advice.toml names them.
PROMPT = "prompt"
BLANK = "blank line"
SPACE = "space at a line's end"
LINE = "line's format"
LINE_ENDS = "line ends"
LATE_CRASH = "late crash"


@dataclass(frozen=True)
class Tidied:
    """An output as it would be in the right format, and the errors that were taken out."""

    text: str
    errors: tuple[str, ...]


class Format:
    """What one program's runs show of its habits."""

    def __init__(self, groups: Iterable[list[Trial]]) -> None:
        """The runs in each group were started in the same way."""
        finished = [[*filter(has_two_texts, map(as_far_as_it_got, group))] for group in groups]
        trials = [trial for group in finished for trial in group]
        self.given = words_in(value for trial in trials for value in flat(trial.case.values))
        self.known = self.given | words_in(trial.expected for trial in trials)
        self.wordings = Wordings(trials, self.known)
        self.own_words = self.known - self.given  # those of the answers' wording
        self.shapes = {shape_of(line) for each in trials for line in output_lines(each.expected)}
        self.prompts: set[str] = set()
        self.chatter: set[str] = set()  # patterns of whole lines, such as "Looking for WORD"
        for group in finished:
            prompts = Counter(text for trial in group for text in {*self.prompts_in(trial)})
            chatter = Counter(text for trial in group for text in {*self.chatter_in(trial)})
            self.prompts |= {text for text, runs in prompts.items() if 2 * runs > len(group)}
            self.chatter |= {text for text, runs in chatter.items() if 2 * runs > len(group)}

    def is_foreign(self, text: str) -> bool:
        return bool(words_in([text]) - self.known)

    def strange_lines(self, trial: Trial) -> list[str]:
        """Its wrong lines, but for those that are an answer in other words."""
        answers = self.wordings.answers(trial)
        return [line for line in wrong_lines(trial) if line not in answers]

    def prompts_in(self, trial: Trial) -> Iterator[str]:
        """What may be a prompt: a wrong line, or its start, if that is no part of any answer."""
        right = {line.strip() for line in output_lines(trial.expected)} - {""}
        for line in self.strange_lines(trial):
            starts = [line[: -len(end)] for end in right if line.lower().endswith(end.lower())]
            starts += [found[0] for found in [ASKING.match(line)] if found]
            for text in filter(None, map(str.strip, starts or [line])):
                if self.is_foreign(text) or not any(map(str.isalnum, text)):
                    yield text

    def chatter_in(self, trial: Trial) -> Iterator[str]:
        """A pattern for each wrong line that tells of the input, in none of an answer's words."""
        for line in self.strange_lines(trial):
            if self.is_foreign(line) and not words_in([line]) & self.own_words:
                yield "".join(map(self.pattern_for, TOKEN.findall(line)))

    def pattern_for(self, token: str) -> str:
        is_fixed = self.is_foreign(token) if token.isalpha() else not re.search(r"\w", token)
        return re.escape(token) if is_fixed else r"\S+"

    def unprompted(self, line: str, right: Collection[str]) -> str:
        """A line without the prompts at its start. One ends inside a word only before an answer."""
        while found := [each for each in self.prompts if line.lstrip().startswith(each)]:
            prompt = max(found, key=len)
            rest = line.lstrip().removeprefix(prompt)
            if (prompt[-1] + rest[:1]).isalnum() and rest not in right:
                break
            line = rest.lstrip(" ")
        return line

    def without_asides(self, lines: list[str], right: list[str]) -> list[str]:
        """If these have every right line, those are kept, and any others that are like one."""
        wanted = Counter(right)
        if wanted - Counter(lines):
            return lines
        kept = []
        for line in lines:
            is_like_an_answer = shape_of(line) in self.shapes or words_in([line]) & self.own_words
            if wanted[line] > 0 or not line.strip() or is_like_an_answer:
                kept.append(line)
            wanted[line] -= 1
        return kept

    def without_foreign_words(self, line: str) -> str:
        return WORD.sub(lambda word: "" if self.is_foreign(word[0]) else word[0], line)

    def tidied(self, trial: Trial) -> Tidied:
        """As `in_format`. A crash after all of a right output is only a format error too."""
        tidied = self.in_format(as_far_as_it_got(trial))
        if not trial.error:
            return tidied
        if trial.expected and tidied.text == trial.expected:
            return Tidied(tidied.text, (*tidied.errors, LATE_CRASH))
        return Tidied(trial.got, ())

    def in_format(self, trial: Trial) -> Tidied:
        """What a run printed, with each line that says the right thing in the right format."""
        if not has_two_texts(trial) or trial.got == trial.expected:
            return Tidied(trial.got, ())
        right = [line for line in output_lines(trial.expected) if line.strip()]
        printed = output_lines(trial.got)
        own = [line if line in right else self.unprompted(line, right) for line in printed]
        own = self.without_asides(own, right)
        answers = self.wordings.answers(replace(trial, got="".join(own)))
        worded = [f"{answers[line.strip()]}\n" if line.strip() in answers else line for line in own]
        lines = list(self.mended(worded, right, partial(what_it_says, trial)))
        errors = [PROMPT] * (own != printed) + [LINE] * (worded != own)
        errors += [error for line in lines for error in line.errors]
        texts = [line.text for line in lines if line.text]
        if is_on_other_lines(texts, right, trial):
            errors += [LINE] * ("".join(texts).split() != trial.expected.split())
            return Tidied(trial.expected, tuple(dict.fromkeys([LINE_ENDS, *errors])))
        if PROMPT not in errors and blanks_in(trial.got) != blanks_in(trial.expected):
            errors.append(BLANK)
        for at in blanks_in(trial.expected):
            texts.insert(at, "\n")
        return Tidied("".join(texts), tuple(dict.fromkeys(errors)))

    def mended(
        self, lines: list[str], right: list[str], said: Callable[[str], tuple[str, ...]]
    ) -> Iterator[Tidied]:
        """Each line that is not blank: in the right format, left out, or wrong and as it was."""
        in_format = {said(line): line for line in right}
        lacking = Counter(map(said, right)) - Counter(map(said, lines))
        for line in filter(str.strip, lines):
            key = said(line)
            reworded = said(self.without_foreign_words(line))
            if key not in in_format and lacking[reworded] > 0:
                lacking[key := reworded] -= 1
            if mended := in_format.get(key):
                error = SPACE if mended.rstrip() == line.rstrip() else LINE
                yield Tidied(mended, (error,) if mended != line else ())
            elif not key or any(re.fullmatch(p, line.strip()[:MAX_PROMPT]) for p in self.chatter):
                yield Tidied("", (PROMPT,))
            else:
                yield Tidied(line, ())


def shape_of(line: str) -> str:
    """A line's signs and spaces, with one mark for each word and another for each number."""
    return re.sub(r"-?[\d.]*\d", "0", re.sub(r"[^\W\d]+", "a", line))


def what_it_says(trial: Trial, line: str) -> tuple[str, ...]:
    """A line's letters and numbers."""
    parts = trial.says(line)
    return tuple(part for part in parts if part[-1:].isalnum())


def as_far_as_it_got(trial: Trial) -> Trial:
    """The trial with what it printed before a crash as its result."""
    has_crashed = trial.error and not trial.error.stop
    printed = trial.observation.printed
    return replace(trial, got=printed) if has_crashed and printed else trial


def is_on_other_lines(lines: list[str], right: list[str], trial: Trial) -> bool:
    """Whether these say all that the right lines say, in order, but on more lines or fewer."""
    says_the_same = what_it_says(trial, "".join(lines)) == what_it_says(trial, "".join(right))
    return says_the_same and len(lines) != len(right)


def has_two_texts(trial: Trial) -> bool:
    return isinstance(trial.got, str) and isinstance(trial.expected, str)


def wrong_lines(trial: Trial) -> list[str]:
    right = {line.strip() for line in output_lines(trial.expected)}
    lines = (line.strip() for line in output_lines(trial.got)[:MAX_LINES])
    return [line for line in lines if line not in right and 0 < len(line) < MAX_PROMPT]


def blanks_in(text: str) -> list[int]:
    return [at for at, line in enumerate(output_lines(text)) if not line.strip()]
