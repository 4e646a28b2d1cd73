"""When two letters count as the same, and which characters of a word take a cell."""

import re
import unicodedata

# Spaces, hyphens, apostrophes and full stops.
SKIPPED = re.compile(r"[\s\-\u00ad\u200c\u200d\u2010-\u2015'`´‘’ʼ.]")


def composed(text: str) -> str:
    """`text` with each letter and its accents as one character, wherever Unicode has one."""
    return unicodedata.normalize("NFC", text)


def spelling(word: str) -> str:
    """The characters of `word` that take a cell each: "ice cream" gives "icecream"."""
    return SKIPPED.sub("", composed(word))


def fold(text: str, ignore_accents: bool = False) -> str:
    """`text` without its letter case, one character for one, so that no position shifts."""
    if text.isascii():
        return text.lower()
    return text.translate({ord(c): fold_letter(c, ignore_accents) for c in set(text)})


def fold_letter(letter: str, ignore_accents: bool) -> str:
    """The one character that stands for `letter` in all of its cases."""
    if ignore_accents:
        base, *accents = list(unicodedata.normalize("NFD", letter))
        if all(unicodedata.combining(accent) for accent in accents):
            letter = base
    # Going through the capital joins σ with ς. The capital of ß is two letters, so ß stays,
    # and İ in lower case is an i and a loose dot, of which we keep the i.
    capital = letter.upper()
    return (capital if len(capital) == 1 else letter).lower()[0]
