"""Find the cheapest edits after which a statement parses, and say only what they all agree on."""

import ast
import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .fields import field_edits
from .habits import SAYS, habit_edits, in_other_words, sure_edits
from .oddness import ODD, Setting, is_unfit, oddness
from .pairs import bracket_edits, quote_edits
from .splitting import INVITES, Statement
from .text import STAND_IN, Edit, remark
from .words import word_edits

SOURCES = (habit_edits, word_edits, bracket_edits, quote_edits, field_edits)
UNPAIRED = re.compile("unterminated|never closed|^unmatched|does not match")
MAX_EDITS = 5
MAX_TRIES = 80
MAX_READ = 30_000  # characters, over all the tries
MAX_PARSED = 60_000  # characters, over all the repairs
MAX_QUOTED = 60  # characters
MAX_COST = 4.2
AS_LIKELY = 0.45  # Two repairs whose costs are so close cannot be told apart.
HABIT = 1.75  # the most that an edit costs if it is likely to be needed again
AGAIN = 0.25  # of its cost. Whoever makes a mistake once is likely to repeat it.
SURE = 1.15  # the most that an edit costs if its pattern leaves little doubt


@dataclass(frozen=True, order=True)
class Repair:
    """Some edits, and the statement after them."""

    cost: float
    text: Statement = field(compare=False)
    edits: tuple[Edit, ...] = field(default=(), compare=False)
    earlier: SyntaxError | None = field(default=None, compare=False)  # before the last edit

    @property
    def has_got_further(self) -> bool:
        """Whether the last edit cured the error, though another is left."""
        now = self.text.error
        if not self.earlier or now.lineno != self.earlier.lineno:
            return True
        edit = self.edits[-1]
        is_another = now.msg != self.earlier.msg or now.offset != self.earlier.offset
        return edit.line == now.lineno and (is_another or edit.cost <= SURE)

    @property
    def is_plausible(self) -> bool:
        """Two kinds of guess could make anything parse. What is not code has no other fault."""
        guesses = {edit.says for edit in self.edits if edit.cost > SURE}
        said = {edit.says for edit in self.edits if edit.line == self.edits[-1].line}
        is_torn = SAYS["not code"] in said and len(said) > 1
        return self.cost <= MAX_COST and len(guesses) <= 1 and not is_torn

    def extended(self) -> Iterator["Repair"]:
        for edit in (edit for source in SOURCES for edit in source(self.text)):
            is_again = edit.cost <= HABIT and edit.says in (each.says for each in self.edits)
            cost = self.cost + edit.cost * (AGAIN if is_again else 1)
            yield Repair(cost, self.text.after(edit), (*self.edits, edit), self.text.error)

    @property
    def says(self) -> set[tuple[int, str]]:
        return {(edit.line, edit.says) for edit in self.edits}


def edits_for(statement: Statement, setting: Setting) -> list[Edit]:
    """What is wrong with a statement that does not parse. There is always something to say."""
    repairs = list(map(up_to_a_stand_in, likeliest_repairs(statement, setting)))
    return (agreed(repairs, statement) if repairs else []) or unrepaired(statement)


def up_to_a_stand_in(repair: Repair) -> Repair:
    """Where we have made something up to prove a cause, nothing else is known of that line."""
    stand_ins = {edit.line: edit.says for edit in reversed(repair.edits) if not edit.is_shown}
    edits = (replace(edit, says=stand_ins.get(edit.line, edit.says)) for edit in repair.edits)
    return replace(repair, edits=tuple(edits))


