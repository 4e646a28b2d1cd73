"""Brute-force searches, which share no code with the library."""

STEPS = {"NW": (-1, -1), "N": (-1, 0), "NE": (-1, 1), "W": (0, -1)}
STEPS |= {"E": (0, 1), "SW": (1, -1), "S": (1, 0), "SE": (1, 1)}
PASSES = ["E", "W", "S", "N", "SE", "NW", "SW", "NE"]


def ray(rows, r, c, name):
    letters = ""
    while 0 <= r < len(rows) and 0 <= c < len(rows[0]):
        letters += rows[r][c].lower()
        r, c = r + STEPS[name][0], c + STEPS[name][1]
    return letters


def cells(rows):
    return [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]


def plain_find(rows, word):
    return [
        f"{word} at {r + 1},{c + 1} {name}"
        for r, c in cells(rows)
        for name in STEPS
        if ray(rows, r, c, name).startswith(word.lower())
    ]


def plain_scan(rows, words, names=PASSES[:4], min_length=3):
    known, found = {word.lower() for word in words}, []
    for name in filter(names.__contains__, PASSES):
        dr, dc = STEPS[name]
        # Rows go from the top; columns and diagonals from the left.
        order = {(r, c): (c - r * dr * dc if dr else r, r * dr + c * dc) for r, c in cells(rows)}
        for r, c in sorted(order, key=order.get):
            letters = ray(rows, r, c, name).split(".")[0]
            for length in range(min_length, len(letters) + 1):
                if letters[:length] in known:
                    found.append(f"{letters[:length]} at {r + 1},{c + 1} {name}")
    return found
