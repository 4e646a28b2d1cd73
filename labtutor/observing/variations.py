"""New cases in the likeness of a fixed list, to tell a function from a table of its results."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from .cases import GENERAL, Case
from .scenario import Scenario

TRIES = 5  # for each case that is wanted
OURS = {kind.name for kind in GENERAL}  # A subject's own kinds have rules that we do not know.
NUMERAL = re.compile(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]+)?")
DIGITS = 2  # of a varied float, after the point


def variations(cases: Sequence[Case], rng: Random, wanted: int) -> list[Case]:
    """Each argument keeps to what all the cases have in common, such as a range or an order."""
    seen = {repr(case.values) for case in cases}
    found: dict[str, Case] = {}
    for _ in range(TRIES * wanted):
        case = rng.choice(cases)
        alike = [each.values for each in cases if each.shape == case.shape]
        values = tuple(
            varied(value, [own[at] for own in alike], rng) if case.kinds[at] in OURS else value
            for at, value in enumerate(case.values)
        )
        if repr(values) not in seen and len(found) < wanted:
            found[repr(values)] = replace(case, values=values)
    return sorted(found.values(), key=lambda case: case.size)


def varied(value: Any, others: list[Any], rng: Random) -> Any:
    """Another value like this one. `others` are all that stand in its place in any case."""
    alike = [each for each in others if type(each) is type(value)]
    if type(value) in (int, float):
        return varied_number(alike, rng)
    if type(value) is str:
        return varied_text(value, alike, rng)
    if type(value) is Scenario:
        return replace(value, typed=varied_numerals(value.typed, [e.typed for e in alike], rng))
    if type(value) is dict:
        inner = [item for each in alike for item in each.values()]
        return {key: varied(item, inner, rng) for key, item in value.items()}
    if type(value) is tuple and len({*map(len, alike)}) == 1:  # Each place has its own meaning.
        return tuple(
            varied(item, [each[at] for each in alike], rng) for at, item in enumerate(value)
        )
    if type(value) in (list, tuple, set):
        return varied_items(value, alike, rng)
    return value


def varied_number(numbers: list[Any], rng: Random) -> Any:
    """One between the least and the greatest; or a little above, if all those are taken."""
    low = min(numbers)
    high = max(numbers)
    if isinstance(low, float):
        return round(rng.uniform(low, high if high > low else low + 1), DIGITS)
    taken = len(set(numbers))
    return rng.randint(low, high if high - low >= 2 * taken else high + taken)


def varied_numerals(typed: tuple[str, ...], others: list[tuple[str, ...]], rng: Random) -> Any:
    """Other numbers are typed. A word stays, since it may be a command."""
    lines = list(typed)
    for at, line in enumerate(typed):
        if NUMERAL.fullmatch(line):
            kind = float if "." in line else int
            alike = [each[at] for each in others if each[at:] and NUMERAL.fullmatch(each[at])]
            numbers = [kind(each) for each in alike if ("." in each) == ("." in line)]
            lines[at] = str(varied_number(numbers, rng))
    return tuple(lines)


def varied_text(text: str, texts: list[str], rng: Random) -> str:
    """Its words or, if it is one word, its characters, with some changed for other texts' own."""
    has_words = any(" " in each for each in texts)
    parts = text.split(" ") if has_words else list(text)
    pool = [part for each in texts for part in (each.split(" ") if has_words else each)]
    if parts:
        parts[rng.randrange(len(parts))] = rng.choice(pool)
    return (" " if has_words else "").join(parts)


def varied_items(items: Any, alike: list[Any], rng: Random) -> Any:
    """As many items, which are in order, or all different, if they are so in every case."""
    inner = [item for each in alike for item in each]
    new = [varied(item, inner, rng) for item in items]
    if all(len({*map(repr, each)}) == len(each) for each in alike) and len({*map(repr, new)}) < len(
        new
    ):
        return items
    is_comparable = {*map(type, inner)} in ({int}, {float}, {int, float}, {str})
    if is_comparable and all(list(each) == sorted(each) for each in alike):
        new.sort()
    return type(items)(new)
