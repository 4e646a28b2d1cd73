"""Which word a typing mistake was meant to be."""

from collections.abc import Iterable
from functools import cache

LETTERS_PER_MISTAKE = 4


def likeliest(word: str, known: Iterable[str], shortest: int = 3) -> list[str]:
    """The known words that are nearest to this one, if any is near. Very short ones never are."""
    typed = word.lower()
    allowed = max(1, len(word) // LETTERS_PER_MISTAKE) if len(word) >= shortest else 0
    others = (each for each in dict.fromkeys(known) if each != word)
    near = (each for each in others if abs(len(each) - len(word)) <= allowed)
    distances = {each: distance(typed, each.lower()) for each in near}
    least = min([allowed, *distances.values()])
    return [each for each, far in distances.items() if far == least]


def distance(one: str, other: str) -> int:
    """How many letters must be added, dropped, changed or swapped to make one word the other."""

    @cache
    def between(i: int, j: int) -> int:
        if not i or not j:
            return i + j
        if one[i - 1] == other[j - 1]:
            return between(i - 1, j - 1)
        ways = [between(i - 1, j), between(i, j - 1), between(i - 1, j - 1)]
        if i > 1 and j > 1 and one[i - 2 : i] == other[j - 2 : j][::-1]:
            ways.append(between(i - 2, j - 2))
        return 1 + min(ways)

    return between(len(one), len(other))
