"""Who is asked for what when the game stops, and who still owes an answer."""

from itertools import takewhile
from typing import Any, NamedTuple

from judge.thrones.dossier import Dossier
from judge.thrones.position import Position, Step
from judge.thrones.request import Request
from judge.thrones.turn import requests_at


class Call(NamedTuple):
    request: Request[Any]
    now: bool
    """The game stands at it. Otherwise its go comes later, under the same deadline."""

    @property
    def is_due(self) -> bool:
        """Whether a line for it is checked as it arrives."""
        return self.now or self.request.independent

    def is_answered(self, dossier: Dossier) -> bool:
        if self.is_due:
            return dossier.search(self.request).line is not None
        queue = takewhile(lambda line: not line.dropped, dossier.candidates(self.request))
        return self.request.is_provided_for([line.command for line in queue])

    def is_owed(self, dossier: Dossier) -> bool:
        excused = not self.now and dossier.is_waiting(self.request)
        return dossier.is_consulted(self.request) and not excused and not self.is_answered(dossier)


def calls(position: Position) -> list[Call]:
    """Every request under the present deadline that has more than one legal outcome."""
    now = requests_at(position, position.agenda[0]) if position.agenda else []
    later = [request for step in _sharing_deadline(position) for request in requests_at(position, step)]
    everything = [*(Call(request, True) for request in now), *(Call(request, False) for request in later)]
    return [call for call in everything if not call.request.is_forced()]


def _sharing_deadline(position: Position) -> list[Step]:
    if not position.agenda:
        return []
    first, *rest = position.agenda
    if first.name in ("raven", "raid"):
        goes = [name for name, round_name in (("raid", "raids"), ("march", "marches")) if position.is_ahead(round_name)]
        steps = [Step(name, house) for name in goes for house in position.turn_order]
        only_raid = len(position.ordered(first.house, "raid")) == 1
        return [step for step in steps if step != first or not only_raid]
    if first.name in ("cut_armies", "muster", "wildling_losses", "march", "support"):
        return list(takewhile(lambda step: step.name == first.name, rest))
    return []
