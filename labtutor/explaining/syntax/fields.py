"""Edits between the braces of an f-string, where the code is hidden from the other edits."""

import re
from collections.abc import Iterator

from .habits import SAYS, habit_edits
from .pairs import bracket_edits
from .splitting import Statement
from .text import Edit, Line

F_STRING = re.compile(r"""\b[fF](["']).*?\1""")
FIELD = re.compile(r"(?<!\{)\{([^{}]*?)(?:[=!][rs]?)?(?::[^{}\[\]()]*)?\}")
F_START = re.compile(r"""\b[fF](["'])""")
BRACED = re.compile(r"\{[^{}]*\}")
OTHER_QUOTE = {'"': "'", "'": '"'}
NESTED = 0.5  # the cost
AS_A_VALUE = "0, "  # No statement can follow it.
UNREAD = 3.0  # the cost of only saying which it is


def field_edits(statement: Statement) -> Iterator[Edit]:
    """Those for the first field that does not parse."""
    for line in statement.suspects:
        yield from nested_quotes(line)
        for string in F_STRING.finditer(line.text):
            for field in FIELD.finditer(line.text, *string.span()):
                value = Statement(f"{AS_A_VALUE}{field[1] or '?'}", line.number)
                if not value.is_sound:
                    yield from edits_in(value, field, line)
                    return


def nested_quotes(line: Line) -> Iterator[Edit]:
    """The other kind of quote, in every field. Only Python 3.12 and later allow the same kind."""
    if start := F_START.search(line.text):
        quote = start[1]
        other = OTHER_QUOTE[quote]
        rest = BRACED.sub(lambda field: field[0].replace(quote, other), line.text[start.end() :])
        yield Edit({line.number: line.text[: start.end()] + rest}, SAYS["nested quotes"], NESTED)


def edits_in(value: Statement, field: re.Match[str], line: Line) -> Iterator[Edit]:
    for edit in [*bracket_edits(value), *habit_edits(value)]:
        mended = value.after(edit)
        if mended.is_sound and mended.source.startswith(AS_A_VALUE):
            text = line.spliced(*field.span(1), mended.source.removeprefix(AS_A_VALUE))
            yield Edit({line.number: text}, edit.says, edit.cost, edit.is_shown)
    text = line.spliced(*field.span(1), "0")
    yield Edit({line.number: text}, SAYS["field"].format(field[1]), UNREAD, is_shown=False)
