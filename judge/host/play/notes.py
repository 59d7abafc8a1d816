"""What the rules tell one power alone."""

from collections.abc import Iterable

from judge.host.game import Seat
from judge.host.sitting import Sitting
from judge.host.wording import paragraphs
from judge.ruleset import Note


def deliver_notes(sitting: Sitting, notes: Iterable[Note]) -> None:
    """Each is also kept for the phase, since a power that is played from the shell gets no mail."""
    for note in notes:
        seat = sitting.seat_of(note.power)
        if note.reveals and note.reveals not in seat.knows:
            seat.knows.append(note.reveals)
        seat.notes.append(note.text)
        _send(sitting, seat, paragraphs(note.text, who_plays(sitting, note.reveals) if note.reveals else ""))


def tell_who_plays(sitting: Sitting, seat: Seat, power: str) -> None:
    _send(sitting, seat, who_plays(sitting, power))


def who_plays(sitting: Sitting, power: str) -> str:
    seat = sitting.seat_of(power)
    return f"The player of {power} is {sitting.address_of(seat, seat)}."


def _send(sitting: Sitting, seat: Seat, text: str) -> None:
    sitting.tell([seat], sitting.subject("Private Notice"), text)
