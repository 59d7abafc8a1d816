"""The referee's hands while play goes on: the position, the houses' files, and the record of what happens."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from judge.ruleset import Note
from judge.thrones.commands import QUEUED_VERBS, spell
from judge.thrones.dossier import Dossier, Finding, StoredLine
from judge.thrones.position import Position, Step
from judge.thrones.request import Request


class Happening(NamedTuple):
    """Something public. `chronicle.py` has the words for each kind."""

    kind: str
    facts: Mapping[str, Any]


class Ruling(NamedTuple):
    request: Request[Any]
    answer: Any
    line: StoredLine | None = None
    """The line that gave the answer."""
    missed: bool = False
    """The house would have been asked, had it not let a deadline pass."""


class Referee:
    def __init__(self, position: Position, dossiers: Mapping[str, Dossier]) -> None:
        self.position = position.copy()
        self.dossiers = {house: dossier.copy() for house, dossier in dossiers.items()}
        self.happenings: list[Happening] = []
        self.notes: list[Note] = []

    def then(self, *steps: Step) -> None:
        """Do these next, before the rest of the agenda."""
        self.position.agenda[:0] = steps

    def tell(self, kind: str, **facts: Any) -> None:
        self.happenings.append(Happening(kind, facts))

    def pay(self, house: str, amount: int, source: str) -> None:
        gained = self.position.gain_power(house, amount)
        self.tell("power_gained", house=house, amount=gained, source=source, power=self.position.players[house].power)

    def fine(self, house: str, amount: int, source: str) -> None:
        lost = self.position.lose_power(house, amount)
        self.tell("power_lost", house=house, amount=lost, source=source, power=self.position.players[house].power)

    def rule_on(self, request: Request[Any]) -> Ruling | None:
        """The only legal outcome, else a stored line, else the default. None if the house must be asked."""
        if request.is_forced():
            return Ruling(request, request.default())
        dossier = self.dossiers[request.house]
        if line := self.sift(request).line:
            return Ruling(request, request.read(line.command), line)
        if dossier.is_consulted(request):
            return None
        return Ruling(request, request.default(), missed=not request.quiet)

    def sift(self, request: Request[Any]) -> Finding:
        """Find the line that answers a request which is due, and drop the illegal ones on the way."""
        finding = self.dossiers[request.house].search(request)
        for line, fault in finding.faults:
            self.drop(request.house, line, str(fault))
        return finding

    def carry_out(self, ruling: Ruling) -> None:
        request = ruling.request
        dossier = self.dossiers[request.house]
        if ruling.line:
            self.spend(request.house, ruling.line, request.whole_battle)
        asking = dossier.asking(request)
        if asking and not request.is_forced():
            self.spend(request.house, asking)
        # A house that waits for earlier raids is waiting for earlier marches too.
        if request.verb not in ("raven", "raid"):
            dossier.stop_waiting(request)
        if ruling.missed:
            self.tell("default", house=request.house, subject=request.subject)
        request.carry_out(self, ruling.answer)

    def spend(self, house: str, line: StoredLine, whole_battle: bool = False) -> None:
        if line.command.scope:
            return
        if whole_battle:
            self.dossiers[house].swap(line, line._replace(until="battle"))
        else:
            self.dossiers[house].lines.remove(line)

    def drop(self, house: str, line: StoredLine, reason: str) -> None:
        if line.command.verb == "march":
            self.dossiers[house].swap(line, line._replace(dropped=True))
        else:
            self.dossiers[house].lines.remove(line)
        text = spell(self.position.board, line.command)
        self.notes.append(Note(house, f"This stored line of yours has been dropped:\n\n    {text}\n\n{reason}"))

    def disturb(self, areas: Collection[str], spared: str) -> None:
        """The units in these areas have changed, so marches planned from or to them are no longer wanted."""
        for house, dossier in self.dossiers.items():
            for line in dossier.of("march"):
                march = line.command
                touched = [area for area in (march.area, *(move.area for move in march.detachments)) if area in areas]
                if touched and house != spared and not line.dropped and not march.regardless:
                    reason = f"The units in {self.position.board.name(touched[0])} have changed since you sent it."
                    self.drop(house, line, f'{reason} A march that ends with "; regardless" is not dropped for that.')

    def prune_queues(self) -> None:
        """Forget the raids and marches whose orders have left the map."""
        for house, dossier in self.dossiers.items():
            for verb in QUEUED_VERBS:
                for line in dossier.of(verb):
                    if line.command.area not in self.position.ordered(house, verb):
                        dossier.lines.remove(line)

    def lapse(self, occasion: str) -> None:
        for dossier in self.dossiers.values():
            dossier.discard(lambda line: line.until == occasion)

    def end_absences(self) -> None:
        for dossier in self.dossiers.values():
            dossier.absent = False
