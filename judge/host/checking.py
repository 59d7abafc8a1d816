"""`judge check`: reading every file of a game, playing its history again, and rebuilding what can be rebuilt."""

import re
from collections.abc import Callable, Iterator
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


def check_game(office: Office, name: str, hints: list[str]) -> list[Finding]:
    """Opening the game also finishes what a crash left undone, and puts it on the agenda."""
    try:
        with office.open(name, hints) as sitting:
            findings = list(_findings(sitting))
            for address in sitting.game.conduct:
                office.people.note_game(address, sitting.name)
    except (Refused, OSError) as fault:
        return [Finding(str(fault))]
    return findings


def check_home(office: Office) -> Iterator[Finding]:
    """Whatever is not a game."""
    from judge.host.delivery import transport_of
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
        if not GAME_NAME.fullmatch(name) and not name.startswith(".") and (home.games / name / "game.toml").exists():
            yield _adopt(office, name)


def _adopt(office: Office, name: str) -> Finding:
    """A folder copied in under a name that no mail could give."""
    proper = re.sub(r"[^a-z0-9_-]+", "-", name.lower()).strip("-_")[:40]
    source, target = office.home.games / name, office.home.games / proper
    if not proper or target.exists():
        return Finding(f"{source} cannot be a game's name. Rename it, with lower-case letters and digits.")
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
        if played.number != expected:
            yield Finding(f"{path} holds phase {played.number}, where phase {expected} belongs.")
        yield from (finding._replace(text=f"{path}: {finding.text}") for finding in _replayed(sitting, played))


def _replayed(sitting: Sitting, played: PlayedPhase) -> Iterator[Finding]:
    try:
        position = sitting.state_in(played).advance(played.timed_out).state.position()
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
