"""Lesson 2's exercises."""

from samples import shopping

from labtutor.lessons import Exercise


def print_numbered(items):
    for i in range(len(items)):
        print(f"{i + 1}. {items[i]}")


def replace_all(items, old, new):
    for i in range(len(items)):
        if items[i] == old:
            items[i] = new


def without_repeats(items):
    kept = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def lists(rng):
    for length in [0, 1, 2, 3, 6, 12, 20]:
        yield (shopping(rng, length),)


def swaps(rng):
    yield ["tea", "eggs", "tea"], "tea", "cocoa"
    for (items,) in lists(rng):
        yield items, "rice", "pasta"


EXERCISES = [
    Exercise(print_numbered, lists, ["Loop over the indexes.", "Index 0 gets the number 1."]),
    Exercise(replace_all, swaps, ["Loop over the indexes.", "items[i] = new changes the list."]),
    Exercise(without_repeats, lists, ["Build a new list.", "Is the item in the new list yet?"]),
]
