"""What one house has on file, and which of its lines answers a request. All of it is secret."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from judge.thrones.commands import Command, Condition
from judge.thrones.position import Position
from judge.thrones.request import Illegal, Request, Unfit


class StoredLine(NamedTuple):
    command: Command
    until: str = ""
    """What it lapses with, if sooner than its prefix says: the battle, the auction, or the group of a `wait`."""
    dropped: bool = False
    """A dropped march keeps its place in the queue, so that the house is asked before the next one is used."""


class Finding(NamedTuple):
    line: StoredLine | None
    """The first that fits."""
    faults: list[tuple[StoredLine, Illegal]]
    """The illegal ones that came before it."""


class Dossier:
    def __init__(self, lines: list[StoredLine] | None = None, absent: bool = False) -> None:
        self.lines = lines or []
        """In the order in which they are tried."""
        self.absent = absent

    def copy(self) -> Dossier:
        return Dossier(list(self.lines), self.absent)

    def of(self, verb: str) -> list[StoredLine]:
        return [line for line in self.lines if line.command.verb == verb]

    def discard(self, unwanted: Callable[[StoredLine], bool]) -> None:
        self.lines = [line for line in self.lines if not unwanted(line)]

    def swap(self, old: StoredLine, new: StoredLine) -> None:
        self.lines[self.lines.index(old)] = new

    def candidates(self, request: Request[Any]) -> Iterator[StoredLine]:
        return (line for line in self.lines if addresses(line.command, request))

    def search(self, request: Request[Any]) -> Finding:
        faults: list[tuple[StoredLine, Illegal]] = []
        for line in self.candidates(request):
            if not line.dropped:
                try:
                    request.read(line.command)
                    return Finding(line, faults)
                except Unfit:
                    continue
                except Illegal as fault:
                    faults.append((line, fault))
            if request.verb == "march" and not self.absent:
                break
        return Finding(None, faults)

    def asking(self, request: Request[Any]) -> StoredLine | None:
        """The `ask` line that has a quiet request put to the house."""
        points = {request.verb, "retreat"} if request.verb == "maege" else {request.verb}
        return next((line for line in self.of("ask") if points.intersection(line.command.choices)), None)

    def is_consulted(self, request: Request[Any]) -> bool:
        """Whether the judge would wait for mail, if no line fitted."""
        return not self.absent and (not request.quiet or self.asking(request) is not None)

    def is_waiting(self, request: Request[Any]) -> bool:
        return any(line.until == request.group for line in self.of("wait"))

    def stop_waiting(self, request: Request[Any]) -> None:
        self.discard(lambda line: line.command.verb == "wait" and line.until == request.group)

    def orders(self) -> dict[str, str]:
        return {area: token for line in self.of("orders") for area, token in line.command.orders}


def addresses(command: Command, request: Request[Any]) -> bool:
    """Whether the line is meant for this request, legal or not."""
    return request.concerns(command) and conditions_hold(command, request.position, request.house)


def conditions_hold(command: Command, position: Position, house: str) -> bool:
    return all(_holds(condition, position, house) for condition in command.conditions)


def _holds(condition: Condition, position: Position, house: str) -> bool:
    battle = position.battle
    if battle is None:
        return False
    if condition.test == "at":
        return battle.area == condition.name
    if house not in battle.houses:
        return False
    enemy = battle.enemy(house)
    lead = battle.side(house).announced - enemy.announced
    return {
        "attacking": battle.is_attacker(house),
        "defending": not battle.is_attacker(house),
        "vs": enemy.house == condition.name,
        "facing": battle.cards_shown and enemy.card == condition.name,
        "lead >=": lead >= condition.number,
        "lead <=": lead <= condition.number,
    }[condition.test]
