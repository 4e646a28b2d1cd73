"""Find the cheapest edits after which code parses, and say only what all the cheapest agree on."""

import ast
import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from .habits import SAYS, habit_edits, in_other_words
from .indentation import indentation_edits
from .oddness import ODD, oddness
from .pairs import bracket_edits, quote_edits
from .text import HIDDEN, Edit, Text
from .words import word_edits

Source = Callable[[Text], Iterator[Edit]]
LOCAL = (habit_edits, word_edits)  # The others change how the lines below are read.
SOURCES = (*LOCAL, bracket_edits, quote_edits, indentation_edits)
TOKEN = re.compile(rf"{HIDDEN}+|[\w.]+|[-+*/=<>!&|]+|\S")
MAX_EDITS = 6
MAX_TRIES = 400
MAX_READ = 300_000  # characters, over all the tries
MAX_SOURCE = 30_000  # characters
AS_LIKELY = 0.45  # Two repairs whose costs are so close cannot be told apart.
LAST_RESORT = 2.2  # Two edits that cost more could make anything parse.
AGAIN = 0.25  # of its cost. Whoever makes a mistake once is likely to repeat it.
SURE = 1.15  # the most that an edit costs if its pattern leaves little doubt


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong."""

    line: int
    says: str
    corrected: str = ""  # the line, if only one correction is likely


@dataclass(frozen=True, order=True)
class Repair:
    """Some edits, and the code after them."""

    cost: float
    text: Text = field(compare=False)
    edits: tuple[Edit, ...] = field(default=(), compare=False)
    earlier: SyntaxError | None = field(default=None, compare=False)  # before the last edit

    @property
    def has_got_further(self) -> bool:
        """Whether the last edit cured the error, though another is left."""
        now = self.text.error
        if not self.earlier:
            return True
        if now.lineno != self.earlier.lineno:
            return True
        edit = self.edits[-1]
        is_another = now.msg != self.earlier.msg or now.offset != self.earlier.offset
        return edit.line == now.lineno and (is_another or edit.cost <= SURE)

    @property
    def is_sure_progress(self) -> bool:
        """Whether the last edit is a sure one of the line that Python named, and cures it."""
        edit = self.edits[-1]
        if edit.cost > SURE or not self.earlier or edit.line != self.earlier.lineno:
            return False
        return isinstance(now := self.text.parsed, SyntaxError) and now.lineno != edit.line

    def extended(self, sources: Iterable[Source] = SOURCES) -> Iterator["Repair"]:
        for source in sources:
            for edit in source(self.text):
                edits = (*self.edits, edit)
                is_again = edit.cost <= SURE and edit.says in (each.says for each in self.edits)
                cost = self.cost + edit.cost * (AGAIN if is_again else 1)
                yield Repair(cost, self.text.after(edit), edits, self.text.error)

    def faults(self) -> list[Fault]:
        """One for each line at fault, from the top."""
        found = []
        for number in sorted({edit.line for edit in self.edits}):
            own = [edit for edit in self.edits if edit.line == number]
            says = " ".join(dict.fromkeys(edit.says for edit in own))
            is_shown = all(edit.is_shown for edit in own)
            found.append(Fault(number, says, self.text.line(number) if is_shown else ""))
        return found


def faults_in(source: str, known: Collection[str] = ()) -> list[Fault]:
    """What keeps code from parsing, if anything does. `known` has the names made elsewhere."""
    text = Text(source.replace("\r\n", "\n"))
    if not isinstance(text.parsed, SyntaxError):
        return []
    repairs = likeliest_repairs(text, known)
    return (agreed(repairs) if repairs else []) or sure_faults(text)


def in_words(source: str) -> str:
    """The faults of a file or a cell, as plain text."""
    parts = []
    for fault in faults_in(source):
        parts.append(f"Line {fault.line}: {fault.says}")
        parts += [f"Write:\n    {fault.corrected}"] if fault.corrected else []
    return "\n".join(parts)


def likeliest_repairs(text: Text, known: Collection[str]) -> list[Repair]:
    waiting = [Repair(0, text)]
    seen: set[str] = set()
    found: list[Repair] = []
    tries = min(MAX_TRIES, MAX_READ // len(text.source)) if len(text.source) < MAX_SOURCE else 0
    while waiting and len(seen) < tries:
        repair = heapq.heappop(waiting)
        if found and repair.cost > min(found).cost + AS_LIKELY:
            break
        if repair.text.source in seen:
            continue
        seen.add(repair.text.source)
        if isinstance(tree := repair.text.parsed, ast.Module):
            odd = oddness(tree, repair.text.source, known)
            # An unsure edit is no evidence, if it leaves its own line making no sense.
            if not any(edit.cost > SURE and odd[edit.line] >= ODD for edit in repair.edits):
                found.append(replace(repair, cost=repair.cost + sum(odd.values())))
        elif len(repair.edits) < MAX_EDITS and repair.has_got_further:
            for longer in repair.extended():
                if len({edit.says for edit in longer.edits if edit.cost > LAST_RESORT}) <= 1:
                    heapq.heappush(waiting, longer)
    return [each for each in sorted(found) if each.cost <= min(found).cost + AS_LIKELY]


def agreed(repairs: list[Repair]) -> list[Fault]:
    """The faults of the first repair, cut down to what is true of the others too."""
    best, *others = repairs
    others = [each for each in others if meaning(each) != meaning(best)]
    rivals = [each.faults() for each in others]
    is_ahead = all(each.cost > best.cost + AS_LIKELY / 3 for each in others)
    kept = []
    for fault in best.faults():
        theirs = [each for faults in rivals for each in faults if each.line == fault.line]
        if len(theirs) < len(rivals) and not is_ahead:
            continue
        if any(each.says != fault.says for each in theirs):
            kept.append(Fault(fault.line, SAYS["several readings"]))
        elif [each.corrected for each in theirs] != [fault.corrected] * len(rivals):
            doubt = SAYS["likeliest" if is_ahead else "several corrections"]
            kept.append(Fault(fault.line, f"{fault.says} {doubt}", fault.corrected * is_ahead))
        else:
            kept.append(fault)
    return kept


def meaning(repair: Repair) -> str:
    assert isinstance(repair.text.parsed, ast.Module)
    return ast.dump(repair.text.parsed)


def sure_faults(text: Text) -> list[Fault]:
    """One mistake that cannot be mended need not hide those above it that can."""
    repair = Repair(0, text)
    while len(repair.edits) < MAX_EDITS and len(text.source) < MAX_SOURCE:
        sure = [each for each in repair.extended(LOCAL) if each.is_sure_progress]
        if len({each.text.source for each in sure}) != 1:
            break
        repair = sure[0]
    faults = repair.faults()
    rest = unrepaired(repair.text)
    return faults + [rest] * all(each.line != rest.line for each in faults)


def unrepaired(text: Text) -> Fault:
    error = text.error
    return Fault(
        min(error.lineno or 1, text.source.count("\n") + 1),
        in_other_words(error) or where_it_gave_up(text),
    )


def where_it_gave_up(text: Text) -> str:
    """What Python's caret means. That much is true, whatever the mistake is."""
    error = text.error
    named = (each for each in text.lines if each.number == error.lineno and not each.inside)
    for line in named if error.msg == "invalid syntax" else ():
        if found := TOKEN.match(line.code, (error.offset or 1) - 1):
            before = line.text[: found.start()].strip()
            token = line.text[slice(*found.span())]
            if not before:
                return str(SAYS["unexpected start"].format(token))
            return str(SAYS["unexpected"].format(before, token))
    return str(SAYS["unknown"])
