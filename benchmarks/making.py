"""How often every word is placed on a tight grid, beside the word-search-generator package."""

import random
import time
from contextlib import suppress

from word_search_generator import WordSearch

from wordsearch_lib import Grid, PuzzleError, find, make_puzzle, read_words
from wordsearch_lib.course import puzzle_file

RUNS = 30
POOL = [word for word in read_words(puzzle_file("words.txt")) if 4 <= len(word) <= 8]


def ours(words, side, seed):
    with suppress(PuzzleError):
        return make_puzzle(words, size=(side, side), directions="hard", seed=seed).grid


def theirs(words, side, seed):
    random.seed(seed)
    # Without its validators, which drop palindromes and words inside others.
    made = WordSearch(",".join(words), level="N,NE,E,SE,S,SW,W,NW", size=side, validators=[])
    return Grid("".join(cell or "." for cell in row) for row in made.puzzle)


print("| Grid | Letters, as a share of cells | make_puzzle | Time | word-search-generator | Time |")
for side, share in (10, 0.6), (10, 0.8), (10, 1), (10, 1.15), (15, 0.8), (15, 1), (15, 1.15):
    placed, seconds = {ours: 0, theirs: 0}, {ours: 0, theirs: 0}
    for seed in range(RUNS):
        words = random.Random(seed).sample(POOL, 100)
        while len("".join(words)) > share * side * side:
            words.pop()
        for make in placed:
            start = time.perf_counter()
            grid = make(words, side, seed)
            seconds[make] += time.perf_counter() - start
            placed[make] += bool(grid and all(find(grid, word) for word in words))
    results = (f"{placed[m] / RUNS:.0%} | {1000 * seconds[m] / RUNS:,.0f} ms" for m in placed)
    print(f"| {side} by {side} | {share:.0%} | {' | '.join(results)} |", flush=True)
