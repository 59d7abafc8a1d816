"""What a variant's rules add to a phase, and who is told of it."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.diplomacy.orders import Declaration
from judge.diplomacy.position import Position
from judge.ruleset import Note


class Notice(NamedTuple):
    """A sentence for the report."""

    text: str
    place: str = ""
    """The province whose WHY it also answers."""


class Sequel(NamedTuple):
    """A position after a step of the rules, and what people are told about that step."""

    position: Position
    notices: Sequence[Notice] = ()
    notes: Sequence[Note] = ()
    published: Sequence[tuple[str, Declaration]] = ()
    """The declarations that the results show, each with its power."""

    def then(self, later: "Sequel") -> "Sequel":
        return Sequel(
            later.position,
            [*self.notices, *later.notices],
            [*self.notes, *later.notes],
            [*self.published, *later.published],
        )
