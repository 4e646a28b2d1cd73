"""What to say of a cell's indentation, one flaw after another."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce
from heapq import nsmallest

from .habits import SAYS, and_others
from .layout import ANY, FOLLOWS, HOMES, Flaw, Kind
from .outline import STEP, Mending, Outline, are_mostly_tabs, outline_of
from .splitting import HEADS, error_in, statements_in
from .text import Edit, Line, Text, remark

HIDDEN_HEAD = re.compile(rf"\s*#+\s*(?:{'|'.join(HEADS)})\b.*:")
TAB_WIDTHS = (STEP, 2 * STEP)
HEADLESS = (Kind.NO_PARTNER, Kind.OUTSIDE)  # If no move mends these, a head is missing.
MAX_FLAWS = 4  # that are told


def block_edits(cell: Text, vague: Collection[int]) -> list[Edit]:
    """`vague` has the lines whose meaning is not known."""
    tabs = nsmallest(1, tab_edits(cell), key=lambda edit: flaws_after(edit, cell, vague))
    cell = reduce(Text.after, tabs, cell)
    outline = outline_of(cell, vague)
    edits = []
    is_certain = True  # of the place of every line so far
    for _ in range(MAX_FLAWS):
        flaw = next(iter(outline.flaws()), None)
        if not flaw or not all(step.is_read for step in outline.steps[: flaw.at]):
            break
        mendings = outline.mendings(flaw)
        edit = told(outline, flaw, mendings)
        # A line that we have moved along with others may have been in its place.
        is_as_typed = edit.is_shown and edit.texts[edit.line] == cell.line(edit.line)
        # Once a line's place is in doubt, so is every partner and every home below it.
        is_sure = is_certain or flaw.kind not in (*HEADLESS, Kind.NO_HANDLER)
        if outline.steps[flaw.at].word != ANY and is_sure and not is_as_typed:
            edits.append(replace(edit, is_shown=edit.is_shown and is_certain))
        if flaw.kind in HEADLESS and not edit.is_shown:  # The other lines may belong to that head.
            edits = [replace(each, is_shown=False) for each in edits]
            is_certain = False
        if not mendings or (flaw.kind is Kind.INDENTED and not edit.is_shown):
            break
        best = mendings[0]
        is_certain = is_certain and all(each.indents == best.indents for each in mendings)
        outline = outline.excused(flaw) if best.start is None else outline
        outline = replace(outline, indents=best.indents)
    return tabs + edits


def flaws_after(edit: Edit, cell: Text, vague: Collection[int]) -> int:
    return len(outline_of(cell.after(edit), vague).flaws())


def told(outline: Outline, flaw: Flaw, mendings: list[Mending]) -> Edit:
    """The move, if all the likely ones start at one line. Or else what is wrong in any case."""
    step = outline.steps[flaw.at]
    head = outline.steps[flaw.at - 1].line
    above = outline.steps[: flaw.at]
    homes = [each.line.number for each in above if each.word in HOMES.get(step.act, ())]
    parts = {
        "word": step.act if flaw.kind is Kind.OUTSIDE else step.word,
        "partner": "".join(FOLLOWS.get(step.word, ())[:1]),
        "home": "function" if HOMES.get(step.act) == ("def",) else "loop",
        "last": homes[-1] if homes else 0,
        "instead": SAYS["instead"].get(step.act),
        "head": head.number,
        "line": step.line.number,
    }
    words = {key: text.format(**parts) for key, text in SAYS[flaw.kind.value].items()}
    if flaw.kind is Kind.OUTSIDE and parts["last"]:
        words["unmoved"] = words["either"] = words["ended"]
    comment = next(filter(str.strip, reversed(outline.above(flaw.at))), "")
    if flaw.kind is Kind.INDENTED and flaw.at and outline.steps[flaw.at - 1].word in HEADS:
        return remark(head, SAYS["after its colon"].format(step.line.number))
    if flaw.kind is Kind.INDENTED and HIDDEN_HEAD.match(comment):
        return remark(step.line, SAYS["head in a comment"])
    if flaw.kind is Kind.INDENTED and not flaw.at:
        words = dict.fromkeys(words, SAYS["first line"])
    if len({each.start for each in mendings}) != 1 or outline.is_odd(mendings[0]):
        return remark(step.line, words["either"])
    best = mendings[0]
    if best.start is None:
        is_last = flaw.kind is Kind.NO_PARTNER and flaw.latest == "else"
        may_be_ours = is_last and not outline.is_as_typed
        if may_be_ours or (flaw.kind is Kind.NO_BODY and outline.may_be_a_body(flaw.at)):
            return remark(step.line, words["either"])
        return remark(
            outline.steps[outline.culprit(flaw)].line, words["last" if is_last else "unmoved"]
        )
    return move_of(outline, flaw, mendings, words["moved" if best.start == flaw.at else "above"])


def move_of(outline: Outline, flaw: Flaw, mendings: list[Mending], says: str) -> Edit:
    """The first line that moves. All the mendings start there."""
    best = mendings[0]
    assert best.start is not None
    line = outline.steps[best.start].line
    pairs = zip(outline.steps, outline.indents, best.indents, strict=True)
    moved = ((each.line, new) for each, old, new in pairs if old != new)
    run = {own.number: outline.moved(own, indent) for own, indent in moved}
    last = max(run)
    is_one_run = all(each.indents == best.indents for each in mendings)
    is_along = last > line.number and is_one_run and flaw.kind is Kind.INDENTED
    if is_along:
        says += " " + SAYS["along"].format(last)
    is_agreed = len({each.indents[best.start] for each in mendings}) == 1
    return Edit(run if is_along else {line.number: run[line.number]}, says, is_shown=is_agreed)


def tab_edits(cell: Text) -> Iterator[Edit]:
    """Spaces for the tabs, at each usual width, if Python is put out by the mixture."""
    lines = [each.lines[0] for each in statements_in(cell)]
    tabbed = [line for line in lines if "\t" in line.margin]
    spaced = [line for line in lines if " " in line.margin]
    if not tabbed or not spaced or not isinstance(error := error_in(cell), IndentationError):
        return
    for width in TAB_WIDTHS:
        if are_mostly_tabs([line.margin for line in lines]):
            wide = [line for line in spaced if len(line.margin.expandtabs(width)) >= width]
            texts = {line.number: with_tabs(line, width) for line in wide or spaced}
            says = SAYS["spaces"]
        else:
            texts = {line.number: with_spaces(line, width) for line in tabbed}
            says = SAYS["tabs"]
        edit = Edit(texts, and_others(says, [*texts][1:]))
        is_cured = str(error_in(cell.after(edit))) != str(error)
        if is_cured or flaws_after(edit, cell, ()) < len(outline_of(cell, ()).flaws()):
            yield edit


def with_spaces(line: Line, width: int) -> str:
    return line.margin.expandtabs(width) + line.text.lstrip()


def with_tabs(line: Line, width: int) -> str:
    return "\t" * max(round(len(line.margin.expandtabs(width)) / width), 1) + line.text.lstrip()
