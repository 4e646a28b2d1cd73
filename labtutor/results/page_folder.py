"""The --feedback folder as a view of the ledger."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..files.save import replace_file
from ..submissions.record import Submission
from .ledger import Entry, Grade, Ledger
from .pages import Marks, is_for, page, page_names, with_marks

WRITERS = 8  # pages at a time. Most of the time goes in waiting for the disk.


class PageFolder:
    """A page for each student, written as their work is marked."""

    def __init__(self, folder: Path, everyone: list[Submission], seed: int) -> None:
        self.folder = folder
        self.seed = seed
        self.names = page_names(each.student for each in everyone)
        self.work: dict[str, dict[str, Submission]] = defaultdict(dict)  # by student, then entry

    def add(self, ledger: Ledger, marked: dict[str, Submission]) -> set[str]:
        """Write the pages that lack any of this work, and say whose they are."""
        new = {id: each for id, each in marked.items() if id not in self.work[each.student]}
        new = {id: each for id, each in new.items() if not each.failed}
        for id, each in new.items():
            self.work[each.student][id] = each
        students = {each.student for each in new.values()}
        grades = ledger.grades_by_entry()
        with ThreadPoolExecutor(WRITERS) as pool:
            writes = []
            for student in students:
                own = self.work[student]
                marks = marks_for([ledger.entries[id] for id in own], grades)
                text = page(student, marks, list(own.values()), self.seed)
                writes.append(pool.submit(replace_file, self.folder / self.names[student], text))
        for write in writes:
            write.result()
        return students

    def renew(self, ledger: Ledger, marked: dict[str, Submission]) -> None:
        """Write the last pages, and put the present marks on all the earlier ones."""
        fresh = self.add(ledger, marked)
        earlier = defaultdict(list)
        for entry in ledger.entries.values():
            earlier[entry.student].append(entry.id)
        names = page_names([*self.names, *earlier])
        grades = ledger.grades_by_entry()
        for student in earlier.keys() - fresh:
            path = self.folder / names[student]
            if path.is_file() and is_for(student, text := path.read_bytes()):
                own = [ledger.entries[id] for id in self.work[student] or earlier[student]]
                if (renewed := with_marks(text, marks_for(own, grades))) != text:
                    replace_file(path, renewed)


def marks_for(own: list[Entry], grades: dict[str, list[Grade]]) -> Marks:
    distinct = {id(grade): grade for entry in own for grade in grades[entry.id]}
    return Marks(own, list(distinct.values()))
