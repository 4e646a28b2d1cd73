"""Lesson 1's exercises."""

from samples import readings

from labtutor.lessons import Exercise, Mistake


def mean(values):
    total = 0
    for value in values:
        total = total + value
    return total / len(values)


def to_celsius(values):
    converted = []
    for value in values:
        converted.append((value - 32) * 5 / 9)
    return converted


def count_above(values, limit=70):
    count = 0
    for value in values:
        if value > limit:
            count = count + 1
    return count


def weeks(rng):
    for length in [1, 2, 3, 7, 7, 20]:
        yield (readings(rng, length),)


def weeks_and_limits(rng):
    yield ([],)
    yield ([69.9, 70, 70.1],)
    for (values,) in weeks(rng):
        yield (values,)
        yield values, rng.choice(values)
        yield values, {"limit": 0}


def counts_the_limit(values, limit=70):
    return sum(value >= limit for value in values)


EXERCISES = [
    Exercise(mean, weeks, ["Keep a total, which starts at 0.", "Divide once, after the loop."]),
    Exercise(to_celsius, weeks, ["Start with an empty list.", "Append one number on each turn."]),
    Exercise(
        count_above,
        weeks_and_limits,
        ["Keep a count, as you kept a total.", "Add 1 only if the value is above the limit."],
        [Mistake("counts the limit", "The limit is not above itself.", like=counts_the_limit)],
    ),
]
