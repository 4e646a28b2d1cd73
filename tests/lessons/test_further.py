"""The checks of "Go further" take other right ways, and catch slips. All are model-written."""

import pytest
from programs import learner

from wordsearch_lib.course import Lesson

HALVES = "def is_listed_by_halves(piece, words):\n    if not words:\n        return False\n    middle = len(words) // 2\n    if piece < words[middle]:\n        return is_listed_by_halves(piece, words[:middle])\n    return piece == words[middle] or is_listed_by_halves(piece, words[middle + 1:])"
BARE = "def search_bare(rows, word, row, col, dr, dc):\n    cells = [(row - 1 + i * dr, col - 1 + i * dc) for i in range(len(word))]\n    if any(r < 0 or c < 0 or r >= len(rows) or c >= len(rows[0]) for r, c in cells) or [rows[r][c] for r, c in cells] != list(word):\n        return ''\n    return f'{word} at {row},{col} ' + ['N', '', 'S'][dr + 1] + ['W', '', 'E'][dc + 1]"
# The lesson; a right answer; and an edit that makes it wrong.
TASKS = [
    (1, "def is_whole(text):\n    a, b, *rows = text.split()\n    return [len(r) for r in rows] == [int(b)] * int(a)", "[len(r) for r in rows] == [int(b)] * int(a)", "len(rows) == int(a)"),
    (1, "def numbered(rows):\n    return [f'{n:2} {row}' for n, row in enumerate(rows, 1)]", "{n:2}", " {n}"),
    (2, "def rarest_letter(puzzle, word):\n    return min(word, key=sum(puzzle, []).count)", "min(word", "min(word[::-1]"),
    (2, "def has_room(puzzle, word, row, col):\n    n = len(word) - 1\n    return any(0 < row + n * r < len(puzzle) - 1 and 0 < col + n * c < len(puzzle[0]) - 1 for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c)", "word) - 1", "word)"),
    (3, BARE, "r < 0 or c < 0 or ", "r < -len(rows) or c < -len(rows[0]) or "),
    (4, "def diagonals(rows):\n    lines = {}\n    for r, row in enumerate(rows):\n        for c, letter in enumerate(row):\n            lines[c - r] = lines.get(c - r, '') + letter\n    return list(lines.values())", "c - r", "c + r"),
    (5, HALVES, "if not words:\n        return False", "if True:\n        return piece in words"),
    (5, "def scans_to_pay(setup, slow, fast):\n    return int(setup // (slow - fast)) + 1", "int(setup // (slow - fast)) + 1", "-(-setup // (slow - fast))"),
]  # fmt: skip


@pytest.mark.parametrize(("number", "right", "old", "new"), TASKS, ids=lambda each: str(each)[:20])
def test_another_right_way_passes_and_a_slip_does_not(number, right, old, new):
    name = right[len("def ") : right.index("(")]
    assert (result := Lesson(number).check(learner(number, right)[name])), result
    assert not Lesson(number).check(learner(number, right.replace(old, new))[name])
