"""Lesson 5: a list, a set, dead prefixes and a trie, judged by counts of work."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random
from string import ascii_lowercase
from typing import Any

from lesson_1 import letters, practice
from lesson_4 import LONGEST, MANY, NOT_A_SET, SCAN_MISTAKES, WORDS, lines, scans

from labtutor.lessons import (
    Exercise,
    Mistake,
    Rule,
    Trial,
    count_lines,
    count_searches,
    count_work,
    from_notebook,
)

Function = Callable[..., Any]
Words = set[str]

LONG = sorted(word for word in WORDS if len(word) > 2)
DEAD = "x" * 80
UNUSED = {"q" * length for length in range(1, 51)}  # words, and their prefixes, that no line has
SHORT_LINE = 8
IDLE = 1000  # lines: far more than any function needs for an empty line


def compares_every_word(scan_with_set: Function, rows: list[str], words: list[str]) -> bool:
    """It keeps the words in a list of its own. A set compares a piece only with its twin."""
    misses = []

    class Word(str):
        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            misses.append(str(self) != other)
            return not misses[-1]

        def lower(self) -> "Word":
            return self

    scan_with_set(rows, [*map(Word, words)])
    return sum(misses) > len(words) ** 2


def tries_every_piece(search: Function, line: str, words: Words, prefixes: Words) -> bool:
    """Lookups in a copy of a set cannot be counted, but the lines that make them can."""
    return line == DEAD and count_lines(search, line, words, prefixes) > len(DEAD) ** 2 / 3


def reads_a_whole_set(search: Function, line: str, words: Words, prefixes: Words) -> bool:
    """It does something for each word that is added to its sets, though none is in the line."""
    if len(line) > SHORT_LINE:
        return False
    seen = set[str]()

    class Watched(set[str]):
        def __iter__(self) -> Iterator[str]:
            for word in super().__iter__():
                seen.add(word)
                yield word

    usual = count_lines(search, line, {*words}, {*prefixes})
    padded = count_lines(search, line, Watched(words | UNUSED), Watched(prefixes | UNUSED))
    # A copy of a set is not watched, but a loop over the copy runs more lines.
    if seen >= UNUSED or padded - usual >= len(UNUSED):
        return True
    return count_lines(search, "", words, prefixes) > IDLE  # It reads another cell's set.


def copies_a_set(search: Function, line: str, words: Words, prefixes: Words) -> bool:
    """Python does the work for it, so it runs no more lines for larger sets."""
    if len(line) > SHORT_LINE:
        return False
    usual = count_work(search, line, words, prefixes)
    padded = count_work(search, line, words | UNUSED, prefixes | UNUSED)
    return padded - usual >= len(UNUSED)


def prefixes_of(words: Iterable[str]) -> Words:
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


def trie_of(words: Iterable[str]) -> Any:
    root: Any = {}
    for word in words:
        reduce(lambda node, letter: node.setdefault(letter, {}), word, root)["$"] = True
    return root


def lookups(rng: Random) -> list[tuple[str, list[str]]]:
    """Pieces at every place in a list, and pieces that are only a part of a word."""
    cases = [(p, LONG[:n]) for n in (0, 1, 2, 9) for p in (*LONG[:n], "ac", "acts")]
    many = [*letters(rng, MANY, 3), LONGEST]
    return [*cases, (LONGEST, many), (LONGEST[:-1] + "z", many), (LONGEST + "s", many)]


def set_scans(rng: Random) -> list[tuple[list[str], list[str]]]:
    return [(rows, LONG if words == WORDS else sorted(words)) for rows, words in scans(rng)]


def word_lists(rng: Random) -> list[tuple[list[str]]]:
    pairs = [["cat", other] for other in ("cot", "dog", "cats", "cat")]
    chosen = [["cat"], *pairs, ["cats", "cat"], LONG]
    wide = [f"{letter}at" for letter in ascii_lowercase]
    many = [*wide, *(LONGEST[:end] for end in range(MANY, 0, -1)), LONGEST]
    return [(words,) for words in [*chosen, *(letters(rng, 6, n, "abc") for n in (3, 5)), many]]


def starts(rng: Random) -> list[tuple[str, int, Any]]:
    """Lines and starts, with a trie of few enough words to read."""
    short = ("cat", "cats", "ca", "xcatsx", "caxt", "cxat" * 9)
    cases = [(line, ["cat", "cats"]) for line in short] + [(line, LONG) for line, _ in lines(rng)]
    near = [(line, i, trie_of(words)) for line, words in cases for i in range(min(len(line), 4))]
    crowded = trie_of([LONGEST[:end] for end in range(3, len(LONGEST) + 1)])
    return [*near, (LONGEST, 0, crowded), ("x" * MANY + "cat", MANY, trie_of(["cat"]))]


def with_prefixes(rng: Random) -> Iterator[tuple[str, set[str], set[str]]]:
    """Lesson 4's lines and long dead ones, each with few enough words to read."""
    for line, words in [*lines(rng), ("x" * 40, {"cat"}), (DEAD, {"cat"})]:
        few = {word for word in words if word in line} | {"cats"}
        yield line, few, prefixes_of(few)
    yield "aa", {"aaa"}, prefixes_of(["aaa"])  # An index of -1 would make the word.
    yield "ta", {"a", "at"}, prefixes_of(["a", "at"])  # A slice from -1 would find a short one.


