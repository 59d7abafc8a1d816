"""`judge check`: reading every file of a game, playing its history again, and rebuilding what can be rebuilt."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from judge.errors import Refused
from judge.host.archive import PlayedPhase
from judge.host.office import Office
from judge.host.sitting import Sitting
from judge.store import passwords
from judge.store.files import names_in
from judge.store.folder import GAME_NAME


class Finding(NamedTuple):
    text: str
    is_fault: bool = True
    """Else a warning: the game can be played as it is."""


def _check_game(office: Office, name: str, hints: list[str]) -> list[Finding]:
    """Opening the game also finishes what a crash left undone, and puts it on the agenda."""
    try:
        with office.open(name, hints) as sitting:
            office.set_aside_later_files(sitting)
            findings = list(_findings(sitting))
            for address in sitting.game.conduct:
                office.people.note_game(address, sitting.name)
    except Refused as fault:
        return [Finding(str(fault))]
    except OSError as fault:
        return [Finding(f"{fault.filename or name}: {fault.strerror}. Mend that, or restore the game from a backup.")]
    return findings


def check_games(office: Office, names: Iterable[str]) -> Iterator[Finding]:
    office.home.prepare_agenda()
    hints = office.home.agenda.due()
    for name in names:
        yield from _check_game(office, name, hints.get(name, []))


def check_home(office: Office) -> Iterator[Finding]:
    """Whatever is not a game."""
    from judge.host.post.delivery import transport_of
    from judge.mail.imap import read_mailbox

    home = office.home
    yield from _attempt(transport_of, office)
    yield from _attempt(read_mailbox, office.config.imap, home.path)
    for name in office.catalogue.names():
        if (home.maps / f"{name}.toml").exists():
            yield from _attempt(office.catalogue.variant, name)
    for address in office.people.addresses():
        yield from _attempt(office.people.read_strictly, address)
    for name in names_in(home.games):
        if (
            not GAME_NAME.fullmatch(name)
            and not name.startswith(".deleted-")
            and (home.games / name / "game.toml").exists()
        ):
            yield _adopt(office, name)


def _adopt(office: Office, name: str) -> Finding:
    """A folder copied in under a name that no mail could give."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", name.lower()).strip("-_")[:35] or "game"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    proper = next(candidate for candidate in candidates if not (office.home.games / candidate).exists())
    source, target = office.home.games / name, office.home.games / proper
    source.rename(target)
    return Finding(f"{source} could not be a game's name, and is now {proper}.", is_fault=False)


def _attempt(check: Callable[..., object], *arguments: object) -> Iterator[Finding]:
    try:
        check(*arguments)
    except Refused as fault:
        yield Finding(str(fault))


def _findings(sitting: Sitting) -> Iterator[Finding]:
    sitting.state.standings()
    for seat in sitting.game.seats:
        if seat.password and not passwords.is_well_formed(seat.password):
            yield Finding(f"{sitting.folder.head}: the password of {seat.role} is damaged. Use `judge password`.")
        for label in seat.pending:
            if sitting.ruleset.phase_named(label) is None:
                yield Finding(f"{sitting.folder.head}: {seat.role} has orders pending for {label}, which is no phase.")
    diaries = {commit for seat in sitting.game.seats for commit in seat.diary if commit}
    for commit in sorted({*sitting.folder.numbers("journal"), *diaries}):
        yield from _attempt(sitting.archive.page, commit)
    expected = sitting.game.number
    for commit, played in sitting.archive.phases_back_from(sitting.game.last_played):
        path, expected = sitting.folder.file("phases", commit), expected - 1
        if sitting.ruleset.phase_named(played.label) is None:
            yield Finding(f'{path}: its label, "{played.label}", is no phase.')
        if played.number != expected or (played.previous == 0) != (expected == 1):
            yield Finding(
                f"{path} holds phase {played.number}, where phase {expected} belongs, or names the wrong one before it."
            )
        yield from (finding._replace(text=f"{path}: {finding.text}") for finding in _replayed(sitting, played))


def _replayed(sitting: Sitting, played: PlayedPhase) -> Iterator[Finding]:
    try:
        position = sitting.replay(played).state.position()
    except (Refused, LookupError, TypeError, ValueError, AttributeError) as fault:
        yield Finding(f"its position or orders cannot be read: {fault}")
        return
    keys = [
        key
        for key in sorted(position.keys() | played.next_position.keys())
        if position.get(key) != played.next_position.get(key)
    ]
    if keys:
        text = (
            f"{played.label} comes out differently when adjudicated again (in "
            f"{', '.join(keys)}). The stored result stands."
        )
        yield Finding(text, is_fault=False)
