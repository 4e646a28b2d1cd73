"""Enter a run's marks in the ledger: find each submission's entry, and renew it."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from ..files.tables import as_text, number, same, to_number
from ..submissions.digest import digest_of_answer
from ..submissions.file_names import Origin, own_name
from ..submissions.owners import Register
from ..submissions.record import Submission
from .ledger import COMMENT, EXERCISE, Cells, Conflict, Entry, is_excused
from .notes import note_on
from .pairs import pair_up

EARLIER_WORK = "nothing in it can be marked, so the marks of the earlier work stay"
REWRITTEN = "the answer to {} has changed, so it waits for a new mark. It had: {}"

Key = Callable[[Entry], Hashable]


def entry_for(each: Submission, id: str = "") -> Entry:
    """What the kit makes of a submission."""
    lesson = "" if each.lesson is None else str(each.lesson)
    entry = Entry(id, each.student, each.file, each.is_program, each.work)
    entry.given = {"lesson": lesson, "note": as_text(note_on(each))}
    entry.told = note_on(each, for_student=True)
    if each.failed:
        entry.given |= {EXERCISE + name: "" for name in each.points}
        return entry
    entry.points = dict(each.points)
    entry.given |= {"score": number(each.score), "out_of": number(each.out_of)}
    entry.by_hand = {name: digest_of_answer(cells) for name, cells in each.written.items()}
    for name in each.points:
        entry.given[EXERCISE + name] = "" if name in each.waiting else number(each.earned(name))
        entry.given |= {COMMENT + name: ""} if name in each.written else {}
    if each.waiting:
        entry.given["score"] = ""
    return entry


def earlier_entries(
    everyone: list[Submission],
    waiting: Iterable[int],
    known: Mapping[str, Entry],
    register: Register,
) -> dict[int, str]:
    """For the submission at each `waiting` place, the id of the entry that it takes over."""

    def origin(entry: Entry) -> Origin | None:
        return register.owners(f"{entry.student}.html").origin  # A typed entry needs its suffix.

    def by_name_as_handed_in(entry: Entry) -> Hashable:
        found = origin(entry)
        return found and (found.name, found.id, re.sub(r"-\d+\.", ".", found.rest))

    def by_owner(entry: Entry) -> Hashable:
        found = origin(entry)
        return found and (found.name, found.id)

    new = {place: outline(everyone[place]) for place in waiting}
    lessons = {each.lesson for each in everyone} - {None}
    with_marks = {each.keys for each in everyone if each.lesson is not None}
    unmarkable = {place for place, each in enumerate(everyone) if each.keys not in with_marks}
    unsure = {place for place, each in enumerate(everyone) if not each.owners.is_sure}
    present = {each.student for each in everyone}
    # A course system gives another name to work that is handed in again.
    absent = {id: entry for id, entry in known.items() if entry.student not in present}
    pairs: dict[int, str] = {}

    def pair(places: set[int], among: Mapping[str, Entry], keys: list[Key]) -> None:
        taken = set(pairs.values())
        free = {id: entry for id, entry in among.items() if id not in taken}
        if free:
            pairs.update(pair_up({at: new[at] for at in places - pairs.keys()}, free, keys))

    for who, places, among in [
        (by_student, set(new), known),
        (by_name_as_handed_in, set(new), absent),
        (by_owner, set(new) - unsure, absent),
    ]:
        pair(places, among, keys_for(who, lambda entry: entry.given.get("lesson", "")))
        any_lesson = keys_for(who, lambda entry: "")
        unread = {id: entry for id, entry in among.items() if not entry.given.get("lesson")}
        pair(places, unread, any_lesson)
        current = {id: e for id, e in among.items() if e.lesson in lessons or not lessons}
        pair(places & unmarkable, current, any_lesson)
    return pairs


def outline(each: Submission) -> Entry:
    """What a submission is known by, whether or not it has been marked yet."""
    given = {"lesson": "" if each.lesson is None else str(each.lesson)}
    return Entry("", each.student, each.file, each.is_program, each.work, given=given)


def by_student(entry: Entry) -> Hashable:
    return entry.student


def keys_for(who: Key, lesson: Key) -> list[Key]:
    """The ways to tell one student's files for one lesson apart, the surest first."""

    def key_with(detail: Key) -> Key:
        return lambda entry: (name := who(entry)) and (name, lesson(entry), detail(entry))

    details: list[Key] = [
        lambda entry: entry.file,
        lambda entry: own_name(PurePosixPath(entry.file).name),
        lambda entry: entry.work,
        lambda entry: entry.is_program,
        lambda entry: "",
    ]
    return list(map(key_with, details))


def renewed(earlier: Entry, each: Submission, regrade: bool) -> tuple[Entry, list[Conflict]]:
    """An entry with this run's marks in it, and the overrides that have given way."""
    if each.failed:
        return earlier, []  # A grader error takes no mark away.
    entry = entry_for(each, earlier.id)
    was_marked = earlier.given.get("lesson") and (earlier.given.get("score") or earlier.points)
    if was_marked and not each.points:
        each.flag(EARLIER_WORK, tell=True)
        given = earlier.given | {"note": as_text(note_on(each))}
        told = note_on(each, for_student=True)
        entry = replace(earlier, student=each.student, given=given, told=told)
    entry.shown = earlier.shown
    entry.overrides = (
        in_points(earlier.overrides, each) if has_shares(earlier) else dict(earlier.overrides)
    )
    said = []
    for name, answer in earlier.by_hand.items():
        if entry.by_hand.get(name, answer) != answer:
            taken = [entry.overrides.pop(start + name, "") for start in (EXERCISE, COMMENT)]
            said += [REWRITTEN.format(name, " ".join(taken).strip())] if any(taken) else []
    has_changed = bool(each.points) and earlier.work not in ("", each.work)
    if earlier.overridden and (regrade or has_changed):
        for column in earlier.overridden:
            if not is_excused(entry.overrides[column]):
                del entry.overrides[column]
        if entry.overridden != earlier.overridden:
            why = "as asked" if regrade else "since the work has changed"
            now = entry.cell("score") or "blank"
            said.append(f"the override {marks_in(earlier)} is now {now}, {why}")
    if "note" in entry.overrides and regrade:
        said.append(f"replaced the edited note: {entry.overrides.pop('note')}")
    elif "note" in entry.overrides and not same(earlier.given.get("note", ""), entry.given["note"]):
        said.append(f"kept the edited note; the kit gives: {entry.given['note'] or '(none)'}")
    return entry, [Conflict(entry.id, entry.student, text) for text in said]


def has_shares(entry: Entry) -> bool:
    """Whether its cells are an earlier release's, in which an exercise has 1 for a pass."""
    return not entry.points and any(cell for key, cell in entry.given.items() if EXERCISE in key)


def in_points(cells: Cells, each: Submission) -> Cells:
    shares = {name: to_number(cells.get(EXERCISE + name, "")) for name in each.points}
    return cells | {EXERCISE + n: number(each.points[n] * s) for n, s in shares.items() if s}


def kept_override(entry: Entry) -> Conflict:
    """What to say of an entry whose marks stay overridden."""
    given = entry.given.get("score") or "none"
    text = f"kept the override {marks_in(entry)}; the kit gives {given}"
    return Conflict(entry.id, entry.student, text)


def marks_in(entry: Entry) -> str:
    """An entry's score, and any other overridden cells."""
    others = [column for column in entry.overridden if column != "score"]
    cells = [f"{each.removeprefix(EXERCISE)} {entry.cell(each) or 'blank'}" for each in others]
    return (entry.cell("score") or "blank") + (f" ({', '.join(cells)})" if cells else "")