def marks(trie: Any) -> int:
    """How many ends of words a trie has."""
    return str(trie).count("'$'")


def depth(trie: Any) -> int:
    """How many dicts deep a trie goes."""
    return 1 + max(map(depth, trie.values()), default=0) if isinstance(trie, dict) else 0


def several(trial: Trial) -> bool:
    return len(trial.case.get("words")) > 1


EXERCISES = [
    Exercise(
        from_notebook("is_listed"),
        lookups,
        rules=[
            Rule("reads on after a find", measure=count_work, times=2),
            Rule("in as a test", measure=count_searches),
        ],
    ),
    Exercise(
        from_notebook("scan_with_set"),
        set_scans,
        kinds="rows words",
        rules=[
            Rule("list read again and again", measure=count_work, times=3),
            Rule("no set made", measure=compares_every_word),
        ],
    ),
    Exercise(
        from_notebook("all_prefixes"),
        word_lists,
        mistakes=[NOT_A_SET],
        accepts=lambda t: t.got == t.expected | {""},
    ),
    Exercise(
        from_notebook("words_in_line"),
        with_prefixes,
        kinds="line constant constant",
        mistakes=SCAN_MISTAKES,
        rules=[
            Rule("whole set read on every call", measure=reads_a_whole_set),
            Rule("never gives up", measure=count_work, times=6, spare=30),
            Rule("tries every piece", measure=tries_every_piece),
            Rule("set copied on every call", measure=copies_a_set),
        ],
    ),
    Exercise(
        from_notebook("build_trie"),
        word_lists,
        mistakes=[
            Mistake(
                "no end marks",
                when=lambda t: isinstance(t.got, dict) and t.got and not marks(t.got),
            ),
            Mistake(
                "branch overwritten",
                when=lambda t: several(t) and 0 < marks(t.got) < marks(t.expected),
            ),
            Mistake(
                "not back to the root",
                when=lambda t: several(t) and depth(t.got) > depth(t.expected),
            ),
        ],
    ),
    Exercise(
        from_notebook("words_from"),
        starts,
        kinds="line start constant",
        rules=[Rule("never gives up", measure=count_work, times=3, spare=10)],
    ),
]


def sorted_lookups(rng: Random) -> list[tuple[str, list[str]]]:
    many = sorted(set(letters(rng, MANY**2, 4)))
    near = [(piece, sorted(words)) for piece, words in lookups(rng)]
    return [*near, (many[0], many), (many[-1], many), (many[MANY], many), ("zzzzz", many)]


def boards(rng: Random) -> list[tuple[list[str], Any]]:
    small = [["cat"], ["tac"], ["cta"], ["ca", "xt"], ["cx", "ta"], ["ta"], ["co", "ta"], ["atxc"]]
    return [(rows, trie_of(LONG)) for rows in [*small, letters(rng, 4, 4, "acotxyz")]]


TIMES = [(0, 2, 1), (1, 3, 1), (4, 3, 1), (5, 3, 1), (90, 25, 5), (2.5, 1.5, 0.5)]
NOT_HALVED = "It reads too many words. Each comparison should rule out half of those that are left."


# The tasks of "Go further".
EXERCISES += [
    practice(
        "is_listed_by_halves",
        sorted_lookups,
        kinds="fixed",
        rules=[Rule("does not halve", NOT_HALVED, measure=count_work, times=2, spare=20)],
    ),
    practice("scans_to_pay", TIMES, kinds="fixed"),
    practice("boggle", boards, kinds="rows constant"),
]
