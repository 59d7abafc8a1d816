"""The fuzzer's targets, on seeded shuffles of their seeds."""

import random
import re

import pytest

from tests.fuzz.targets import TARGETS

ODDITIES = [
    "",
    "\n",
    "0",
    "-1",
    "9" * 30,
    "²",
    "٣",
    "İ",
    "ß",
    "\x00",
    "\u200b",
    "(",
    "]",
    "*",
    "=",
    ":",
    "/",
    "\\",
    "%s",
    "{}",
]


@pytest.mark.parametrize("name", TARGETS)
def test_no_mutation_brings_more_than_a_refusal(name):
    target, seeds = TARGETS[name]
    chance, samples = random.Random(name), [re.split(r"(\W)", seed) for seed in seeds()]
    words = [word for sample in samples for word in sample]
    for _ in range(600):
        pieces = [piece for _ in range(chance.randint(1, 2)) for piece in (*chance.choice(samples), "\n")]
        for _ in range(chance.randint(0, 6)):
            pieces[chance.randrange(len(pieces))] = chance.choice(chance.choice([words, ODDITIES]))
        target("".join(pieces).encode())
