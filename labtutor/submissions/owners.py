"""Whose a submission is: what its name says, as far as the roster bears that out."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from .file_names import Origin, readings
from .roster import Roster

NOT_LISTED = "not on the roster"
ANONYMOUS = re.compile(r"(LATE_)?anon")  # Canvas's name for anyone; its id is no student's


@dataclass(frozen=True)
class Owners:
    """The students who get a submission's mark."""

    origin: Origin | None = None
    ids: tuple[str, ...] = ()  # on the roster
    doubt: str = ""  # why it is flagged for review
    is_sure: bool = True  # of which part of the name is the id
    may_be_group: bool = False  # Canvas gives a group's name, and the id of one member.


def words_of(name: str) -> list[str]:
    """A name without its case, its accents and the signs that a file's name may lose."""
    bare = re.sub(r"[^\w\s]", "", unicodedata.normalize("NFKD", name).casefold())
    return bare.replace("_", " ").split()


def agree(in_file: str, on_roster: str) -> bool:
    """Whether two names mean the same student. A site may turn them round, or add a user name."""
    theirs = words_of(in_file.replace("-", " "))
    ours = words_of(on_roster.replace("-", " "))
    has_the_letters = sorted("".join(theirs)) == sorted("".join(ours))
    has_the_words = len(ours) > 1 and {*ours} <= {*theirs}
    # A zip with no word on its encoding garbles all but ASCII.
    plain = [re.sub(r"[^a-z0-9]", "", name.lower()) for name in (in_file, on_roster)]
    return has_the_letters or has_the_words or plain[0] == plain[1] != ""


class Register:
    """The roster, if there is one, as a way to look names up."""

    def __init__(self, roster: Roster | None) -> None:
        self.roster = roster
        rows = roster.students if roster else {}
        self.names = {id: roster.full_name(row) for id, row in rows.items() if roster}
        self.groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for id, row in rows.items():
            if roster and (group := roster.table.cell(row, "Group")):
                self.groups["".join(words_of(group))][group].append(id)

    def owners(self, name: str) -> Owners:
        """Whose the file or folder of this name is."""
        found = readings(name)
        if not self.roster:
            return Owners(next(iter(found), None), is_sure=len(found) == 1)
        if not found:
            return Owners(ids=(name,)) if name in self.names else Owners(doubt=NOT_LISTED)
        if found[0].is_moodle != self.roster.is_moodle:
            return Owners(found[0], doubt=f"{NOT_LISTED}, which is from another course system")
        return self.in_moodle(found[0]) if found[0].is_moodle else self.in_canvas(found)

    def in_moodle(self, found: Origin) -> Owners:
        """A group's folder has the group's id, which may be some participant's too."""
        alike = self.groups.get("".join(words_of(found.name)), {})
        members = [alike[found.name]] if found.name in alike else list(alike.values())
        if len(members) == 1:
            return Owners(found, tuple(members[0]))
        if members:
            return Owners(found, doubt=f"not marked: it may be by {' or by '.join(alike)}")
        if found.id not in self.names:
            return Owners(found, doubt=NOT_LISTED)
        name = self.names[found.id]
        # With anonymous marking, the worksheet has no names, and each folder has "Participant".
        if agree(found.name, name) or (not name and not self.groups):
            return Owners(found, (found.id,))
        other = f"participant {found.id} is {name or 'not known to be its owner'}"
        return Owners(found, doubt=f"not marked: {other}, and the roster has no group {found.name}")

    def in_canvas(self, found: list[Origin]) -> Owners:
        """Any two numbers in a row may be the student's id and the file's."""
        listed = [each for each in found if each.id in self.names]
        named = [each for each in listed if agree(each.name, self.names[each.id])]
        if len(named) == 1:
            return Owners(named[0], (named[0].id,))
        if not listed or ANONYMOUS.fullmatch(found[0].name):
            return Owners(found[0], doubt=NOT_LISTED, is_sure=len(found) == 1)
        if listed == found[-1:]:  # No later number could be that of a student who has left.
            only = listed[0]
            doubt = f"marked for {self.names[only.id]} by the id alone: it may be a group's"
            return Owners(only, (only.id,), doubt, may_be_group=True)
        each = " or ".join(f"{one.id} ({self.names.get(one.id, NOT_LISTED)})" for one in found)
        return Owners(found[0], doubt=f"not marked: its id may be {each}", is_sure=False)
