"""The lines of one mail: which are commands, which are mistyped ones, and which are chat."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from judge.errors import Refused
from judge.ruleset import Line, Remark, Verdict
from judge.thrones.calls import Call
from judge.thrones.commands import Command
from judge.thrones.listing import question_lines
from judge.thrones.names import Names, plain
from judge.thrones.parsing import command_in, parse
from judge.thrones.syntax import attempted_verb, could_be_command


class Entry(NamedTuple):
    command: Command
    lines: Sequence[Line]


class Reading(NamedTuple):
    entries: list[Entry]
    remarks: list[Remark]
    spoiled: dict[str, int]
    """The verbs of the lines that could not be read, each with the number of the first."""


def read_mail(names: Names, house: str, calls: Sequence[Call], lines: Sequence[Line]) -> Reading:
    reading = Reading([], [], {})
    # A player may paste the whole question in order to edit its lines to copy.
    question = cache(lambda: {plain(text) for call in calls for text in question_lines(call)})
    for line in _unwrapped(names, [_unsigned(house, line) for line in lines]):
        if not plain(line.text):
            continue
        try:
            reading.entries.append(Entry(parse(names, line.text), [line]))
        except Refused as fault:
            if (verb := attempted_verb(names, line.text)) and plain(line.text) not in question():
                reading.spoiled.setdefault(verb, line.number)
                reading.remarks.append(Remark(Verdict.ERROR, line, str(fault), house))
            else:
                reading.remarks.append(Remark(Verdict.IGNORED, line, "This does not look like an order.", house))
    return reading


def _unsigned(house: str, line: Line) -> Line:
    """Without the house's own name in front, as in "Stark: Win: march"."""
    name, _, rest = line.text.partition(":")
    return line._replace(text=rest.strip()) if plain(name) == house.lower() and could_be_command(rest) else line


def _unwrapped(names: Names, lines: Sequence[Line]) -> list[Line]:
    """A mail program may break a long line, whose first half would then be obeyed without the rest."""
    whole = list(lines[:1])
    for above, line in pairwise(lines):
        if line.number == above.number + 1 and (text := _continued(names, whole[-1].text, line.text)):
            whole[-1] = whole[-1]._replace(text=text)
        else:
            whole.append(line)
    return whole


def _continued(names: Names, start: str, rest: str) -> str | None:
    """The command that the two make together, if the second is none by itself."""
    if "#" in start or not could_be_command(start) or not re.search(r"\w", plain(rest)) or command_in(names, rest):
        return None
    texts = (f"{start.strip()}{joint}{rest.strip()}" for joint in (" ", "; "))
    return next((text for text in texts if command_in(names, text)), None)
