"""The settings of one seat."""

from judge.errors import Refused
from judge.host.commands import dedication
from judge.host.game import IN_PLAY, OBSERVER, Stage
from judge.host.play.dealing import ANY_POWER, letters_in, ranks
from judge.host.play.notes import tell_who_plays
from judge.host.reading.request import Request
from judge.host.reading.syntax import Clause
from judge.host.settings.plain import changed
from judge.ruleset import Duty
from judge.store import passwords


def address(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, request.kept_seat()
    seat.address = request.office.config.seat_address(clause.argument or request.sender)
    if seat.is_player and sitting.game.started:
        dedication.conduct_of(sitting, seat)
    request.say(f"Setting return address to {seat.address}.")
    for other in sitting.players:
        if seat.role in other.knows:
            tell_who_plays(sitting, other, seat.role)
    if not sitting.is_anonymous(seat) and not sitting.is_quiet:
        text = f"The return address for {seat.role} in game '{sitting.name}' has been changed\nto {seat.address}."
        sitting.announce(sitting.subject(f"Player Address Change: {sitting.letters_of(seat.role)}"), text, but=seat)


def password(request: Request, clause: Clause) -> None:
    request.kept_seat().password = passwords.hashed(clause.argument)
    request.say("Password set.")


def wait(request: Request, _: Clause) -> None:
    sitting, seat = request.sitting, request.kept_seat()
    sitting.require(*IN_PLAY)
    if seat.role == OBSERVER or (seat.is_player and not sitting.state.standings()[seat.role].alive):
        raise Refused("Only the master and the powers still in the game can set WAIT.")
    if sitting.game.settings.strict_wait and seat.is_player and sitting.duty(seat) is Duty.NOTHING:
        raise Refused("Only players with moves required can set WAIT.")
    seat.wait = True
    request.say("'Wait' status set.")


def no_wait(request: Request, _: Clause) -> None:
    sitting, seat = request.sitting, request.kept_seat()
    deadline = sitting.date(sitting.game.timetable.deadline)
    request.say(
        f"Wait status cleared.  Orders may now be processed\nbefore {deadline}."
        if seat.wait
        else "Set nowait: no point!"
    )
    seat.wait = False


def preference(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, request.seat
    wish = letters_in(sitting.ruleset, clause.words).replace("(", "[").replace(")", "]")
    sitting.require(Stage.FORMING)
    if not seat.is_player:
        raise Refused("Only a player has a preference list.")
    if sitting.ruleset.customs.by_lot or sitting.game.settings.assignment == "random":
        raise Refused(f"The powers of game '{sitting.name}' are drawn by lot, so a preference list has no effect.")
    if wish == ANY_POWER and sitting.game.settings.assignment != "both":
        raise Refused(f"Game '{sitting.name}' deals by preference list only. With no list, you take what is left.")
    if wish != ANY_POWER:
        ranks(wish, [power.letter for power in sitting.ruleset.powers])
    seat.preference, request.preferred = wish, True
    request.say(f"Preference list '{wish}' set.")


def all_press(request: Request, clause: Clause) -> None:
    sitting, seat = request.sitting, request.kept_seat()
    wanted = clause.meaning.name == "ALL PRESS"
    if wanted and not (seat.is_master or (seat.role == OBSERVER and sitting.game.settings.watch_all_press)):
        raise Refused(f"Sorry, only the master can request all press in game '{sitting.name}'.")
    seat.all_press = wanted
    request.say(
        "You will now receive all the partial press.  Be sure to pay attention to\n"
        "not leak any information thus gained to any of the players."
        if wanted
        else "You will now receive only the press that is addressed to you."
    )


def broadcasts(request: Request, clause: Clause) -> None:
    seat = request.kept_seat()
    seat.no_broadcasts = clause.meaning.name != "BROADCAST"
    request.say(f"You will {'no longer' if seat.no_broadcasts else 'now'} receive the players' broadcasts.")


def maps(request: Request, clause: Clause) -> None:
    wanted, settings = clause.meaning.name == "MAPS", request.sitting.game.settings
    if request.seat.is_master:
        settings.maps = wanted
        changed(request, f"{'cleared' if wanted else 'set'} the NoMaps flag")
        return
    request.seat.no_maps = not wanted
    if wanted and not settings.maps:
        request.say("The master has turned maps off for this game. MAP still sends you one.")
    else:
        request.say(f"Your results will come {'with' if wanted else 'without'} a map.")
