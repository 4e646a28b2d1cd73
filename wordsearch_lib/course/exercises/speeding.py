"""The exercises of lesson 5: a list, a set, dead prefixes and a trie, judged by counts of work."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from ... import steps
from ...running.tracing import run
from ..counting import count_work
from ..diagnosis import ORDER, like, when
from ..exercise import Exercise, Function, Mistake, Trial
from ..trials import fresh
from .reading import letters
from .scanning import NOT_A_SET, REPEATS, WORDS, WRONG_IN_LINE, known, lines, scans

Trie = dict[str, Any]
END = "$"
LONG = sorted(word for word in WORDS if len(word) > 2)


def is_listed(piece: str, words: list[str]) -> bool:
    return piece in words


def scan_with_set(rows: list[str], words: list[str]) -> list[str]:
    return steps.scan_grid(rows, set(words))


def all_prefixes(words: Iterable[str]) -> set[str]:
    return some_prefixes(words, 1, 0)


def some_prefixes(words: Iterable[str], first: int, short: int) -> set[str]:
    return {word[:n] for word in words for n in range(first, len(word) + 1 - short)}


def words_in_line(line: str, dictionary: set[str], prefixes: set[str]) -> list[str]:
    found = []
    for start in range(len(line)):
        for end in range(start + 3, len(line) + 1):
            if line[start:end] not in prefixes:
                break
            found += [line[start:end]] * (line[start:end] in dictionary)
    return found


def build_trie(words: Iterable[str]) -> Trie:
    trie: Trie = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node[END] = True
    return trie


def words_from(line: str, start: int, trie: Trie) -> list[str]:
    found = []
    for i in range(start, len(line)):
        if line[i] not in trie:
            break
        trie = trie[line[i]]
        found += [line[start : i + 1]] * (END in trie)
    return found


def skipping(line: str, start: int, trie: Trie) -> list[str]:
    """words_from, but stepping over a letter that leads nowhere."""
    found = []
    for i in range(start, len(line)):
        if line[i] in trie and END in (trie := trie[line[i]]):
            found.append(line[start : i + 1])
    return found


def too_much(name: str, answer: Function, times: int, spare: int) -> Mistake:
    """The rule against doing several times the work that `answer` does."""

    def works_too_hard(trial: Trial) -> bool:
        if trial.got != trial.expected:
            return False
        theirs = run(count_work, [trial.function, *fresh(trial.args)]).value or 0
        return bool(theirs > times * count_work(answer, *fresh(trial.args)) + spare)

    return when(name, works_too_hard)


def word_lists(rng: Random) -> list[tuple[list[str]]]:
    chosen = [
        ["cat"],
        ["cat", "cot"],
        ["cat", "dog"],
        ["cats", "cat"],
        ["cat", "cats"],
        ["cat", "cat"],
    ]
    return [(words,) for words in [*chosen, LONG, *(letters(rng, 6, n, "abc") for n in (3, 5))]]


def starts(rng: Random) -> list[tuple[str, int, Trie]]:
    """Lines and starts, with a trie of few enough words to read."""
    cases = [
        (line, ["cat", "cats"]) for line in ("cat", "cats", "ca", "xcatsx", "caxt", "cxat" * 9)
    ]
    cases += [(line, LONG) for line, _ in lines(rng)]
    return [(line, i, build_trie(words)) for line, words in cases for i in range(min(len(line), 4))]


def with_prefixes(rng: Random) -> Iterator[tuple[str, set[str], set[str]]]:
    """Lesson 4's lines and a long dead one, each with few enough words to read."""
    for line, words in [*lines(rng), ("x" * 40, {"cat"})]:
        few = {word for word in words if word in line} | {"cats"}
        yield line, few, all_prefixes(few)


def marks(trie: Any) -> int:
    """How many ends of words a trie has."""
    return str(trie).count(repr(END))


LESSON_5 = [
    Exercise(
        is_listed,
        lambda rng: [
            (piece, LONG[:n]) for n in (0, 1, 2, 9) for piece in (*LONG[:n], "ac", "acts")
        ],
        mistakes=like("returns too early", lambda piece, words: piece in words[:1]),
        rules=[too_much("reads on after a find", is_listed, 2, 0)],
    ),
    Exercise(
        scan_with_set,
        lambda rng: [(rows, LONG) for rows, _ in scans(rng)],
        rules=[too_much("list read again and again", scan_with_set, 3, 0)],
    ),
    Exercise(
        all_prefixes,
        word_lists,
        mistakes=[
            *like("whole word missed", *(partial(some_prefixes, first=n, short=1) for n in (0, 1))),
            *like("returns too early", lambda words: all_prefixes(words[:1])),
            NOT_A_SET,
        ],
        accepts=lambda t: t.got == t.expected | {""},
    ),
    Exercise(
        words_in_line,
        with_prefixes,
        mistakes=[
            *known(
                {
                    name: [lambda *args, f=f: f(*args[:2]) for f in wrong]
                    for name, wrong in WRONG_IN_LINE.items()
                }
            ),
            *like(
                "prefix taken for a word",
                lambda line, _, prefixes: steps.words_in_line(line, prefixes),
            ),
            ORDER,
            REPEATS,
        ],
        rules=[too_much("never gives up", words_in_line, 6, 30)],
    ),
    Exercise(
        build_trie,
        word_lists,
        mistakes=[
            when("no end marks", lambda t: isinstance(t.got, dict) and t.got and not marks(t.got)),
            when(
                "branch overwritten",
                lambda t: len(t.args["words"]) > 1 and 0 < marks(t.got) < marks(t.expected),
            ),
            when(
                "not back to the root",
                lambda t: len(t.args["words"]) > 1 and len(str(t.got)) >= len(str(t.expected)),
            ),
        ],
    ),
    Exercise(
        words_from,
        starts,
        mistakes=[
            *like("longer words missed", lambda *args: words_from(*args)[:1]),
            *like("last substring missed", lambda line, *rest: words_from(line[:-1], *rest)),
            *like("start ignored", lambda line, _, trie: words_from(line, 0, trie)),
            *like("never gives up", skipping),
        ],
        rules=[too_much("never gives up", words_from, 3, 10)],
    ),
]
