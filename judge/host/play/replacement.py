"""A power gets a player again: its own, who returns, or a new one."""

from judge.host.clock.timetable import set_new_deadline
from judge.host.commands import dedication
from judge.host.commands.signing_on import is_open
from judge.host.game import Seat, Stage, Status
from judge.host.play.notes import tell_who_plays
from judge.host.sitting import Sitting
from judge.host.wording import paragraphs

_ALL_WAIT = "Also, a wait has been placed for all active players.\nThis can be removed with the 'SET NOWAIT' command."


def welcome_back(sitting: Sitting, seat: Seat) -> str:
    """Returns what the player is told."""
    was_in_disorder, had_left = seat.status is Status.CIVIL_DISORDER, seat.vacated
    seat.status, seat.vacated = Status.PLAYING, False
    # Past grace, the next tick would put the power straight back into civil disorder.
    extension = _extend(sitting) if had_left or sitting.now > sitting.game.timetable.grace else ""
    topic = f"{seat.role} is no longer in CD"
    if not was_in_disorder:
        topic = f"Returning Player Signon: {sitting.letters_of(seat.role)}"
    _announce(sitting, seat, topic, f"has returned as {seat.role}", extension)
    return extension


def replace_player(sitting: Sitting, seat: Seat, address: str, password_hash: str) -> str:
    """The orders on file stay, as the power's own; what was personal to the old player goes."""
    text = f"Your position as {seat.role} in game '{sitting.name}' has been taken over by another player."
    if seat.address and seat.address.lower() != address.lower():
        sitting.send(seat.address, f"{sitting.ruleset.customs.game} notice: {sitting.name}", text)
        seat.forerunners.setdefault(sitting.phase.code, []).append(seat.address)
    heir = Seat(seat.role, address, password_hash, knows=seat.knows, notes=seat.notes, pending=seat.pending, wait=True)
    vars(seat).update(vars(heir), forerunners=seat.forerunners)
    dedication.conduct_of(sitting, seat).takeovers += 1
    extension = _extend(sitting)
    topic = f"New Player Signon: {sitting.letters_of(seat.role)}"
    _announce(sitting, seat, topic, f"has taken over the abandoned\n{seat.role}", extension)
    for other in sitting.players:
        for power in other.knows:
            if other is seat or power == seat.role:
                tell_who_plays(sitting, other, power)
    return extension


def _extend(sitting: Sitting) -> str:
    """When the last vacancy fills, everyone gets time to talk to the newcomer."""
    game = sitting.game
    if (
        game.stage is not Stage.PLAYING
        or game.timetable.held
        or any(is_open(sitting, seat) for seat in sitting.players)
    ):
        return ""
    set_new_deadline(sitting)
    standings = sitting.state.standings()
    for seat in sitting.players:
        seat.wait = standings[seat.role].alive and bool(seat.address)
    return (
        f"Deadline for '{sitting.name}' advanced to {sitting.date(game.timetable.deadline)}.\n"
        f"Grace period for '{sitting.name}' advanced to {sitting.date(game.timetable.grace)}."
    )


def _announce(sitting: Sitting, seat: Seat, topic: str, deed: str, extension: str) -> None:
    def notice(viewer: Seat | None) -> str:
        news = f"{sitting.address_of(seat, viewer)} {deed} in game '{sitting.name}'."
        return paragraphs(news, extension, _ALL_WAIT if extension else "")

    if not sitting.is_quiet:
        sitting.announce(sitting.subject(topic), notice, but=seat)
        return
    for master in sitting.masters:
        sitting.tell([master], sitting.subject(topic), notice(master))
    if extension:
        subject = sitting.subject(f"Deadline Adjustment to: {sitting.date(sitting.game.timetable.deadline)}")
        sitting.announce(subject, paragraphs(extension, _ALL_WAIT))
