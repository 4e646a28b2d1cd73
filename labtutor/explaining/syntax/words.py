"""Edits for a keyword that is misspelt or used as a name, and for a name or a sign that is odd."""

import keyword
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from unicodedata import normalize

from ..spelling import likeliest
from .habits import SAYS, and_others, spelt_out
from .splitting import Statement
from .text import BREAK_IN_STRING, Edit, Line, Text

LEADING = """if elif else for while def class return import from try except finally with break
continue raise assert global del print""".split()  # noqa: SIM905
BETWEEN = ("in", "and", "or", "not", "is", "as", "if", "else", "for", "import", "lambda", "range")
JUMBLED = [word for word in LEADING if len(word) > len("file")]  # which is no jumble of `elif`
FIRST_WORD = re.compile(r"^\s*([A-Za-z]+)\b(?!\s*[-+*/]?=[^=]|\.)")
MIDDLE_WORD = re.compile(r"(?<=[\w)\]∎] )([A-Za-z]+)(?= [\w(\[∎])")
RUN_TOGETHER = re.compile(r"(\s*(?:def(?=\w+\()|class|for|while|if|elif|return|import|from))(?=\w)")
GIVEN_A_VALUE = spelt_out(
    r"(?:^\s*|[(,]\s*)(<KEYWORD>)\s*(?:,[\w, ]*)?=(?!=)"
    r"|\bfor (?:\w+, *)?(<KEYWORD>)(?:, *\w+)? in\b"
    r"|\bdef (<KEYWORD>)|\bdef \w+\((?:.*, *)?(<KEYWORD>) *[,)]"
)
SPLIT_NAME = spelt_out(
    r"^\s*(?:def |class |for )?((?!<KEYWORD>|self\b|\w+ *= )<NAME>(?:[ -](?!in\b)\w+)+)"
    r"(?=\s*[-+]?=(?!=)|\(.*:$|:$| in\b)"
)
WIDE = "([\uff01-\uff5e])(?![^\u201c\u2018]*[\u201d\u2019])"  # not between curly quotes
ODD_NAME = r"^\s*(?:def )?(\d+[A-Za-z_]\w*|\w*[$@?!%&]+\w*)(?=\s*=(?!=)|\(.*:$)"
NO_SPACE = 1.2  # the cost
BEFORE_INIT = 0.7  # The space in `def __init__` is hard to see.
SPACES = "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000"
OF_NO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
INVISIBLE = dict.fromkeys(SPACES, " ") | dict.fromkeys(OF_NO_WIDTH, "")

narrow = partial(normalize, "NFKC")


def word_edits(statement: Statement) -> Iterator[Edit]:
    for line in statement.suspects:
        for source in misspelt_keywords, wide_signs, keywords_as_names, bad_names:
            yield from source(line)
    yield from run_on_lines(statement)


def run_on_lines(statement: Statement) -> Iterator[Edit]:
    """The line ends that are outside all brackets, and yet in the middle of a statement."""
    pairs = pairwise(statement.lines)
    ends = [above for above, line in pairs if not line.inside and not line.is_joined]
    ends = [line for line in ends if not re.search("[\"']", line.code)]  # That is in a string.
    texts = {line.number: line.text[: len(line.code)] + " \\" for line in ends}
    if texts:
        yield Edit(texts, SAYS["run on"], 0.9, is_shown=False)


def misspelt_keywords(line: Line) -> Iterator[Edit]:
    for pattern, keywords in ((FIRST_WORD, LEADING), (MIDDLE_WORD, BETWEEN)):
        for found in pattern.finditer(line.code):
            word = found[1]
            if keyword.iskeyword(word) or word in keywords:
                continue
            jumbled = [each for each in JUMBLED if sorted(each) == sorted(word)]
            for meant in likeliest(word, keywords, shortest=2) or jumbled:
                is_case = meant == word.lower()
                says = SAYS["capitals" if is_case else "misspelt"].format(word, meant)
                cost = 1 if is_case or pattern is FIRST_WORD else 1.5
                yield Edit({line.number: line.spliced(*found.span(1), meant)}, says, cost)
    if start := RUN_TOGETHER.match(line.code):
        cost = BEFORE_INIT if line.code.lstrip().startswith("def_") else NO_SPACE
        spaced = line.spliced(start.end(), start.end(), " ")
        yield Edit({line.number: spaced}, SAYS["no space"].format(start[1].strip()), cost)


def invisible_edits(cell: Text) -> Iterator[Edit]:
    """One for the whole cell, since such a character can hide any other fault."""
    texts = {}
    for number, (text, code) in enumerate(zip(cell.texts, cell.codes, strict=True), cell.first):
        pairs = zip(text, code.removeprefix(BREAK_IN_STRING), strict=True)
        plain = "".join(INVISIBLE.get(seen, typed) for typed, seen in pairs)
        if plain != text:
            texts[number] = plain
    if texts:
        yield Edit(texts, and_others(SAYS["invisible"], [*texts][1:]))


def wide_signs(line: Line) -> Iterator[Edit]:
    """The full-width signs of an East Asian keyboard."""
    if found := re.search(WIDE, line.code):
        says = SAYS["look-alike"].format(found[0], narrow(found[0]))
        yield in_every_line(line, WIDE, narrow, says, cost=0.5)


def in_every_line(
    first: Line, pattern: str, change: Callable[[str], str], says: str, cost: float
) -> Edit:
    """A change to what the first group of a pattern finds."""

    def rewritten(line: Line) -> str:
        text = line.text
        for found in reversed(list(re.finditer(pattern, line.code))):
            text = text[: found.start(1)] + change(found[1]) + text[found.end(1) :]
        return text

    return Edit({first.number: rewritten(first)}, says, cost, elsewhere=rewritten)


def keywords_as_names(line: Line) -> Iterator[Edit]:
    for found in re.finditer(GIVEN_A_VALUE, line.code):
        word = next(filter(None, found.groups()))
        # It is a name wherever no keyword could stand: before or after a sign.
        before_a_sign = r"(?=\s*(?:[-+*/]?=|[,.)\]<>!]|[-+*/%] |in\b))"
        after_a_sign = r"(?:[-+*/%=<>(\[,]|\b(?:def|in|return|if|while)) *"
        use = rf"(?:{after_a_sign}(?={word} *(?:$|[:(\[]|and\b|or\b))|\b(?={word}{before_a_sign}))"
        says = SAYS["keyword as a name"].format(word)
        yield in_every_line(line, rf"{use}({word})\b", "my_{}".format, says, cost=1.2)


def bad_names(line: Line) -> Iterator[Edit]:
    if line.inside:
        return
    if found := re.search(SPLIT_NAME, line.code):
        says = SAYS["split name"].format(found[1])
        joined = partial(re.sub, "_?[ -]_?", "_")
        yield in_every_line(line, rf"\b({re.escape(found[1])})\b", joined, says, cost=1.15)
    if found := re.search(ODD_NAME, line.code):
        name = found[1]
        says = SAYS["odd name"].format(name)
        edit = in_every_line(line, rf"(?<!\w)({re.escape(name)})(?!\w)", as_a_name, says, cost=1)
        yield replace(edit, is_shown=not name[0].isdigit())


def as_a_name(word: str) -> str:
    return re.sub(r"^(\d+)_?(\w+)", r"\2_\1", re.sub(r"\W", "", word))
