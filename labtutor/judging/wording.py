"""A program's own words for an answer, such as "Could not find cat" for "cat not found"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..observing.plain import output_lines
from .trial import Trial

WORD = re.compile(r"[^\W\d_]{2,}")
MAX_LINES = 10_000  # of one run, that are read

Words = tuple[str, ...]


@dataclass(frozen=True)
class Sentence:
    """A line of output, in two parts."""

    line: str
    facts: Words  # its numbers, and its words that are from the input
    wording: Words  # its other words


def flat(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        yield from flat(value) if isinstance(value, list | tuple) else [str(value)]


def words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in WORD.findall(text.lower())}


def sentences_in(output: str, trial: Trial) -> list[Sentence]:
    """The lines that have both facts and words."""
    given = {word for value in flat(trial.case.values) for word in value.lower().split()}
    found = []
    for line in map(str.strip, output_lines(output)[:MAX_LINES]):
        words = re.findall(r"\w+", line.lower())
        facts = tuple(word for word in words if word in given or word.isdecimal())
        wording = tuple(word for word in words if word not in facts)
        if facts and words_in(wording):
            found.append(Sentence(line, facts, wording))
    return found


class Wordings:
    """What all of a program's runs show of how it puts things."""

    def __init__(self, trials: list[Trial], known: set[str]) -> None:
        """`known` has the words of every input and every right output."""
        self.known = known
        self.right: dict[int, set[Words]] = defaultdict(set)  # by the number of facts
        self.remarks: set[Words] = set()
        for trial in trials:
            for each in sentences_in(trial.expected, trial):
                self.right[len(each.facts)].add(each.wording)
            self.remarks.update(remarks_among(sentences_in(trial.got, trial)))

    def answers(self, trial: Trial) -> dict[str, str]:
        """For each line that gives a missing answer in other words, that answer.

        An answer is known by its facts alone only if no other kind of answer has as many.
        """
        printed = sentences_in(trial.got, trial)
        said = {each.line for each in printed}
        right = (each for each in sentences_in(trial.expected, trial) if each.line not in said)
        missing = {each.facts: each.line for each in right if len(self.right[len(each.facts)]) == 1}
        own = (each for each in printed if self.is_its_own(each.wording))
        return {each.line: missing[each.facts] for each in own if each.facts in missing}

    def is_its_own(self, wording: Words) -> bool:
        return wording not in self.remarks and bool(words_in(wording) - self.known)


def remarks_among(sentences: list[Sentence]) -> Iterator[Words]:
    """The wording of each line, such as "Looking for cat", of whose facts another says more."""
    starts = {each.facts[:length] for each in sentences for length in range(len(each.facts))}
    return (each.wording for each in sentences if each.facts in starts)
