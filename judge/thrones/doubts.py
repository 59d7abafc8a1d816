"""Warnings for a line that is stored for later: what would be wrong with it now.

They draw only on the public position and the house's own dossier.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.thrones.card_effects import EFFECTS
from judge.thrones.commands import BATTLE_VERBS, EVENT_VERBS, NONE, QUEUED_VERBS, Command, spell_units
from judge.thrones.components import TRACKS
from judge.thrones.dossier import Dossier, addresses
from judge.thrones.mustering import Levy
from judge.thrones.position import Order, Position, Step, without
from judge.thrones.request import Illegal, Request
from judge.thrones.turn import DECISIONS

_WAITED_FOR = {
    "actions": QUEUED_VERBS,
    "muster": ("muster",),
    "supply": ("disband",),
    "wildlings": ("disband",),
    "support": ("support",),
}
"""By the group of a `wait`. In a secret choice it only keeps the deadline, and a stored line is no slip."""

_BROUGHT_BY = {
    "muster": ("muster",),
    "disband": ("supply", "wildling_attack", "cut_armies", "close_auction", "rank_bids", "wildling_losses"),
    "ties": ("clash", "wildling_attack", "close_auction", "rank_bids"),
    "bid": ("clash", "wildling_attack", "bid"),
    "wildlings": ("wildling_attack", "bid"),
    **dict.fromkeys(TRACKS, ("clash", "bid")),
}
"""By a line's verb or auction: the event effects and the steps that may call for it."""


def doubt(
    position: Position, house: str, dossier: Dossier, command: Command, due: Sequence[Request[Any]]
) -> str | None:
    if lapsing := _lapses_unused(position, house, command):
        return lapsing
    addressed = [request for request in due if addresses(command, request)]
    try:
        for request in addressed:
            request.check(command)
        _try_now(position, house, dossier, command)
    except Illegal as fault:
        return f"Stored, but it would not be legal now. {fault}"
    if command.verb == "wait" and (verb := _forestalls_wait(dossier)):
        return f'Your stored {verb} line is still used when your go comes. To be asked instead, send "clear {verb}".'
    if command.verb == "bid" and addressed and not command.scope:
        return "Stored, but a line above it in this mail is the bid that counts."
    return None


def oversights(position: Position, house: str, dossier: Dossier) -> Iterator[str]:
    """What a house's orders and muster on file leave out."""
    name, orders = position.board.name, dossier.orders()
    bare = [name(area) for area in position.occupied(house) if area not in orders]
    if orders and bare and position.is_ahead("orders"):
        yield f'Your units in {", ".join(bare)} have no order. That is legal; write "AREA: none" if you mean it.'
    used = {recruit.castle for line in dossier.of("muster")[:1] for recruit in line.command.recruits}
    if used and Step("muster", house) in position.agenda:
        levy = Levy(position, house)
        if idle := [name(castle) for castle in levy.points if castle not in used and any(levy.legal_items(castle))]:
            yield f"You muster nothing in {', '.join(idle)}. To add to a muster, send all its lines again."


def _forestalls_wait(dossier: Dossier) -> str | None:
    """The verb of a stored line that will answer the request which the house means to put off."""
    verbs = (verb for wait in dossier.of("wait") for verb in _WAITED_FOR.get(wait.until, ()))
    return next((verb for verb in verbs if not all(line.dropped for line in dossier.of(verb))), None)


def _lapses_unused(position: Position, house: str, command: Command) -> str | None:
    if command.scope == "always":
        return None
    if command.verb == "orders" and not position.is_ahead("orders"):
        return "This turn's orders have been shown, so these will lapse unused. Send them again in the next turn."
    if (command.verb in EVENT_VERBS and not _may_be_asked(position, command)) or (
        command.verb == "raven" and not position.is_ahead("raven")
    ):
        return 'Its time in this turn is past, so this line will lapse unused. To keep it, start it with "always".'
    if position.battle and not command.scope and _misses_battle(position, house, command.verb):
        return 'This line is for the battle under way, which will not ask for it. To keep it, start it with "turn".'
    return None


