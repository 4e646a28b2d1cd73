"""Edits that move a line, alone or with those after it, to a level that the lines above allow."""

import re
from collections.abc import Iterator
from itertools import takewhile

from .habits import SAYS
from .text import Edit, Line, Text

STEP = 4  # spaces
MAX_RUN = 12  # lines that may end a body which was not indented at all
PARTNERS = {"else": "if", "elif": "if", "except": "try", "finally": "try"}
HOMES = {"return": "function", "yield": "function", "break": "loop", "continue": "loop"}


def indentation_edits(text: Text) -> Iterator[Edit]:
    untabbed = list(without_tabs(text))
    yield from untabbed
    statements = [line for line in text.suspects if not line.inside and not untabbed]
    for place, line in enumerate(statements[:2]):
        for level in levels_for(line, text) - {line.indent}:
            # A line is likelier to be out by a little, and to be the one that Python names.
            cost = 1 + abs(level - line.indent) / (2 * STEP) + place / 2
            cost += bool(re.match(r"(def|class) ", line.code) and level)
            cost += 1.2 * (level > line.indent and follows_a_gap(line, text))
            says = why_moved(line, level, text)
            for run in runs_from(line, text):
                texts = {each.number: shifted(each, level - line.indent) for each in run}
                yield Edit(texts, says, cost + len(run) / 100)
    yield from empty_body(text)


def follows_a_gap(line: Line, text: Text) -> bool:
    """Whether an empty line parts it from a line that ends with a colon."""
    above = text.above(line.number)[:1]
    return any(each.code.endswith(":") for each in above) and not text.line(line.number - 1).strip()


def without_tabs(text: Text) -> Iterator[Edit]:
    tabbed = [line for line in text.lines if "\t" in line.text[: line.indent]]
    is_mixed = any(line.text.startswith(" ") for line in text.lines)
    if tabbed and is_mixed and isinstance(text.error, IndentationError):
        for cost, width in ((0.8, STEP), (0.9, 2 * STEP)):
            texts = {
                line.number: line.text[: line.indent].expandtabs(width) + line.text[line.indent :]
                for line in tabbed
            }
            yield Edit(texts, SAYS["tabs"], cost)


def empty_body(text: Text) -> Iterator[Edit]:
    for line in text.suspects:
        following = text.below(line.number)[:1]
        if line.code.endswith(":") and all(each.indent <= line.indent for each in following):
            is_skipped = any(each.number > line.number + 1 for each in following)
            filled = line.spliced(len(line.code), len(line.code), " pass")
            cost = 0.8 if is_skipped and has_comment_below(line, text) else 2.6
            yield Edit({line.number: filled}, SAYS["empty body"], cost, is_shown=False)


def has_comment_below(line: Line, text: Text) -> bool:
    """Whether a comment stands where its body should."""
    return bool(re.match(rf"\s{{{line.indent + 1},}}#", text.line(line.number + 1)))


def levels_for(line: Line, text: Text) -> set[int]:
    """The indents that it could have, and that of the line below it."""
    above = [each for each in text.above(line.number) if not each.inside]
    if not above:
        return {0}
    following = {each.indent for each in text.below(line.number)[:1]}
    if text.above(line.number)[0].code.endswith(":"):
        return {above[0].indent + STEP} | {each for each in following if each > above[0].indent}
    levels = [above[0].indent]
    for each in above:
        levels += [each.indent] if each.indent < levels[-1] else []
    return set(levels)


def runs_from(line: Line, text: Text) -> Iterator[list[Line]]:
    """The line alone, and with each number of whole statements after it."""
    below = list(takewhile(lambda each: each.indent >= line.indent, text.below(line.number)))
    ends = [at for at, each in enumerate(below) if each.indent == line.indent and not each.inside]
    for end in sorted({0, *ends[:MAX_RUN], len(below)}):
        yield [line, *below[:end]]


def shifted(line: Line, spaces: int) -> str:
    return " " * (line.indent + spaces) + line.text.lstrip()


def why_moved(line: Line, level: int, text: Text) -> str:
    word = re.split(r"\W", line.code.strip())[0]
    above = text.above(line.number)[:1]
    if word in PARTNERS:
        return str(SAYS["out of line with its partner"].format(word, PARTNERS[word]))
    if above and above[0].code.endswith(":") and not is_under(line, above[0], text):
        return str(SAYS["body not indented"].format(above[0].number))
    if word in HOMES and not isinstance(text.error, IndentationError):
        return str(SAYS["outside"].format(word, HOMES[word]))
    if above and level == above[0].indent < line.indent:
        return str(SAYS["indented for nothing"])
    return str(SAYS["out of line"] if above else SAYS["indented for nothing"])


def is_under(line: Line, end: Line, text: Text) -> bool:
    """Whether it is indented further than the statement that has this last line."""
    start = next(each for each in [end, *text.above(end.number)] if not each.inside)
    return line.indent > start.indent
