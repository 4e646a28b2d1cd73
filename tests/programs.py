"""Model-written answers, right and wrong, in styles that differ from the kit's own."""

import linecache
from itertools import count

from kit import lesson_notebook

from wordsearch_lib import steps
from wordsearch_lib.course import scratch_file

CELLS = count()


def learner(lesson, *sources):
    """The names in a notebook in which the worked answers, and then `sources`, have been run."""
    names = {name: getattr(steps, name) for name in steps.__all__} | {"scratch_file": scratch_file}
    worked = [c.source for c in lesson_notebook(lesson).cells if "# BEGIN SOLUTION" in c.source]
    worked = [source for source in worked if source.startswith("def ")]
    for source in [*worked, *sources]:
        run_cell(source, names)
    return names


def run_cell(source, names):
    name = f"<cell {next(CELLS)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    exec(compile(source, name, "exec"), names)


def edited(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


SIZE = """def read_size(text):
    r, c = map(int, text.split()[:2])
    if not (1 <= r <= 20 and 1 <= c <= 20):
        raise ValueError
    return r, c
"""
ROWS = "def read_rows(text):\n    return [v for v in text.split()[2:]]\n"
BORDER = """def add_border(rows):
    out = []
    for r in range(len(rows) + 2):
        out.append(["="] * (len(rows[0]) + 2))
    for r in range(len(rows)):
        for c in range(len(rows[0])):
            out[r + 1][c + 1] = rows[r][c]
    return out
"""
FORMAT = """def format_puzzle(p):
    s = ""
    for r in range(1, len(p) - 1):
        for c in range(1, len(p[0]) - 1):
            s += p[r][c] + " "
        s += "\\n"
    return s
"""
MAIN_1 = """def main(filename):
    text = open(filename, encoding="utf-8").read()
    try:
        read_size(text)
        print(format_puzzle(add_border(read_rows(text))))
    except ValueError as error:
        print("No good:", error)
"""
MAIN = edited(
    MAIN_1,
    *("(filename):", "(filename, words):"),
    "    except",
    """        for w in words:
            print("\\n".join(find_word(add_border(read_rows(text)), w)))
    except""",
)
FIRST = """def first_letters(p, w):
    out = []
    for r in range(1, len(p) - 1):
        for c in range(1, len(p[0]) - 1):
            if p[r][c] == w[0]:
                out.append((r, c))
    return out
"""
ROUGH = """def search_at(p, w, r, c):
    if w.startswith(p[r][c]):
        return [w + " might start at " + str(r) + "," + str(c)]
    else:
        return []
"""
FIND = """def find_word(p, w):
    out = []
    for r in range(1, len(p) - 1):
        for c in range(1, len(p[0]) - 1):
            out.extend(search_at(p, w, r, c))
    return out or [w + " not found"]
"""
NAME = """def direction_name(dr, dc):
    return {-1: "N", 0: "", 1: "S"}[dr] + {-1: "W", 0: "", 1: "E"}[dc]
"""
WAY = """def search_this_way(puzzle, word, row, col, dr, dc):
    r, c = row, col
    for letter in word:
        if puzzle[r][c] != letter:
            return ""
        r += dr
        c += dc
    return f"{word} at {row},{col} {direction_name(dr, dc)}"
"""
BARE = """def search_this_way(puzzle, word, row, col, dr, dc):
    grid = [line[1:-1] for line in puzzle[1:-1]]
    for i in range(len(word)):
        r, c = row - 1 + i * dr, col - 1 + i * dc
        if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]) or grid[r][c] != word[i]:
            return ""
    return "%s at %d,%d %s" % (word, row, col, direction_name(dr, dc))
"""
AT = """def search_at(puzzle, word, row, col):
    out = []
    for dr in (-1, 0, 1):
        for dc in (-1, 0, 1):
            if dr == 0 and dc == 0:
                continue
            line = search_this_way(puzzle, word, row, col, dr, dc)
            if line:
                out.append(line)
    return out
"""
WHOLE = """def find_word(puzzle, word):
    out = []
    for r in range(1, len(puzzle) - 1):
        for c in range(1, len(puzzle[0]) - 1):
            for dr in range(-1, 2):
                for dc in range(-1, 2):
                    i = 0
                    while i < len(word) and puzzle[r + i * dr][c + i * dc] == word[i]:
                        i += 1
                    if i == len(word) and (dr or dc):
                        out.append(f"{word} at {r},{c} {direction_name(dr, dc)}")
    return out or [word + " not found"]
"""

GRID = """def read_grid(text):
    return [line.replace(" ", "").lower() for line in text.split("\\n")[2:] if line.strip()]
"""
WORDS = "def read_dictionary(text):\n    return {w.strip().lower() for w in text.splitlines(True) if w.strip()}\n"
LINES = """def grid_lines(rows):
    cols = ["".join(r[c] for r in rows) for c in range(len(rows[0]))]
    back, up = [r[::-1] for r in rows], [c[::-1] for c in cols]
    return rows + back + cols + up
"""
LINE = """def words_in_line(line, words):
    out = []
    for i in range(len(line) - 2):
        for n in range(3, len(line) - i + 1):
            if line[i:i + n] in words:
                out.append(line[i:i + n])
    return out
"""
SCAN = "def scan_grid(rows, d):\n    return [w for line in grid_lines(rows) for w in words_in_line(line, d)]\n"
MAIN_4 = """def main(d, g):
    rows, words = read_grid(open(g).read()), set(open(d).read().lower().split())
    for word in scan_grid(rows, words):
        print(word)
"""
LISTED = "def is_listed(piece, words):\n    return any(word == piece for word in words)\n"
WITH_SET = "def scan_with_set(rows, words):\n    return scan_grid(rows, {w for w in words})\n"
PREFIXES = (
    "def all_prefixes(words):\n    return {w[:n + 1] for w in words for n in range(len(w))}\n"
)
QUICK = """def words_in_line(line, words, prefixes):
    out = []
    for i in range(len(line)):
        j = i + 1
        while j <= len(line) and line[i:j] in prefixes:
            if line[i:j] in words and j - i > 2:
                out.append(line[i:j])
            j += 1
    return out
"""
TRIE = """def build_trie(words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = True
    return root
"""
FROM = """def words_from(line, start, node):
    out, word = [], ""
    for letter in line[start:]:
        word += letter
        if node.get(letter) is None:
            break
        node = node[letter]
        if node.get("$"):
            out.append(word)
    return out
"""

RIGHT = [
    *((4, source) for source in (GRID, WORDS, LINES, LINE, SCAN, MAIN_4)),
    (
        4,
        "def read_grid(text):\n    h, w, *x = text.lower().split()\n    return [''.join(x[r * int(w):][:int(w)]) for r in range(int(h))]",
    ),
    (4, "def read_dictionary(text):\n    return frozenset(text.lower().split())"),
    (
        4,
        "def grid_lines(r):\n    return [''.join(x)[::s] for g in (r, [*zip(*r)]) for s in (1, -1) for x in g]",
    ),
    (
        4,
        "def words_in_line(s, d):\n    return [w for i in range(len(s)) for w in sorted(d, key=len) if len(w) > 2 and s.startswith(w, i)]",
    ),
    (
        4,
        "def scan_grid(rows, d):\n    return sum((words_in_line(x, d) for x in grid_lines(rows)), [])",
    ),
    (4, edited(MAIN_4, "print(word)", "print(word, end='\\n')")),
    *((5, source) for source in (LISTED, WITH_SET, PREFIXES, QUICK, TRIE, FROM)),
    (
        5,
        "def is_listed(p, w):\n    for i in range(len(w)):\n        if w[i] == p:\n            return True\n    return False",
    ),
    (5, edited(WITH_SET, "{w for w in words}", "dict.fromkeys(words)")),
    (5, edited(WITH_SET, "rows, {w for w in words}", "rows=rows, dictionary=set(words)")),
    (5, edited(WITH_SET, "{w for w in words}", "frozenset(words)")),
    (
        5,
        edited(
            LINE + SCAN,
            "words_in_line",
            "in_line",
            "scan_grid(rows, d):",
            "scan_with_set(rows, w):\n    d = set(w)",
        ),
    ),
    (5, edited(LISTED, "    return", "    assert isinstance(words, list)\n    return")),
    (5, edited(FROM, "node.get(letter) is None", "not isinstance(node.get(letter), dict)")),
    (5, edited(PREFIXES, "n + 1]", "n]", "len(w))", "len(w) + 1)")),
    (5, edited(QUICK, "j = i + 1", "j = i + 3")),
    (5, edited(QUICK, "line[i:j] in prefixes", "{line[i:j]} & prefixes")),
    (
        5,
        "def build_trie(words):\n    t = {a: build_trie([w[1:] for w in words if w[:1] == a]) for a in {w[0] for w in words if w}}\n    return t | {'$': True} if '' in words else t",
    ),
    (5, edited(FROM, "node.get(letter) is None", "letter not in node.keys()")),
    (0, "def count_letters(a, b):\n    return sum(b for _ in range(a))"),
    (0, "def count_letters(rows, cols):\n    print(rows)\n    return cols * rows"),
    *((1, source) for source in (SIZE, ROWS, BORDER, FORMAT, MAIN_1)),
    (1, edited(SIZE, "raise ValueError", "raise UnicodeError('a kind of ValueError')")),
    (1, "def read_rows(text):\n    return [v for v in text.split() if v.isalpha()]"),
    (
        1,
        "def add_border(r):\n    e = '=' * len(r[0])\n    return [[*f'={x}='] for x in [e, *r, e]]",
    ),
    (1, "def format_puzzle(p):\n    return ''.join(' '.join(r[1:-1]) + ' \\n' for r in p[1:-1])"),
    (1, edited(MAIN_1, "(text))))", "(text))), end='')\n        print()")),
    *((2, source) for source in (FIRST, ROUGH, FIND, MAIN)),
    (2, edited(FIRST, "(1, len(p) - 1)", "(len(p))", "(1, len(p[0]) - 1)", "(len(p[-1]))")),
    (2, edited(FIRST, "            if", "            print(r, c)\n            if")),
    (
        2,
        "def search_at(p, w, r, c):\n    return [f'{w} might start at {r},{c}'] * (p[r][c] == w[0])",
    ),
    (2, edited(FIND, "out.extend(search_at(p, w, r, c))", "out += search_at(p, w, r, c)")),
    (2, edited(MAIN, 'print("No good:", error)', 'print("Bad size.\\n")')),
    *((3, source) for source in (NAME, WAY, BARE, AT, FIND, WHOLE, MAIN)),
    (3, "def direction_name(dr, dc):\n    return 'NW N NE W - E SW S SE'.split()[3 * dr + dc + 4]"),
    (
        3,
        """def search_this_way(puzzle, word, row, col, dr, dc, i=0):
    if i == len(word):
        return f"{word} at {row},{col} {direction_name(dr, dc)}"
    same = puzzle[row + i * dr][col + i * dc] == word[i]
    return search_this_way(puzzle, word, row, col, dr, dc, i + 1) if same else ""
""",
    ),
    (3, edited(WAY, "row", "top", "col", "left", "dr", "down", "dc", "across")),
    (3, edited(AT, "    out = []", "    out = []\n    if puzzle[row][col] != word[0]: return []")),
    (3, edited(WAY, "        r += dr", "        print('at', r, c)\n        r += dr") + MAIN),
]

RETURN = "    return out"
WRONG = {
    "wrong number of parameters": [
        (3, edited(WAY, ", dc):", "):")),
        (1, edited(FORMAT, "(p):", "(p, size):")),
    ],
    "state left over": [
        (2, "out = []\n" + edited(FIRST, "    out = []\n", "")),
        (3, edited(AT, "    out = []\n", "", "col):", "col, out=[]):")),
        (1, 's = ""\n' + edited(FORMAT, '    s = ""', "    global s")),
        (2, "memo = {}\n" + edited(FIRST, "return out", "return memo.setdefault(w, out)")),
    ],
    "changes its input": [
        (2, edited(FIRST, "((r, c))", "((r, c)); p[r][c] = '*'")),
        (1, "def add_border(r):\n    r.append('=' * len(r[0]))\n    r.insert(0, r[-1])\n"
            "    return [list(f'={x}=') for x in r]"),
    ],
    "prints instead of returns": [
        (0, "def count_letters(rows, cols):\n    print(rows * cols)"),
        (1, edited(FORMAT, "return s", "print(s)")),
        (2, edited(FIRST, "return out", "print(out)")),
        (3, edited(WAY, 'return f"', 'print(f"', 'dc)}"', 'dc)}")')),
        (3, edited(AT, "out.append(line)", "print(line)")),
    ],
    "returns None": [
        (2, edited(ROUGH, "    else:\n        return []\n", "")),
        (3, edited(WAY, 'return ""', "return")),
        (1, edited(BORDER, RETURN, "")),
    ],
    "returns instead of prints": [
        (1, "def main(filename):\n    return open(filename).read()"),
    ],
    "yields": [
        (2, edited(FIRST, "out.append((r, c))", "yield r, c", RETURN, "")),
        (1, MAIN_1 + "    yield"),
    ],
    "items not gathered": [
        (2, edited(FIRST, "return out", "return (cell for cell in out)")),
        (1, edited(SIZE, "return r, c", "return map(int, (r, c))")),
        (4, edited(LINES, "r[::-1]", "reversed(r)")),
        (4, edited(LINES, "r[::-1]", "str(reversed(r))")),
    ],
    "function not called": [
        (4, edited(GRID, "lower()", "lower")),
        (3, edited(WAY, "name(dr, dc)", "name")),
    ],
    "wrong kind of value": [
        (1, edited(SIZE, "return r, c", "return [r, c]")),
        (1, edited(SIZE, "return r, c", "return str(r), str(c)")),
        (1, edited(BORDER, "return out", "return [''.join(r) for r in out]")),
        (2, edited(FIRST, "((r, c))", "([r, c])")),
    ],
    "wrong format": [
        (1, edited(FORMAT, "return s", "return s.rstrip()")),
        (1, edited(FORMAT, 's += "\\n"', 's = s[:-1] + "\\n"')),
        (1, edited(MAIN_1, "(text))))", "(text))), end='')")),
        (2, edited(ROUGH, '","', '", "')),
        (3, edited(WAY, " at ", " found at ")),
        (3, edited(NAME, '"N"', '"n"')),
    ],
    "wrong order": [
        (4, edited(LINE, "return out", "return sorted(out)")),
        (2, edited(FIRST, "return out", "return sorted(out, key=lambda cell: cell[::-1])")),
        (3, edited(AT, "for dr", "for X", "for dc", "for dr", "for X", "for dc")),
    ],
    "assumes a square": [
        (1, edited(FORMAT, "len(p[0])", "len(p)")),
        (1, edited(BORDER, "len(rows[0])", "len(rows)")),
        (2, edited(FIRST, "len(p[0])", "len(p)")),
        (3, edited(BARE, "len(grid[0])", "len(grid)")),
        (3, edited(FIND, "len(p[0])", "len(p)")),
    ],
    "adds": [(0, "def count_letters(a, b):\n    return a + b")],
    "bad size accepted": [(1, edited(SIZE, " and ", " or ")), (1, edited(SIZE, "1 <= c", "0 <= c"))],
    "limits off by one": [(1, edited(SIZE, "<= 20", "< 20")), (1, edited(SIZE, "<=", "<"))],
    "size on one line only": [(1, edited(SIZE, "text.split()", "text.splitlines()[0].split()"))],
    "size on two lines only": [(1, edited(SIZE, "text.split()", "text.splitlines()"))],
    "one digit only": [(1, edited(SIZE, "text.split()[:2]", "[text[0], text[2]]"))],
    "size kept": [(1, edited(ROWS, "[2:]", "[1:]"))],
    "cuts at line ends": [(1, edited(ROWS, "split()[2:]", "split('\\n')[1:]"))],
    "rows are one list": [
        (1, edited(BORDER, "out = []", "out, e = [], ['='] * (len(rows[0]) + 2)",
                   'append(["="] * (len(rows[0]) + 2))', "append(e)")),
        (1, edited(BORDER, "return out", "return out[:-1] + out[:1]")),
    ],
    "border incomplete": [(1, edited(BORDER, "len(rows) + 2", "len(rows) + 1"))],
    "border printed": [(1, edited(FORMAT, "range(1, len(p) - 1)", "range(len(p))"))],
    "bad size not handled": [
        (1, edited(MAIN_1, "        read_size(text)\n", "")),
        (3, edited(MAIN, "except ValueError", "except KeyError")),
    ],
    "refuses a good size": [(1, edited(MAIN_1, "read_size(text)", "read_size('a b')"))],
    "rows and columns swapped": [
        (1, edited(SIZE, "return r, c", "return c, r")),
        (1, edited(FORMAT, "p[r][c]", "p[c][r]")),
        (2, edited(FIRST, "((r, c))", "((c, r))")),
        (2, edited(FIRST, "p[r][c]", "p[c][r]")),
        (3, edited(WAY, "puzzle[r][c]", "puzzle[c][r]")),
        (3, edited(BARE, "(word, row, col,", "(word, col, row,")),
        (3, edited(FIND, "(p, w, r, c)", "(p, w, c, r)")),
    ],
    "last row or column missed": [
        (1, edited(FORMAT, "len(p[0]) - 1", "len(p[0]) - 2")),
        (2, edited(FIRST, "(1, len(p) - 1)", "(len(p) - 2)", "(1, len(p[0]) - 1)", "(len(p[0]) - 2)")),
        (3, edited(FIND, "len(p) - 1", "len(p) - 2")),
        (3, edited(BARE, "c >= len(grid[0])", "c >= len(grid[0]) - 1")),
    ],
    "first row or column missed": [
        (2, edited(FIRST, "(1, len(p) ", "(2, len(p) ")),
        (3, edited(BARE, "r < 0 or c < 0", "r <= 0 or c <= 0")),
    ],
    "returns too early": [
        (1, edited(FORMAT, "    return s", "        return s")),
        (2, edited(FIRST, RETURN, "    " + RETURN)),
        (2, edited(FIRST, RETURN, "        " + RETURN)),
        (3, edited(WAY, "    return f", "        return f")),
        (3, edited(AT, RETURN, "    " + RETURN)),
        (2, edited(FIRST, RETURN, "            " + RETURN)),
    ],
    "first occurrence only": [
        (2, edited(FIRST, "out.append((r, c))", "return [(r, c)]")),
        (3, edited(AT, "out.append(line)", "return [line]")),
        (3, edited(FIND, "c))\n", "c))\n            if out: return out\n")),
    ],
    "starts afresh in the loop": [
        (2, edited(FIRST, "        for c", "        out = []\n        for c")),
    ],
    "changes only the loop's variable": [
        (4, "def read_dictionary(text):\n    words = text.split()\n    for w in words:\n        w = w.lower()\n    return set(words)"),
        (4, "def read_grid(text):\n    rows = text.splitlines()[2:]\n    for row in rows:\n        row = ''.join(row.split())\n        row = row.lower()\n    return [r for r in rows if r]"),
    ],
    "made outside the function": [
        (5, "words = ['cat']\nknown = set(words)\ndef scan_with_set(rows, words):\n    return scan_grid(rows, known)"),
        (5, "words = ['cat']\nknown = set()\nfor w in words:\n    known.add(w)\ndef scan_with_set(rows, words):\n    return scan_grid(rows, known)"),
        (5, "known = {'cat', 'dog'}\ndef scan_with_set(rows, words):\n    return scan_grid(rows, known)"),
    ],
    "empty result": [(1, "def format_puzzle(p):\n    return ''")],
    "counts from 0": [
        (2, edited(FIRST, "((r, c))", "((r - 1, c - 1))")),
        (3, edited(WAY, "{row},{col}", "{row - 1},{col - 1}")),
    ],
    "counts the border twice": [(2, edited(FIRST, "((r, c))", "((r + 1, c + 1))"))],
    "not the first letter": [(2, edited(FIRST, "w[0]", "w[1]"))],
    "finds nothing": [
        (5, edited(QUICK, "line[i:j] in prefixes", "line[i:j] not in prefixes", "j - i > 2", "0")),
        (2, edited(FIRST, "w[0]", "w")),
        (2, edited(FIND, "out.extend", "out + ")),
        (3, edited(WAY, "        r += dr\n        c += dc\n", "")),
        (3, "def search_this_way(*args):\n    return ''"),
    ],
    "f missing": [(3, edited(WAY, 'f"', '"'))],
    "letters not apart": [(1, "def add_border(r):\n    e = '=' * len(r[0])\n    return [['=', x, '='] for x in [e, *r, e]]")],
    "slash for backslash": [(1, edited(FORMAT, "\\n", "/n"))],
    "line taken apart": [(3, edited(AT, "out.append(line)", "out += line"))],
    "prints a list": [(3, edited(MAIN, '"\\n".join', ""))],
    "list inside a line": [(2, edited(MAIN, ", w)", ", words)"))],
    "half a name": [(3, edited(NAME, " + ", " or "))],
    "sentinel in the answer": [(3, edited(WAY, "{word}", "{word}\\0"))],
    "list inside a list": [(2, edited(FIND, "extend", "append"))],
    "no line for not found": [(3, edited(FIND, ' or [w + " not found"]', "")), (3, edited(FIND, '"]', '"] * (not first_letters(p, w))'))],
    "word answered once": [(3, edited(MAIN, "in words", "in sorted(set(words), key=words.index)"))],
    "dr and dc swapped": [
        (3, edited(WAY, "r += dr", "r += dc", "c += dc", "c += dr")),
        (3, edited(NAME, "(dr, dc)", "(dc, dr)")),
        (3, edited(BARE, "name(dr, dc)", "name(dc, dr)")),
    ],
    "north and south flipped": [
        (3, edited(NAME, "[dr]", "[-dr]")),
        (3, edited(WAY, "r += dr", "r -= dr")),
    ],
    "east and west flipped": [(3, edited(NAME, "[dc]", "[-dc]"))],
    "runs backwards": [(3, edited(WAY, "+=", "-="))],
    "reports the end cell": [
        (3, edited(WAY, "{row},{col}", "{r},{c}")),
        (3, edited(BARE, "(word, row, col,", "(word, r + 1, c + 1,")),
    ],
    "first letter unchecked": [
        (3, edited(BARE, "range(len(word))", "range(1, len(word))")),
        (3, edited(WAY, "= row, col", "= row + dr, col + dc", "in word", "in word[1:]")),
    ],
    "last letter unchecked": [
        (3, edited(WAY, "in word", "in word[:-1]")),
    ],
    "wraps round the edge": [(3, edited(BARE, "        if r < 0", "        r, c = r % len(grid), c % len(grid[0])\n        if r < 0"))],
    "in as a test": [(5, "def is_listed(piece, words):\n    return piece in words")],
    "no set made": [(5, edited(WITH_SET, "{w for w in words}", new)) for new in ("list(words)", "[w.lower() for w in words]")],
    "runs past the word's end": [(3, edited(WHOLE, "i < len(word) and ", ""))],
    "negative index wraps round": [(3, edited(BARE, "r < 0 or c < 0 or ", ""))],
    "range stops at 0": [
        (3, edited(AT, "(-1, 0, 1)", "range(-1, 1)")),
        (3, edited(WHOLE, "dc in range(-1, 2)", "dc in range(-1, 1)")),
    ],
    "diagonals only": [(3, edited(AT, " and ", " or ")), (3, edited(WHOLE, "dr or dc", "dr and dc"))],
    "directions missed": [(3, edited(AT, "dr == 0 and dc == 0", "dr == dc"))],
    "0, 0 not skipped": [
        (3, edited(AT, "continue", "pass")),
        (3, edited(NAME, "    return", "    assert dr or dc\n    return") + edited(AT, "continue", "pass")),
        (3, edited(WHOLE, " and (dr or dc)", "")),
    ],
    "letter case": [(4, edited(source, ".lower()", "")) for source in (GRID, WORDS, MAIN_4)],
    "rows cut into letters": [(4, "def read_grid(text):\n    return text.lower().split()[2:]")],
    "spaces kept": [(4, edited(GRID, '.replace(" ", "")', ""))],
    "empty line kept": [(4, edited(GRID, " if line.strip()", "")), (4, edited(WORDS, " if w.strip()", ""))],
    "size limit kept": [(4, edited(GRID, "    return", "    read_size(text)\n    return"))],
    "line ends left on words": [(4, edited(WORDS, "w.strip().lower()", "w.lower()"))],
    "not a set": [(4, edited(WORDS, "{", "[", "}", "]")), (5, edited(PREFIXES, "{", "[", "}", "]"))],
    "order of the passes": [(4, edited(LINES, "back + cols", "cols + back")), (4, edited(SCAN, "grid_lines(rows)", "[x[::s] for x in rows + [*map(''.join, zip(*rows))] for s in (1, -1)]"))],
    "a pass missed": [(4, edited(LINES, " + up", ""))],
    "list reversed": [(4, edited(LINES, "back + cols + up", "rows[::-1] + cols + cols[::-1]"))],
    "two-letter words": [(4, edited(LINE, "- 2", "- 1", "(3,", "(2,")), (5, edited(QUICK, " and j - i > 2", ""))],
    "three-letter words missed": [(4, edited(LINE, "(3,", "(4,"))],
    "last substring missed": [(4, edited(LINE, " + 1)", ")")), (4, edited(LINE, "- 2", "- 3")), (5, edited(QUICK, "<=", "<")), (5, edited(FROM, "start:]", "start:-1]"))],
    "repeats dropped": [(4, edited(LINE, "return out", "return sorted(set(out))")), (4, edited(SCAN, "[w for", "list({w: 0 for", "d)]", "d)})"))],
    "longer words missed": [(4, edited(LINE, "n])", "n]); break")), (5, edited(FROM, "out.append(word)", "return [word]"))],
    "slices past the end": [(4, edited(LINE, "len(line) - 2", "len(line)", " - i + 1", " + 1"))],
    "reads on after a find": [(5, edited(LISTED, "any(", "any([", "words)\n", "words])\n"))],
    "list read again and again": [(5, edited(WITH_SET, "{w for w in words}", "words"))],
    "whole word missed": [(5, edited(PREFIXES, "n + 1", "n"))],
    "prefix taken for a word": [(5, edited(QUICK, "line[i:j] in words and ", ""))],
    "never gives up": [(5, edited(LINE, "(line, words)", "(line, words, prefixes)")), (5, edited(FROM, "break", "continue"))],
    "set copied on every call": [
        (5, edited(QUICK, "    out = []", f"    out = []\n    prefixes = {copy}"))
        for copy in ("set(prefixes)", "prefixes.copy()", "prefixes | words")
    ],
    "tries every piece": [(5, edited(QUICK, "    out = []", "    out = []\n    pieces = [line[i:j] for j in range(len(line)) for i in range(j)]"))],
    "whole set read on every call": [
        (5, edited(QUICK, "    out = []", "    out = []\n    prefixes = all_prefixes(words)")),
        (5, edited(QUICK, "    out = []", "    out = []\n    prefixes = all_prefixes(words.copy())")),
        (5, edited(QUICK, "line[i:j] in prefixes", "any(w.startswith(line[i:j]) for w in words)")),
        (5, edited(QUICK, "    out = []", "    out = []\n    prefixes = sorted(prefixes)")),
    ],
    "no end marks": [(5, edited(TRIE, 'node["$"] = True', "pass"))],
    "branch overwritten": [(5, edited(TRIE, "node = node.setdefault(letter, {})", "node[letter] = {}\n            node = node[letter]"))],
    "not back to the root": [(5, edited(TRIE, "        node = root\n", "", "root = {}", "root = node = {}"))],
    "start ignored": [(5, edited(FROM, "line[start:]", "line"))],
    "empty strings kept": [(3, edited(AT, "if line:", "if True:"))],
}  # fmt: skip