def likeliest_repairs(statement: Statement, setting: Setting) -> list[Repair]:
    waiting = [Repair(0, statement)]
    seen: set[str] = set()
    found: list[Repair] = []
    tries = min(MAX_TRIES, MAX_READ // len(statement.source))
    while waiting and tries and len(seen) * len(statement.source) < MAX_PARSED:
        repair = heapq.heappop(waiting)
        if found and repair.cost > min(found).cost + AS_LIKELY:
            break
        if repair.text.source in seen:
            continue
        seen.add(repair.text.source)
        if repair.text.is_sound:
            odd = oddness(repair.text, setting)
            # An unsure edit is no evidence, if it leaves its own line making no sense.
            doubt = max((odd[edit.line] for edit in repair.edits if edit.cost > SURE), default=0)
            if doubt < ODD:
                is_fit = not doubt and not is_unfit(repair.text, setting)
                edits = (replace(e, is_shown=e.is_shown and is_fit) for e in repair.edits)
                cost = repair.cost + sum(odd.values())
                found.append(replace(repair, cost=cost, edits=tuple(edits)))
        elif len(repair.edits) < MAX_EDITS and repair.has_got_further:
            tries -= 1
            for longer in (each for each in repair.extended() if each.is_plausible):
                heapq.heappush(waiting, longer)
    return [each for each in sorted(found) if each.cost <= min(found).cost + AS_LIKELY]


def agreed(repairs: list[Repair], statement: Statement) -> list[Edit]:
    """The edits of the first repair, cut down to what is true of the others too."""
    best, *others = repairs
    rivals = [each for each in others if meaning(each) != meaning(best)]
    if not rivals:
        return list(best.edits)
    if all(each.cost > best.cost + AS_LIKELY / 3 for each in rivals):
        return [replace(edit, is_doubtful=True) for edit in best.edits]
    if not all(best.says <= each.says for each in rivals):
        return readings([best, *rivals], statement)
    unsure = {
        edit.line
        for edit in best.edits
        if any(each.text.line(edit.line) != best.text.line(edit.line) for each in rivals)
    }
    edits = [replace(e, is_shown=False) if e.line in unsure else e for e in best.edits]
    return edits + both_of([best, *rivals])


def readings(repairs: list[Repair], statement: Statement) -> list[Edit]:
    """The edits that start every repair. Then what is surely wrong, or else the two likeliest."""
    shared = []
    for own in zip(*(each.edits for each in repairs), strict=False):
        if any(edit.texts != own[0].texts for edit in own):
            break
        shared.append(own[0])
        statement = statement.after(own[0])
    is_plain = statement.is_sound or any(sure_edits(statement))
    return shared + ((not is_plain and both_of(repairs)) or unrepaired(statement))


def both_of(repairs: list[Repair]) -> list[Edit]:
    """The likely corrections, if there are just two, of one line, and both are fit to show."""
    first, second, *others = {meaning(each): each for each in reversed(repairs)}.values()
    edits = [*first.edits, *second.edits]
    if others or len({edit.line for edit in edits}) > 1 or not all(edit.is_shown for edit in edits):
        return []
    line = edits[0].line
    texts = (each.text.line(line).strip() for each in sorted([first, second]))
    says = SAYS["two readings"].format(*texts)
    return [Edit({line: first.text.line(line)}, says, is_shown=False)]


def meaning(repair: Repair) -> str:
    assert isinstance(repair.text.parsed, ast.Module)
    return ast.dump(repair.text.parsed)


def unrepaired(statement: Statement) -> list[Edit]:
    """What is true of a statement, whatever it was meant to be. Only a first fault is sure."""
    found: list[Edit] = []
    while not statement.is_sound and not UNPAIRED.search(statement.error.msg):
        edit = min(sure_edits(statement), key=lambda e: (e.line, e.column, e.cost), default=None)
        if not edit or len(found) == MAX_EDITS:
            break
        found.append(replace(edit, is_shown=False))
        statement = statement.after(edit)
        if not edit.is_shown:  # What follows would be said of our stand-in.
            return found
    if found and (statement.is_sound or not in_other_words(statement.error)):
        return found
    line = (statement.suspects or statement.lines)[0]
    says = in_other_words(statement.error) or where_it_gave_up(statement)
    if "never closed" in statement.error.msg and (end := INVITES.search(statement.lines[-1].code)):
        says += " " + SAYS["unfinished"].format(end[0])
    return [*found, remark(line, says)]


def has_room_for_a_name(statement: Statement, column: int) -> bool:
    """Whether it would parse with one, at this place in the line that Python names."""
    line = statement.suspects[0]
    texts = {line.number: line.spliced(column, column, f"{STAND_IN} ")}
    return statement.after(Edit(texts, "")).is_sound


def where_it_gave_up(statement: Statement) -> str:
    """What Python's caret means. That much is true, whatever the mistake is."""
    found = statement.caret
    if not found or statement.error.msg != "invalid syntax":
        return str(SAYS["unknown"])
    text = statement.suspects[0].text
    token = text[slice(*found.span())]
    if has_room_for_a_name(statement, found.start()):
        return str(SAYS["nothing before"].format(token))
    before = text[: found.start()].strip()
    if not before:
        return str(SAYS["unexpected start"].format(token))
    before = before if len(before) < MAX_QUOTED else f"…{before[-MAX_QUOTED:]}"
    return str(SAYS["unexpected"].format(before, token))
