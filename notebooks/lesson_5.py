"""Lesson 5: a list, a set, dead prefixes and a trie, judged by counts of work."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase
from typing import Any

from labtutor.course.material import Material
from labtutor.judging.exercise import Exercise, Function, Sign, Trial
from labtutor.observing.work import count_work, work_of
from labtutor.running.guard import run

from .lesson_1 import letters
from .lesson_4 import LONGEST, MANY, SCAN_SIGNS, SET_SIGNS, WORDS, lines, scans

LONG = sorted(word for word in WORDS if len(word) > 2)
DEAD = "x" * 80
UNUSED = {"q" * length for length in range(1, 51)}  # words, and their prefixes, that no line has
SHORT_LINE = 8
IDLE = 1000  # lines: far more than any function needs for an empty line


def too_much(times: int, spare: int) -> Sign:
    """The rule against doing several times the work that the answer does."""

    def works_too_hard(trial: Trial) -> bool:
        if trial.got != trial.expected:
            return False
        theirs = run(count_work, [trial.function, *trial.case.fresh()]).value or 0
        return bool(theirs > times * count_work(trial.exercise.answer, *trial.case.fresh()) + spare)

    return works_too_hard


def has_python_search(trial: Trial) -> bool:
    """It leaves the work to `in`, `index` or `count`."""
    work = run(work_of, [trial.function, *trial.case.fresh()]).value
    return bool(trial.got == trial.expected and work and work["searched"])


def compares_every_word(trial: Trial) -> bool:
    """It keeps the words in a list of its own. A set compares a piece only with its twin."""
    misses = []

    class Word(str):
        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            misses.append(str(self) != other)
            return not misses[-1]

        def lower(self) -> "Word":
            return self

    rows, words = trial.case.fresh()
    run(trial.function, [rows, [*map(Word, words)]])
    return trial.got == trial.expected and sum(misses) > len(words) ** 2


def tries_every_piece(trial: Trial) -> bool:
    """Lookups in a copy of a set cannot be counted, but the lines that make them can."""
    is_dead = trial.case.get("line") == DEAD and trial.got == trial.expected
    return is_dead and trial.run.lines > len(DEAD) ** 2 / 3


def reads_a_whole_set(trial: Trial) -> bool:
    """It does something for each word that is added to its sets, though none is in the line."""
    line, words, prefixes = trial.case.fresh()
    if trial.got != trial.expected or len(line) > SHORT_LINE:
        return False
    seen = set[str]()

    class Watched(set[str]):
        def __iter__(self) -> Iterator[str]:
            for word in super().__iter__():
                seen.add(word)
                yield word

    padded = run(trial.function, [line, Watched(words | UNUSED), Watched(prefixes | UNUSED)])
    # A copy of a set is not watched, but a loop over the copy runs more lines.
    if seen >= UNUSED or padded.lines - trial.run.lines >= len(UNUSED):
        return True
    return run(trial.function, ["", words, prefixes]).lines > IDLE  # It reads another cell's set.


def copies_a_set(trial: Trial) -> bool:
    """Python does the work for it, so it runs no more lines for larger sets."""
    line, words, prefixes = trial.case.fresh()
    if trial.got != trial.expected or len(line) > SHORT_LINE:
        return False
    usual = run(count_work, [trial.function, line, words, prefixes]).value or 0
    padded = run(count_work, [trial.function, line, words | UNUSED, prefixes | UNUSED]).value or 0
    return bool(padded - usual >= len(UNUSED))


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


def starts(rng: Random, build_trie: Function) -> list[tuple[str, int, Any]]:
    """Lines and starts, with a trie of few enough words to read."""
    short = ("cat", "cats", "ca", "xcatsx", "caxt", "cxat" * 9)
    cases = [(line, ["cat", "cats"]) for line in short] + [(line, LONG) for line, _ in lines(rng)]
    near = [(line, i, build_trie(words)) for line, words in cases for i in range(min(len(line), 4))]
    crowded = build_trie([LONGEST[:end] for end in range(3, len(LONGEST) + 1)])
    return [*near, (LONGEST, 0, crowded), ("x" * MANY + "cat", MANY, build_trie(["cat"]))]


def with_prefixes(rng: Random, all_prefixes: Function) -> Iterator[tuple[str, set[str], set[str]]]:
    """Lesson 4's lines and long dead ones, each with few enough words to read."""
    for line, words in [*lines(rng), ("x" * 40, {"cat"}), (DEAD, {"cat"})]:
        few = {word for word in words if word in line} | {"cats"}
        yield line, few, all_prefixes(few)
    yield "aa", {"aaa"}, all_prefixes(["aaa"])  # An index of -1 would make the word.


def marks(trie: Any) -> int:
    """How many ends of words a trie has."""
    return str(trie).count("'$'")


def depth(trie: Any) -> int:
    """How many dicts deep a trie goes."""
    return 1 + max(map(depth, trie.values()), default=0) if isinstance(trie, dict) else 0


def several(trial: Trial) -> bool:
    return len(trial.case.get("words")) > 1


def exercises(lesson: Material) -> list[Exercise]:
    prefixes = lesson.exercise(
        "all_prefixes", word_lists, signs=SET_SIGNS, accepts=lambda t: t.got == t.expected | {""}
    )
    trie = lesson.exercise(
        "build_trie",
        word_lists,
        signs={
            "no end marks": lambda t: isinstance(t.got, dict) and t.got and not marks(t.got),
            "branch overwritten": lambda t: several(t) and 0 < marks(t.got) < marks(t.expected),
            "not back to the root": lambda t: several(t) and depth(t.got) > depth(t.expected),
        },
    )
    return [
        lesson.exercise(
            "is_listed",
            lookups,
            rules={"reads on after a find": too_much(2, 0), "in as a test": has_python_search},
        ),
        lesson.exercise(
            "scan_with_set",
            set_scans,
            "rows words",
            rules={"list read again and again": too_much(3, 0), "no set made": compares_every_word},
        ),
        prefixes,
        lesson.exercise(
            "words_in_line",
            lambda rng: with_prefixes(rng, prefixes.answer),
            "line constant constant",
            SCAN_SIGNS,
            rules={
                "whole set read on every call": reads_a_whole_set,
                "never gives up": too_much(6, 30),
                "tries every piece": tries_every_piece,
                "set copied on every call": copies_a_set,
            },
        ),
        trie,
        lesson.exercise(
            "words_from",
            lambda rng: starts(rng, trie.answer),
            "line start constant",
            rules={"never gives up": too_much(3, 10)},
        ),
    ]
