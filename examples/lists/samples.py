"""Random lists, for the cases of both lessons."""

FOODS = ["rice", "eggs", "tea", "milk", "beans", "figs"]


def readings(rng, length):
    return [rng.randint(-200, 1000) / 10 for _ in range(length)]


def shopping(rng, length):
    return rng.choices(FOODS, k=length)
