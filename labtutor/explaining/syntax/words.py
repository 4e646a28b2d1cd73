"""Edits for a keyword that is misspelt or used as a name, and for a name or a sign that is odd."""

import keyword
import re
from collections.abc import Callable, Iterator
from functools import partial
from unicodedata import normalize

from ..spelling import likeliest
from .habits import SAYS, spelt_out
from .text import Edit, Line, Text

LEADING = """if elif else for while def class return import from try except finally with break
continue raise assert global del print""".split()  # noqa: SIM905
BETWEEN = ("in", "and", "or", "not", "is", "as", "if", "else", "for", "import", "lambda", "range")
FIRST_WORD = re.compile(r"^\s*([A-Za-z]+)\b(?!\s*[-+*/]?=[^=]|\.)")
MIDDLE_WORD = re.compile(r"(?<=[\w)\]∎] )([A-Za-z]+)(?= [\w(\[∎])")
RUN_TOGETHER = re.compile(r"^(\s*(?:def|class|for|while|if|elif|return|import))(?=\w)")
GIVEN_A_VALUE = spelt_out(
    r"(?:^\s*|[(,]\s*)(<KEYWORD>)\s*=(?!=)|\bfor (?:\w+, *)?(<KEYWORD>)(?:, *\w+)? in\b"
    r"|\bdef (<KEYWORD>)|\bdef \w+\((?:.*, *)?(<KEYWORD>) *[,)]"
)
SPLIT_NAME = spelt_out(
    r"^\s*(?:def |class |for )?((?!<KEYWORD>|self\b|\w+ *= )<NAME>(?:[ -](?!in\b)\w+)+)"
    r"(?=\s*[-+]?=(?!=)|\(.*:$|:$| in\b)"
)
WIDE = "([\uff01-\uff5e])"
ODD_NAME = r"^\s*(?:def )?(\d+[A-Za-z_]\w*|\w*[$@?!%&]+\w*)(?=\s*=(?!=)|\(.*:$)"

narrow = partial(normalize, "NFKC")


def word_edits(text: Text) -> Iterator[Edit]:
    for line in text.suspects:
        yield from misspelt_keywords(line)
        yield from wide_signs(line, text)
    for line in text.lines:
        yield from keywords_as_names(line, text)
        yield from bad_names(line, text)


def misspelt_keywords(line: Line) -> Iterator[Edit]:
    for pattern, keywords in ((FIRST_WORD, LEADING), (MIDDLE_WORD, BETWEEN)):
        for found in pattern.finditer(line.code):
            word = found[1]
            if keyword.iskeyword(word) or word in keywords:
                continue
            for meant in likeliest(word, keywords, shortest=2):
                is_case = meant == word.lower()
                says = SAYS["capitals" if is_case else "misspelt"].format(word, meant)
                cost = 1 if is_case or pattern is FIRST_WORD else 1.5
                yield Edit({line.number: line.spliced(*found.span(1), meant)}, says, cost)
    for found in RUN_TOGETHER.finditer(line.code):
        spaced = line.spliced(found.end(), found.end(), " ")
        yield Edit({line.number: spaced}, SAYS["no space"].format(found[1].strip()), 1.2)


def wide_signs(first: Line, text: Text) -> Iterator[Edit]:
    """The full-width signs of an East Asian keyboard, in every line."""
    if found := re.search(WIDE, first.code):
        texts = rewritten(first, text, WIDE, narrow)
        yield Edit(texts, SAYS["look-alike"].format(found[0], narrow(found[0])))


def renamed(first: Line, text: Text, pattern: str, new: str) -> dict[int, str]:
    return rewritten(first, text, pattern, lambda old: new)


def rewritten(
    first: Line, text: Text, pattern: str, change: Callable[[str], str]
) -> dict[int, str]:
    """Each line that has the pattern, with a change to what its first group finds."""
    texts = {first.number: first.text}
    for line in text.lines:
        for found in reversed(list(re.finditer(pattern, line.code))):
            now = texts.get(line.number, line.text)
            texts[line.number] = now[: found.start(1)] + change(found[1]) + now[found.end(1) :]
    return texts


def keywords_as_names(line: Line, text: Text) -> Iterator[Edit]:
    for found in re.finditer(GIVEN_A_VALUE, line.code):
        word = next(filter(None, found.groups()))
        # It is a name wherever no keyword could stand: before or after a sign.
        before_a_sign = r"(?=\s*(?:[-+*/]?=|[,.)\]<>!]|[-+*/%] |in\b))"
        after_a_sign = r"(?:[-+*/%=<>(\[,]|\b(?:def|in|return|if|while)) *"
        use = rf"(?:{after_a_sign}(?={word} *(?:$|[:(\[]|and\b|or\b))|\b(?={word}{before_a_sign}))"
        texts = renamed(line, text, rf"{use}({word})\b", f"my_{word}")
        yield Edit(texts, SAYS["keyword as a name"].format(word), 1.2)


def bad_names(line: Line, text: Text) -> Iterator[Edit]:
    if line.inside:
        return
    if found := re.search(SPLIT_NAME, line.code):
        name = found[1]
        texts = renamed(line, text, rf"\b({re.escape(name)})\b", re.sub("[ -]", "_", name))
        cost = 1 if texts.keys() - {line.number} else 1.3
        yield Edit(texts, SAYS["split name"].format(name), cost)
    if found := re.search(ODD_NAME, line.code):
        name = found[1]
        new = re.sub(r"^(\d+)_?(\w+)", r"\2_\1", re.sub(r"\W", "", name))
        texts = renamed(line, text, rf"(?<!\w)({re.escape(name)})(?!\w)", new)
        yield Edit(texts, SAYS["odd name"].format(name), is_shown=not name[0].isdigit())
