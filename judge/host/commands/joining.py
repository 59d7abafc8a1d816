"""Getting a seat by mail: CREATE, joining a forming game, taking over a power, and OBSERVE."""

from collections.abc import Sequence
from contextlib import ExitStack
from fnmatch import fnmatchcase

from judge.catalogue import DEFAULT_VARIANT
from judge.english import counted
from judge.errors import Damaged, Refused
from judge.host.clock.timetable import FORMING_NOTICE
from judge.host.commands import dedication
from judge.host.commands.signing_on import (
    authenticate,
    credentials,
    is_open,
    note_wrong_password,
    open_game,
    refuse_repeat,
    sit_down,
)
from judge.host.game import MASTER, OBSERVER, SIGNED_UP, Seat, Stage
from judge.host.play import replacement
from judge.host.reading.request import Fatal, NotACommand, Request
from judge.host.reading.syntax import Clause, squashed
from judge.host.shell import founding
from judge.host.sitting import Sitting
from judge.store import passwords

MOST_SEATS = 50
_LEAST_DEDICATION_TO_CREATE = -10


def create(request: Request, clause: Clause) -> None:
    name = clause.argument
    if not name.startswith("?"):
        rules = _rule_words(request)
        if request.signed_on or len(clause.words) < 2 or not rules.issuperset(map(str.lower, clause.words[2:])):
            raise NotACommand
        raise Fatal(f"To create a game, you need an initial '?' character, as in 'CREATE ?{name} ...'")
    password, office = credentials(request, clause), request.office
    sender = request.required_sender()
    if not _on_list(sender, office.config.creators):
        raise Fatal(f"This judge does not let {sender} create games. Ask its keeper.")
    if dedication.record_of(office, sender).points < _LEAST_DEDICATION_TO_CREATE:
        raise Fatal(f"You need a dedication of at least {_LEAST_DEDICATION_TO_CREATE} to create a game.")
    if office.home.has_game(name[1:]):
        refuse_repeat(request, office.read(name[1:]).game.handled)
    try:
        # Should anything fail, the half-made game is dropped with this stack.
        with ExitStack() as creation:
            variant, gunboat, options = _read_variant(request, clause.words[2:])
            sitting = creation.enter_context(office.create(name[1:], variant))
            founding.furnish(office, sitting, options)
            sitting.game.settings.gunboat |= gunboat
            master = Seat(MASTER, sender, passwords.hashed(password))
            request.games.enter_context(creation.pop_all())
    except Damaged:
        raise
    except Refused as refusal:
        raise Fatal(str(refusal)) from None
    sitting.game.seats.append(master)
    request.take_seat(sitting, master)
    request.say(f"You've been selected to play Master in game '{sitting.name}'.\n{_headcount(sitting)}")
    request.say(
        f"Players join with this line, each choosing a password:\n\n    {how_to_join(sitting)}\n\n"
        f"Begin your own mails with SIGNON M{sitting.name} and your password. SET LIST shows\n"
        "the game to anyone who sends LIST."
    )


def join(request: Request, name: str, password: str, variant_words: Sequence[str]) -> None:
    name = name or _first_forming(request)
    if not request.office.home.has_game(name):
        raise Fatal(
            f"Please use the 'create ?{name} <password> ...' command if you really\n"
            "want to create a new game with this name.  Use the 'list' command\n"
            "if you want to see which games already exist."
        )
    sitting = open_game(request, name)
    own = [seat for seat in _seats_of_sender(request, sitting) if seat.is_player and not seat.vacated]
    if own:
        _return_to(request, sitting, own, password)
        return
    _check_variant(request, sitting, variant_words)
    if sitting.game.stage is Stage.OVER:
        raise Fatal(f"Game '{name}' is over. LIST shows the games that are forming.")
    if sitting.game.stage is not Stage.FORMING:
        vacancy = next((seat for seat in sitting.players if is_open(sitting, seat)), None)
        if vacancy is None:
            raise Fatal("No abandoned powers in this game for takeover.")
        take_over(request, sitting, vacancy, password)
        return
    if sitting.places_left <= 0:
        raise Fatal(f"Game '{name}' is full, and waits for its master to start it.")
    seat = Seat(SIGNED_UP, request.sender, _admit(request, sitting, password))
    sitting.game.seats.append(seat)
    sitting.game.timetable.process = sitting.now + FORMING_NOTICE
    request.take_seat(sitting, seat)
    request.joined = True
    request.say(f"You've been selected to play a power in game '{name}'.\n{_headcount(sitting)}")


def take_over(request: Request, sitting: Sitting, seat: Seat, password: str) -> None:
    if any(other.is_player and other is not seat for other in _seats_of_sender(request, sitting)):
        raise Fatal(f"You already have a power in game '{sitting.name}', and cannot take over another.")
    outcome = replacement.replace_player(sitting, seat, request.sender, _admit(request, sitting, password))
    request.take_seat(sitting, seat)
    request.say(
        "Wait has been set automatically for you - send 'set nowait' to clear.\n"
        f"Take over of abandoned {seat.role} allowed.\nIts password is now the one that you gave.\n{outcome}".rstrip()
    )