def _misses_battle(position: Position, house: str, verb: str) -> bool:
    battle = position.fight
    if verb == "support":
        return not any(step.name == verb and step.house == house for step in position.agenda)
    if verb == "card" and battle.cards_shown and position.agenda[0].name not in ("tyrion", "second_card"):
        return True
    # A port can fall to a third house, whose home the battle leaves empty.
    return verb in BATTLE_VERBS and verb != "capture" and house not in battle.houses


def _may_be_asked(position: Position, command: Command) -> bool:
    """Whether the step for an event's line is on the agenda, or a deck that is yet to be turned up may put it there."""
    auctions = command.choices if command.verb == "bid" else ()
    wanted = _BROUGHT_BY[next(iter(auctions), command.verb)]
    for step in position.agenda:
        if step.name == "event" and any(card.effect in wanted for card in position.board.decks[step.detail]):
            return True
        if step.name in wanted and (not auctions or step.detail in auctions):
            return True
    return False


def _try_now(position: Position, house: str, dossier: Dossier, command: Command) -> None:
    verb = command.verb
    if verb in ("orders", "muster", "bid"):
        DECISIONS[verb](position, Step(verb, house)).check(command)
    elif verb in ("raven", *QUEUED_VERBS):
        _try_action(_with_own_orders(position, house, dossier, command), house, command, position.is_ahead("orders"))
    elif verb == "disband":
        for area, units in command.detachments:
            if position.occupier(area) != house or without(units, position.armies[area].everyone):
                raise Illegal(f"{house} does not have {spell_units(units)} in {position.board.name(area)}.")
    else:
        _try_battle_line(position, house, command)


def _with_own_orders(position: Position, house: str, dossier: Dossier, command: Command) -> Position:
    """With the house's own orders on the map as its Raven line leaves them, and no battle under way."""
    trial = position.copy()
    orders = dossier.orders() if position.is_ahead("orders") else {}
    if position.is_ahead("raven") and house == position.raven_holder and command.verb != "raven":
        orders |= dict(next((line.command.orders for line in dossier.of("raven")), ()))
    trial.orders |= {
        area: Order(house, token)
        for area, token in orders.items()
        if token != NONE and position.occupier(area) == house
    }
    trial.battle = None
    trial.orders = {area: order for area, order in trial.orders.items() if trial.occupier(area) == order.house}
    return trial


def _try_action(position: Position, house: str, command: Command, orders_hidden: bool) -> None:
    if command.verb == "raven" and command.orders and house != position.raven_holder:
        raise Illegal(f"{position.raven_holder} holds the Raven.")
    if command.verb == "raid" and orders_hidden and command.area in position.ordered(house, "raid"):
        if {NONE, *position.board.within_reach(command.area)}.isdisjoint(command.choices):
            raise Illegal("A raid reaches only adjacent areas, and land cannot raid the sea.")
    else:
        DECISIONS[command.verb](position, Step(command.verb, house)).check(command)


def _try_battle_line(position: Position, house: str, command: Command) -> None:
    cards, verb = position.board.houses[house].cards, command.verb
    own_verbs = {EFFECTS[card.effect].verb for card in cards.values() if card.effect} | {"recover"}
    if verb not in own_verbs and any(effect.verb == verb for effect in EFFECTS.values()):
        raise Illegal(f'{house} has no card that offers the choice "{verb}".')
    if verb in ("card", "aeron", "recover"):
        for card in command.choices:
            if card != NONE and card not in cards:
                raise Illegal(f"{card} is not one of {house}'s cards.")
    if verb == "card" and set(position.hand(house)).isdisjoint(command.choices):
        raise Illegal(f"It lists no card that is in the hand: {', '.join(position.hand(house))}.")
    placed = position.is_ahead("orders") or command.area in position.ordered(house, "support")
    if verb == "support" and command.area and not placed:
        raise Illegal(f"{house} has no support order in {position.board.name(command.area)}.")
