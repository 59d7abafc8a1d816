"""DIARY: a player's private notes, which the master gets at once and everyone at the end."""

from collections.abc import Iterator

from judge.errors import Refused
from judge.host.archive import Entry
from judge.host.commands.free_text import check_discreet, take_text
from judge.host.game import Seat
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause
from judge.host.sitting import Sitting
from judge.host.wording import paragraphs

_MOST_ENTRIES = 200


def write(request: Request, _: Clause) -> None:
    sitting, seat, text = request.sitting, request.seat, take_text(request)
    sitting.require_started()
    if not seat.is_player:
        raise Refused("Only a power keeps a diary. The entry was not recorded.")
    if len(seat.diary) >= _MOST_ENTRIES:
        raise Refused(f"A diary may have {_MOST_ENTRIES} entries. This one was not recorded.")
    check_discreet(request, text.whole)
    # It is published even if the players are never named.
    body = text.anonymous([seat.address, request.sender]) if sitting.is_anonymous(seat) else text.whole
    seat.diary.append(sitting.commit + 1)
    sitting.record("diary", f"#{len(seat.diary)}", body, seat.role)
    subject = sitting.subject(f"New diary entry from {sitting.letters_of(seat.role)}")
    sitting.tell(sitting.masters, subject, body)
    request.say(paragraphs(f"Recording new diary entry #{len(seat.diary)}...", body, "End of diary entry."))


def list_entries(request: Request, _: Clause) -> None:
    sitting = request.sitting
    dates = ((number, entry.when.astimezone(sitting.zone)) for number, entry in _entries(sitting, request.seat))
    rows = "\n".join(f"Entry #{number}: modified {when:%b} {when.day}, {when:%Y %H:%M}" for number, when in dates)
    request.say(paragraphs("Existing diary entries:", rows or "None."))


def read(request: Request, clause: Clause) -> None:
    number = _number(request.seat, clause)
    entry = _entry(request.sitting, request.seat, number)
    request.say(paragraphs(f"Reading entry {number} ...", _in_full(request.sitting, entry), "End of entry"))


def delete(request: Request, clause: Clause) -> None:
    number = _number(request.seat, clause)
    request.seat.diary[number - 1] = 0
    request.say(f"Diary entry {number} removed.")


def publish_diaries(sitting: Sitting) -> None:
    for seat in sitting.players:
        for number, entry in _entries(sitting, seat):
            subject = f"{sitting.code}:{sitting.name} diary #{number} from {sitting.letters_of(seat.role)}"
            sitting.announce(subject, _in_full(sitting, entry))


def _number(seat: Seat, clause: Clause) -> int:
    number = int(clause.argument.lstrip("#") or 0)
    if not (1 <= number <= len(seat.diary) and seat.diary[number - 1]):
        raise Refused(f"Cannot open diary entry #{number}. DIARY LIST shows the entries that exist.")
    return number


def _entries(sitting: Sitting, seat: Seat) -> Iterator[tuple[int, Entry]]:
    return ((number, _entry(sitting, seat, number)) for number, commit in enumerate(seat.diary, 1) if commit)


def _entry(sitting: Sitting, seat: Seat, number: int) -> Entry:
    commit = seat.diary[number - 1]
    page = sitting.journal if commit > sitting.commit else sitting.archive.page(commit)
    for entry in page:
        if (entry.kind, entry.role, entry.subject) == ("diary", seat.role, f"#{number}"):
            return entry
    return Entry("diary", sitting.now, sitting.phase.label, f"#{number}", "(This entry was lost.)", seat.role)


def _in_full(sitting: Sitting, entry: Entry) -> str:
    return (
        f"Diary entry from {entry.role} in {sitting.name} for phase "
        f"{sitting.phase_named(entry.phase).code}:\n\n{entry.text}"
    )
