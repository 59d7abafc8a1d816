"""Dedication: points for being on time, summed over the records of the games that a person has played in."""

from judge.errors import Refused
from judge.host.game import Conduct, Seat
from judge.host.office import Office
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause
from judge.host.sitting import Sitting
from judge.mail.addresses import read_address

ON_TIME = 3
LATE = -1
ABANDONED = -49
CIVIL_DISORDER = -100
_COUNTS = ("points", "turns", "on_time", "starts", "takeovers", "resignations")


def conduct_of(sitting: Sitting, seat: Seat) -> Conduct:
    """The record to write to. It is a throwaway if nothing is to be counted."""
    if not seat.gets_mail or not sitting.game.settings.rated:
        return Conduct()
    conduct = sitting.game.conduct.setdefault(seat.address.lower(), Conduct())
    conduct.anonymous |= sitting.is_anonymous(seat)
    return conduct


def score_turn(sitting: Sitting, seat: Seat, *, on_time: bool) -> None:
    if not seat.scored:
        seat.scored = True
        seat.times_late += not on_time
        conduct = conduct_of(sitting, seat)
        conduct.turns += 1
        conduct.on_time += on_time
        conduct.points += ON_TIME if on_time else LATE


def addresses_of(office: Office, address: str) -> list[str]:
    person = office.people.read(address)
    if person.same_as:
        person = office.people.read(person.same_as)
    return list(dict.fromkeys(other.lower() for other in (address, person.address, *person.other_addresses)))


def record_of(office: Office, address: str) -> Conduct:
    total = Conduct()
    for own in addresses_of(office, address):
        for name in office.people.games(own):
            conduct = _public_conduct(office, name, own)
            for count in _COUNTS:
                setattr(total, count, getattr(total, count) + getattr(conduct, count))
    return total


def _public_conduct(office: Office, name: str, address: str) -> Conduct:
    """An anonymous seat counts only once it is revealed: points that came and went with its turns would name it."""
    try:
        sitting = office.read(name)
    except Refused:
        return Conduct()  # Deleted, or damaged: neither should hold up mail about another game.
    conduct = sitting.game.conduct.get(address, Conduct())
    return Conduct() if conduct.anonymous and not sitting.is_revealed else conduct


def report(request: Request, clause: Clause) -> None:
    address = read_address(clause.argument) if clause.argument else request.sender
    if not address:
        raise Refused("This mail has no sender. Use INFO PLAYER with an address.")
    record = record_of(request.office, address)
    games = record.starts + record.takeovers
    lines = [
        *([f"Dedication request info on {address}", ""] if clause.argument else []),
        f"Current dedication: {record.points}",
        f"Turns ontime: {record.on_time}",
        f"Turns total: {record.turns}",
        f"Games started: {record.starts}",
        f"Positions taken over: {record.takeovers}",
        f"Resignations: {record.resignations}",
        f"Ontime ratio: {record.on_time / record.turns:.3f}"
        if record.turns
        else "Played 0 turns; a perfect timeliness record.",
        f"CD ratio: {record.resignations / games:.3f}" if games else "No started games; perfect resignation record.",
    ]
    request.say("\n".join(lines))
