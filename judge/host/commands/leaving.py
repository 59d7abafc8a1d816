"""RESIGN and EJECT."""

from judge.errors import Refused
from judge.host.commands import dedication
from judge.host.game import Seat, Stage, Status
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause
from judge.host.sitting import Sitting


def resign(request: Request, _: Clause) -> None:
    sitting, seat = request.sitting, request.seat
    if seat.is_master and len(sitting.masters) < 2:
        raise Refused("A game's only master cannot resign. PROMOTE an observer first, or TERMINATE the game.")
    if seat.vacated or seat not in sitting.game.seats:
        raise Refused("That seat is already vacant.")
    _vacate(sitting, seat, "has resigned", told=request.by_master)
    request.say(f"{seat.role} has resigned from game '{sitting.name}'.")
    if seat is request.signed_on:
        request.say("Nothing after that line was read.")
        request.unread.clear()


def eject(request: Request, clause: Clause) -> None:
    sitting, name = request.sitting, clause.argument
    if not name:
        raise Refused("Master MUST specify who is to be resigned: give a power or an address.")
    seats = [seat for seat in sitting.seats_at(name) if not seat.is_master] if "@" in name else [sitting.seat_of(name)]
    if not seats:
        raise Refused(f"{name} is not a player or an observer in game '{sitting.name}'.")
    for seat in seats:
        if seat.address and seat.address.lower() not in sitting.game.ejected:
            sitting.game.ejected.append(seat.address.lower())
        _vacate(sitting, seat, "has been ejected", told=True)
        request.say(f"{seat.role} has been ejected from game '{sitting.name}'.")


def _vacate(sitting: Sitting, seat: Seat, deed: str, *, told: bool) -> None:
    """`told` says whether the leaver gets the notice too."""
    subject = sitting.subject(f"Resignation: {seat.role}")

    def notice(viewer: Seat | None) -> str:
        return f"{sitting.address_of(seat, viewer)} {deed}\nas {seat.role} in game '{sitting.name}'."

    discreet = sitting.is_quiet and seat.is_player
    for reader in sitting.game.seats:
        if told if reader is seat else (reader.is_master or not discreet):
            sitting.send(reader.address, subject, notice(reader))
    if not discreet:
        sitting.record("notice", subject, notice(None))
    if not seat.is_player or sitting.game.stage is Stage.FORMING:
        sitting.game.seats = [other for other in sitting.game.seats if other is not seat]
        return
    if not seat.vacated and sitting.game.stage is not Stage.OVER:
        dedication.conduct_of(sitting, seat).resignations += 1
    seat.status, seat.vacated = Status.ABANDONED, True
    seat.wait, seat.absences, seat.draw, seat.concede = False, [], [], ""