def observe(request: Request, clause: Clause) -> None:
    name = clause.argument.removeprefix("?")
    known = request.office.home.has_game(name)
    if not known and (squashed(clause.keyword) == "WATCH" or request.signed_on or len(clause.words) > 2):
        raise NotACommand
    password = credentials(request, clause)
    if not known:
        raise Fatal(f"There is no game '{name}' active.")
    sign_on_as_observer(request, open_game(request, name), password)


def sign_on_as_observer(request: Request, sitting: Sitting, password: str) -> None:
    if own := [seat for seat in _seats_of_sender(request, sitting) if seat.role == OBSERVER]:
        _return_to(request, sitting, own, password)
        return
    if len(sitting.game.seats) + sitting.places_left >= MOST_SEATS:
        raise Fatal(f"Game '{sitting.name}' has no room for another observer. HISTORY shows its public mail.")
    seat = Seat(OBSERVER, request.sender, _admit(request, sitting, password, to_play=False))
    sitting.game.seats.append(seat)
    request.take_seat(sitting, seat)
    request.say(f"You are now an Observer in game '{sitting.name}'.")
    sitting.announce(
        sitting.subject("New Player Signon: O"),
        lambda viewer: f"{sitting.address_of(seat, viewer)} has signed on as an Observer in game '{sitting.name}'.",
        but=seat,
    )


def _seats_of_sender(request: Request, sitting: Sitting) -> list[Seat]:
    """Addresses that IAMALSO has linked are one person."""
    addresses = dedication.addresses_of(request.office, request.required_sender())
    return [seat for address in addresses for seat in sitting.seats_at(address)]


def _return_to(request: Request, sitting: Sitting, own: list[Seat], password: str) -> None:
    seat = authenticate(request, sitting, own, password)
    if seat is None:
        note_wrong_password(request, sitting, own)
        raise Fatal(f"Invalid password or power ID specified.\nYou already have a seat in game '{sitting.name}'.")
    sit_down(request, sitting, seat)
    role = "an Observer" if seat.role == OBSERVER else f"signed up to play {seat.role}"
    request.say(f"You are already {role} in game '{sitting.name}'.")


def _admit(request: Request, sitting: Sitting, password: str, *, to_play: bool = True) -> str:
    """Check that the sender may enter, and hash their password."""
    office, settings, sender = request.office, sitting.game.settings, request.sender
    if any(address.lower() in sitting.game.ejected for address in dedication.addresses_of(office, sender)):
        raise Fatal(f"You were ejected from game '{sitting.name}'. Only its master can seat you again.")
    if _on_list(sender, settings.denied) or (to_play and settings.allowed and not _on_list(sender, settings.allowed)):
        raise Fatal(f"Game '{sitting.name}' is not open to {sender}. Ask its master.")
    if to_play and (points := dedication.record_of(office, sender).points) < settings.dedication:
        raise Fatal(f"Game '{sitting.name}' asks for a dedication of {settings.dedication}, and yours is {points}.")
    try:
        return passwords.hashed(password)
    except Refused as refusal:
        raise Fatal(str(refusal)) from None


def _on_list(address: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(address.lower(), pattern.lower()) for pattern in patterns)


def _rule_words(request: Request) -> set[str]:
    """Those that may follow a password."""
    return {*request.office.catalogue.names(), "gunboat"}


def _read_variant(request: Request, words: Sequence[str]) -> tuple[str, bool, dict[str, str]]:
    """The variant, whether it is gunboat, and the options, from the words after a password."""
    options = dict(word.split("=", 1) for word in words if "=" in word)
    plain = [word.lower() for word in words if "=" not in word]
    names = [word for word in plain if word != "gunboat"]
    known = _rule_words(request)
    if request.passwords & known or "?" in request.line.text.split():
        request.suspects |= set(names) - known  # The words are out of order, and one of these is the password.
    if len(names) > 1:
        raise Fatal(f'This judge has no option "{names[1]}". After the password come a variant, gunboat and key=value.')
    return names[0] if names else DEFAULT_VARIANT, "gunboat" in plain, options


def _check_variant(request: Request, sitting: Sitting, words: Sequence[str]) -> None:
    """Nobody should find themselves in a variant that they did not ask for."""
    variant, gunboat, _ = _read_variant(request, words)
    if (variant, gunboat) != (sitting.game.variant, sitting.game.settings.gunboat):
        asked = f"{'gunboat ' if gunboat else ''}{variant}"
        raise Fatal(
            f"Game '{sitting.name}' is not of the {asked} variant.  Use:\n"
            f"    signon ?{sitting.name} password {' '.join(sitting.variant_words).lower()}\n"
            "if you want to sign onto this game."
        )


def how_to_join(sitting: Sitting) -> str:
    words = [word for word in map(str.lower, sitting.variant_words) if word != DEFAULT_VARIANT]
    return " ".join([f"SIGNON ?{sitting.name} <password>", *words])


def _first_forming(request: Request) -> str:
    from judge.host.commands.listings import listed_games

    for sitting in listed_games(request.office):
        if sitting.game.stage is Stage.FORMING and sitting.places_left > 0:
            return sitting.name
    raise Fatal("No listed game is forming. Name the game after the question mark, or CREATE one.")


def _headcount(sitting: Sitting) -> str:
    left, count = sitting.places_left, f"Game '{sitting.name}' now has {counted(len(sitting.players), 'player')}."
    verb = "signs" if left == 1 else "sign"
    return f"You'll be notified when {counted(left, 'more player')} {verb} on.\n{count}" if left else count
