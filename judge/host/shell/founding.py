"""Setting up a new game, by mail or from the shell."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.catalogue import DEFAULT_VARIANT
from judge.errors import Damaged, Refused
from judge.host.clock.timetable import FORMING_NOTICE
from judge.host.commands import set_line
from judge.host.game import MASTER, Seat
from judge.host.office import Office
from judge.host.play import starting
from judge.host.play.parameters import parameters
from judge.host.reading.request import Request
from judge.host.reading.syntax import Misparse, parse
from judge.host.shell import moving
from judge.host.sitting import Sitting
from judge.ruleset import Data, Line, Ruleset, read_options
from judge.store import passwords


class Founding(NamedTuple):
    """What `judge new` was given."""

    name: str
    variant: str | None = None
    master: str | None = None
    players: Sequence[tuple[str, str]] = ()
    """Each a power and ADDRESS[:PASSWORD]."""
    options: Mapping[str, str] = {}
    settings: Sequence[str] = ()
    position: str | None = None
    """JSON, or a pasted LIST reply."""
    seed: int | None = None


def found(office: Office, founding: Founding) -> tuple[Sitting, list[str]]:
    """Create a game and start it at once. Also returns the settings of a LIST reply that could not be carried over."""
    position = _json_position(founding.position)
    listing = (founding.position or "") if position is None else ""
    variant = str((position or {}).get("variant") or founding.variant or moving.listed_variant(listing))
    if founding.variant and variant.lower() != founding.variant.lower():
        raise Refused(f"The position is of the variant {variant}, not {founding.variant}. Leave out --variant.")
    with office.create(founding.name, variant, founding.seed) as sitting:
        options = {**(position or {}).get("options", {}), **founding.options}
        furnish(office, sitting, options)
        left_behind = []
        if listing:
            left_behind = _carry_over(office, sitting, listing)
            _use_options(sitting, options)  # What the master asks for outranks the listing.
        invented: dict[str, str] = {}
        sitting.game.seats = [_seat(office, MASTER, founding.master, invented)] if founding.master else []
        for text in founding.settings:
            _set_quietly(office, sitting, text)
        seats: dict[str, Seat] = {}
        for name, player in founding.players:
            power = sitting.power_named(name)
            if power in seats:
                raise Refused(f"{power} is given two players. Keep one --player for it.")
            seats[power] = _seat(office, power, player, invented)
        sitting.game.seats += [seats.get(power.name) or Seat(power.name) for power in sitting.ruleset.powers]
        start = None if founding.position is None else read_position(sitting.ruleset, founding.position)
        starting.start(sitting, start, invented)
    return sitting, left_behind


def _carry_over(office: Office, sitting: Sitting, listing: str) -> list[str]:
    """Returns the settings that were refused."""
    refused = []
    for text in moving.settings_to_carry(listing, parameters(sitting)):
        try:
            _set_quietly(office, sitting, text)
        except Damaged:
            raise
        except Refused:
            refused.append(text)
    return refused


def furnish(office: Office, sitting: Sitting, options: Mapping[str, object]) -> None:
    """Give a new game the judge's defaults, and these options."""
    variant, defaults = sitting.variant, office.config.defaults
    known = {option.key for option in variant.options}
    try:
        inherited = read_options(
            variant.options, {key: defaults.options[key] for key in known & defaults.options.keys()}
        )
        sitting.use_rules(variant, inherited)
        sitting.game.schedules = {kind: plan._asdict() for kind, plan in sitting.ruleset.customs.schedules.items()}
        for text in defaults.set:
            if not _is_for_other_rules(office, sitting, text):
                _set_quietly(office, sitting, text)
    except Refused as refusal:
        raise Damaged(f"{office.home.config}, under [defaults]: {refusal}") from None
    _use_options(sitting, options)
    sitting.game.timetable.process = sitting.now + FORMING_NOTICE


def _use_options(sitting: Sitting, options: Mapping[str, object]) -> None:
    sitting.use_rules(sitting.variant, sitting.game.options | read_options(sitting.variant.options, options))


def read_position(ruleset: Ruleset, text: str) -> Data:
    position = _json_position(text)
    return ruleset.position_in(text) if position is None else position


def split_password(office: Office, player: str) -> tuple[str, str]:
    """ADDRESS[:PASSWORD]."""
    address, _, password = player.partition(":")
    return office.config.seat_address(address), password


def _seat(office: Office, role: str, player: str, invented: dict[str, str]) -> Seat:
    address, password = split_password(office, player)
    if not password:
        password = invented[role] = passwords.invented()
    return Seat(role, address, passwords.hashed(password))


def _set_quietly(office: Office, sitting: Sitting, text: str) -> None:
    """There is nobody to tell yet."""
    request = Request(office)
    request.take_seat(sitting, next(iter(sitting.masters), Seat(MASTER)))
    set_line.set_text(request, text)
    sitting.letters.clear()
    sitting.journal.clear()


def _is_for_other_rules(office: Office, sitting: Sitting, text: str) -> bool:
    """A default such as RETREAT NEXT 12 must not keep the board game from being played."""
    line = Line(0, set_line.as_set_line(text))
    if not isinstance(parse(line, lambda: set_line.keywords_for(sitting.variant)), Misparse):
        return False
    return not isinstance(
        parse(line, lambda: set_line.keywords_for(office.catalogue.variant(DEFAULT_VARIANT))), Misparse
    )


def _json_position(text: str | None) -> Data | None:
    """None if the text is not meant as JSON. The whole output of `show --json` will do."""
    text = text and re.sub(r"(?m)^(```|#|//).*", "", text)  # As it comes when copied from a page.
    if text is None or not text.lstrip().startswith(("{", "[")):
        return None
    try:
        position = json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise Refused(f"The position is not valid JSON: {fault}.") from None
    if isinstance(position, dict):
        position = position.get("position", position)
    if not isinstance(position, dict) or not isinstance(position.get("options", {}), dict):
        raise Refused('A position, and its "options", are JSON objects. `judge show GAME --json` prints one.')
    return position
