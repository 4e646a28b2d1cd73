"""Edits for a bracket or a quote that lacks its partner."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from .habits import SAYS
from .splitting import Statement
from .text import CLOSERS, HIDDEN, OPENERS, Edit, Line, Text, places, still_open

VALUE_ENDS = rf"[\w{HIDDEN})\]}}](?=\s*(?:$|[-+*/%<>=!,:.)\]}}]|(?:and|or|for|if|in|as|not)\b))"
EMPTY_ENDS = r"[(\[{,](?=\s*:?$)|[(\[:](?=\s*[)\]}])"
VALUE_STARTS = r"(?:[-+*/%=(\[,:]|\b(?:if|elif|while|in|return|and|or|not)\b) *(?=[^\s=])"
NAME_ENDS = rf"[A-Za-z]\b(?= *[\w{HIDDEN})])"
STRING_ENDS = r"""(?=[,)\]}]|:(?:$| *\S)|\.\w+\(| *[+*%] | *[=!]=| (?:and|or|in|if|else) |$)"""
STRING_STARTS = r"(?:[(\[{,=+:]|\b(?:return|in)\b) *(?=[^\s=\"'])"
UNSHIFTED = {"(": r"(?<=[^\W\d])9|(?<=print )9", ")": rf"(?<=[A-Za-z{HIDDEN})\]])0(?!\w)"}
UNWRITTEN_STRING = re.compile(r"""[(=] *f?["'][)\]]*$""")
CUT_SHORT = (",", ":", "_", *CLOSERS)
AFTER_A_DOCSTRING = 2  # lines, in which code shows that it was meant to have ended
# Costs.
WRONG_KEY = 1.15
TWICE = 0.8  # for one of two closers side by side
ROUND_THE_REST = 0.95
SELDOM = 1.5
ONLY_OF_ITS_KIND = {")": 0.3, "]": 1, "}": 1}  # It is seldom typed for nothing.
IN_MID_LINE = 1.2  # Its cost is so near to that of the end that only odd code decides.


@dataclass(frozen=True)
class Bracket:
    """One bracket, and where it is."""

    sign: str
    line: Line
    column: int

    def replaced_by(self, new: str) -> dict[int, str]:
        return {self.line.number: self.line.spliced(self.column, self.column + 1, new)}


def bracket_edits(text: Text) -> Iterator[Edit]:
    """Those for the first bracket that is out of place."""
    opened: list[Bracket] = []
    for line in text.lines:
        for found in re.finditer(r"[][(){}]", line.code):
            bracket = Bracket(found[0], line, found.start())
            if bracket.sign in CLOSERS:
                opened.append(bracket)
            elif opened and CLOSERS[opened[-1].sign] == bracket.sign:
                opened.pop()
            else:
                yield from unopened(bracket, text)
                yield from mismatched(opened[-1], bracket, text) if opened else ()
                return
    for bracket in opened:
        yield from unclosed(bracket, text)
        yield from unshifted(bracket.line, CLOSERS[bracket.sign])


def unshifted(line: Line, wanted: str) -> Iterator[Edit]:
    """A round bracket for the digit that is on its key."""
    for found in re.finditer(UNSHIFTED[wanted], line.code) if wanted in UNSHIFTED else ():
        says = SAYS["shifted"].format(wanted, found[0])
        yield Edit({line.number: line.spliced(*found.span(), wanted)}, says, WRONG_KEY)


def unclosed(opener: Bracket, text: Text) -> Iterator[Edit]:
    closer = CLOSERS[opener.sign]
    for line in [opener.line, *text.below(opener.line.number)]:
        is_own = line is opener.line
        end = len(line.code.rstrip(":, " if line.inside else ": "))
        is_in_comment = not still_open(opener.sign + line.text[len(line.code) :])
        for at in places(f"{VALUE_ENDS}|{EMPTY_ENDS}", line.code):
            if (at > opener.column or not is_own) and line.bracket_at(at) == opener.sign:
                words = "unclosed" if still_open(line.code[:at]) else "unclosed above"
                words = "closer in a comment" if is_in_comment else words
                says = SAYS[words].format(opener.sign, closer, opener.line.number)
                says += counted(line, opener.sign) if words == "unclosed" else ""
                texts = {line.number: line.spliced(at, at, closer)}
                is_shown = not is_in_comment and not is_cut_short(line, at)
                yield Edit(texts, says, 1 if at >= end else IN_MID_LINE, is_shown)
        if is_own and len(left := still_open(line.code)) > 1:
            closers = "".join(CLOSERS[each] for each in reversed(left))
            texts = {line.number: line.spliced(end, end, closers)}
            yield Edit(texts, SAYS["several unclosed"], 1.7, not is_cut_short(line, end))
    if re.search(r"[(\[{] *$", opener.line.code[: opener.column]):
        yield doubled(opener, opener.column)
    elif opener.line.code[opener.column + 1 :].startswith(opener.sign):
        yield doubled(opener, opener.column + 1)


def doubled(opener: Bracket, inner: int) -> Edit:
    """One opener fewer. That is likeliest if the inner one holds all the rest of the line."""
    line = opener.line
    rest = line.code.removesuffix(":")[inner:-1]
    is_whole = all(accumulate((sign in CLOSERS) - (sign in OPENERS) for sign in rest))
    says = SAYS["unclosed"].format(opener.sign, CLOSERS[opener.sign]) + counted(line, opener.sign)
    return Edit(opener.replaced_by(""), says, ROUND_THE_REST if is_whole else SELDOM)


def counted(line: Line, opener: str) -> str:
    """How many it has of each, where that is hard to see."""
    opened = line.code.count(opener)
    closed = line.code.count(CLOSERS[opener])
    said = SAYS["counted"].format(opened, closed, opener, CLOSERS[opener])
    return f" {said}" if opened > closed > 0 else ""


def is_cut_short(line: Line, at: int) -> bool:
    """Whether more was to follow, in a statement of one line."""
    return not line.inside and at == len(line.code) and line.code.endswith(CUT_SHORT)


def unopened(closer: Bracket, text: Text) -> Iterator[Edit]:
    opener = OPENERS[closer.sign]
    yield from unshifted(closer.line, opener)
    yield from unopened_in(closer.line, closer.sign, closer.column + 1)
    for line in text.above(closer.line.number):
        if line.code.count(closer.sign) > line.code.count(opener):
            yield from unopened_in(line, closer.sign, len(line.code))
    first = text.lines[0]
    if first is not closer.line and not still_open(first.code):
        says = SAYS["unopened below"].format(opener, closer.sign, closer.line.number)
        for at in places(r"= *|\w$", first.code):
            spaced = f"{first.text[:at]} " if first.code[:at].endswith("=") else first.text[:at]
            yield Edit({first.number: spaced + opener + first.text[at:]}, says)


def unopened_in(line: Line, closer: str, end: int) -> Iterator[Edit]:
    """One closer fewer, or one opener more, in the start of a line."""
    opener = OPENERS[closer]
    says = SAYS["unopened"].format(opener, closer)
    for at in places(re.escape(closer), line.code[:end]):
        cost = 0.7 if at >= len(line.code.removesuffix(":")) else IN_MID_LINE
        cost += 0 if line.code.count(opener) else ONLY_OF_ITS_KIND[closer]
        cost = min(cost, TWICE) if line.code[:at].endswith(closer * 2) else cost
        yield Edit({line.number: line.spliced(at - 1, at, "")}, says, cost)
    for at in places(f"{VALUE_STARTS}|{NAME_ENDS}", line.code[:end]):
        spaced = line.text[:at] + opener + line.text[at:].lstrip()
        is_usual = opener == "(" or line.code[:at].rstrip().endswith("=")
        yield Edit({line.number: spaced}, says, IN_MID_LINE if is_usual else 1.8)


def mismatched(opener: Bracket, closer: Bracket, text: Text) -> Iterator[Edit]:
    says = SAYS["mismatched"].format(opener.sign, closer.sign, CLOSERS[opener.sign])
    yield Edit(closer.replaced_by(CLOSERS[opener.sign]), says)
    yield Edit(opener.replaced_by(OPENERS[closer.sign]), says, SELDOM)
    code = closer.line.code
    if code[closer.column + 1 :].startswith(CLOSERS[opener.sign]):
        swapped = code[closer.column + 1] + closer.sign
        yield Edit(
            {closer.line.number: closer.line.spliced(closer.column, closer.column + 2, swapped)},
            SAYS["crossed"],
        )
    yield from unclosed(opener, text)


def quote_edits(statement: Statement) -> Iterator[Edit]:
    for line in statement.suspects:
        if lone := re.search("[\"']", line.code):
            is_begun = not UNWRITTEN_STRING.search(line.code)
            yield from (replace(e, is_shown=is_begun) for e in short_strings(line, lone[0]))
            yield from strings_over_lines(line, lone[0], statement)


def strings_over_lines(first: Line, quote: str, text: Text) -> Iterator[Edit]:
    """A string that the next lone quote of its kind ends."""
    for last in [each for each in text.below(first.number) if quote in each.code][:1]:
        texts = {}
        for line in first, last:
            at = line.code.index(quote)
            texts[line.number] = line.spliced(at, at, quote * 2)
        yield Edit(texts, SAYS["string over lines"].format(quote * 3), 1.2, is_shown=False)


def long_string_edits(cell: Text) -> Iterator[Edit]:
    """Where triple quotes lack their partner, each line that may have been meant to hold both."""
    for three in (quote * 3 for quote in "\"'"):
        opened = [line for line in cell.lines if three in line.text and three[0] in line.code]
        if not opened or cell.source.count(three) % 2 == 0:
            continue
        for line in (each for each in cell.lines if each.text.count(three) == 1):
            words = line.text.strip().strip("\"'")
            below = cell.part(line.number + 1, line.number + AFTER_A_DOCSTRING).strip()
            is_followed = not below or starts_with_code(below)
            if words and line.text.lstrip()[0] in "\"'" and is_followed:
                whole = line.margin + three + words + three
                yield Edit({line.number: whole}, SAYS["unclosed docstring"].format(three))
        yield from miscounted_quotes(cell, three)
        last = opened[-1]
        rest = {last.number: f"{last.margin}pass"}
        rest |= {line.number: "" for line in cell.below(last.number)}
        yield Edit(rest, SAYS["unclosed long string"].format(three), 1.5, is_shown=False)


def miscounted_quotes(cell: Text, three: str) -> Iterator[Edit]:
    """Three quotes for too few or too many, at either end of a line."""
    run = f"(?:{three[0]}{{4}}|{three[0]}{{1,2}})"
    for number, text in enumerate(cell.texts, cell.first):
        found = re.search(rf"(?<!\S){run}(?!{three[0]})|(?<!{three[0]}){run}(?= *$)", text)
        if found and text.count(three[0]) == len(found[0]):
            mended = text[: found.start()] + three + text[found.end() :]
            yield Edit({number: mended}, SAYS["short of three"].format(three), WRONG_KEY)


def starts_with_code(text: str) -> bool:
    first = text.partition("\n")[0]
    return not first.isalpha() and Statement(first).is_sound


def short_strings(line: Line, quote: str) -> Iterator[Edit]:
    says = SAYS["lone quote"].format(quote)
    end = len(line.text.rstrip())
    last = len(line.text.rstrip().rstrip(":").rstrip(")]}"))
    for at in places(STRING_ENDS, line.text):
        cost = 1 if at >= last or at == end else IN_MID_LINE
        cost += line.text[at - 1 : at] in ("'", '"')  # It would follow the end of a string.
        yield Edit({line.number: line.spliced(at, at, quote)}, says, cost)
    for at in places(STRING_STARTS, line.text):
        is_words = not re.search(r"[;=(\[]", line.text[at:].partition(quote)[0])
        yield Edit({line.number: line.spliced(at, at, quote)}, says, IN_MID_LINE, is_words)
    for at in places(quote, line.text):
        yield Edit({line.number: line.spliced(at - 1, at, "")}, says, 1.7)
