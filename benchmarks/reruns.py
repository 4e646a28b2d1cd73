"""A first run and a rerun of `wordsearch grade`, on gradebooks of 100 and 1,000 rows.

Each student has handed in text, which takes no time to mark, so this times the tables alone.
The peer is the same command on the smaller class.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

OPTIONS = "in --roster export.csv --upload up --csv marks.csv --feedback pages"


def seconds(folder):
    command = [sys.executable, "-m", "wordsearch_lib", "grade", *OPTIONS.split()]
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def both_runs(students):
    with tempfile.TemporaryDirectory() as name:
        Path(name, "in").mkdir()
        rows = ["Student,ID,Section,Lab (71)", "Points Possible,,,20.00"]
        for id in range(1, students + 1):
            rows.append(f"Student {id},{id},S,")
            Path(name, "in", f"student{id}_{id}_text.html").write_text("<p>", encoding="utf-8")
        Path(name, "export.csv").write_text("\n".join(rows), encoding="utf-8")
        return seconds(name), seconds(name)


small = both_runs(100)
large = both_runs(1000)
for label, few, many in zip(["First run", "Rerun"], small, large, strict=True):
    print(f"| {label} | {few:.1f} s | {many:.1f} s | {many / few:.1f} |")
