"""Ways to cut an input, bytes or str, into chunks."""

import random


def whole(data):
    return [data]


def of_size(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


def bytewise(data):
    return of_size(data, 1)


def in_two(data):
    """Yield the input cut once, at every place."""
    for cut in range(len(data) + 1):
        yield [data[:cut], data[cut:]]


def at_random(data, seed, longest=24):
    """Cut into chunks of any size up to `longest`, empty ones too."""
    chance = random.Random(seed)
    pieces = []
    start = 0
    while start < len(data):
        end = start + chance.randint(0, longest)
        pieces.append(data[start:end])
        start = end
    return pieces
