"""The order of play: what each step of the agenda stands for, and playing on until someone must decide."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from judge.thrones import (
    battle,
    bidding,
    card_effects,
    disbanding,
    events,
    marches,
    mustering,
    phases,
    planning,
    raids,
    retreats,
    settling,
    support,
)
from judge.thrones.dossier import Dossier
from judge.thrones.position import Army, Position, Step
from judge.thrones.referee import Referee
from judge.thrones.request import Request

TURN = tuple(
    map(Step, ("events", "planning", "orders", "raven", "raids", "marches", "consolidate", "clean_up", "next_turn"))
)


def turn_from(name: str) -> list[Step]:
    return list(TURN[TURN.index(Step(name)) :])


def consolidate(referee: Referee, step: Step) -> None:
    position, board = referee.position, referee.position.board
    for house in position.turn_order:
        for area in position.ordered(house, "consolidate"):
            income = int(position.is_trading(area)) if board.is_port(area) else 1 + board.areas[area].crowns
            referee.pay(house, income, f"consolidating in {board.name(area)}")
            del position.orders[area]


def clean_up(referee: Referee, step: Step) -> None:
    position = referee.position
    position.orders, position.blade_used, position.in_force, position.events = {}, False, (), ()
    position.armies = {area: Army(army.house, tuple(sorted(army.everyone))) for area, army in position.armies.items()}
    for dossier in referee.dossiers.values():
        dossier.discard(lambda line: line.command.scope != "always")
    referee.tell("turn_over", turn=position.turn)
    if position.turn >= position.board.turns:
        settling.end_game(referee, position.players)
    else:
        position.turn += 1


def next_turn(referee: Referee, step: Step) -> None:
    referee.then(*TURN)


PROCEDURES: dict[str, Callable[[Referee, Step], None]] = {
    "events": events.begin_events,
    "event": events.turn_up_event,
    "advance_wildlings": events.advance_wildlings,
    "close_auction": bidding.close_auction,
    "planning": planning.begin_planning,
    "raids": raids.next_raid,
    "marches": marches.next_round,
    "count_strength": support.count_strength,
    "refuse": support.refuse_support,
    "storm_neutral_force": marches.storm_neutral_force,
    "fight": battle.fight,
    "announce": battle.announce,
    "show_cards": battle.show_cards,
    "effects": battle.queue_effects,
    "effect": battle.apply_effect,
    "result": battle.decide_result,
    "casualties": retreats.take_casualties,
    "retreats": retreats.begin_retreats,
    "break_off": retreats.break_off,
    "fall_back": retreats.fall_back,
    "aftermath": battle.aftermath,
    "remove_march": marches.remove_march,
    "settle": settling.settle,
    "raze_forts": settling.raze_forts,
    "check_victory": settling.check_victory,
    "end_march": marches.end_march,
    "consolidate": consolidate,
    "clean_up": clean_up,
    "next_turn": next_turn,
}
"""The steps that need nobody."""

DECISIONS: dict[str, type[Request[Any]]] = {
    "cut_armies": disbanding.SupplyCut,
    "muster": mustering.Muster,
    "bid": bidding.Bid,
    "rank_bids": bidding.Ties,
    "recover": bidding.Recover,
    "wildling_losses": disbanding.WildlingLosses,
    "orders": planning.Orders,
    "raven": planning.Raven,
    "raid": raids.RaidGo,
    "march": marches.MarchGo,
    "support": support.Support,
    "cards": battle.PlayCard,
    "tyrion": card_effects.Tyrion,
    "second_card": battle.ReplaceCard,
    "aeron": card_effects.Aeron,
    "stannis": card_effects.Stannis,
    "queen": card_effects.Queen,
    "blade": battle.Blade,
    "davos": card_effects.Davos,
    "lose": retreats.Lose,
    "retreat": retreats.Retreat,
    "direct_retreat": retreats.DirectedRetreat,
    "mace": card_effects.Mace,
    "capture": settling.Capture,
}
"""The steps at which the game may stop."""


def requests_at(position: Position, step: Step) -> list[Request[Any]]:
    kind = DECISIONS.get(step.name)
    return [kind(position, step._replace(house=house)) for house in kind.houses(position, step)] if kind else []


def play_on(referee: Referee) -> None:
    """Work through the agenda until a house must be asked, or the game is over."""
    position = referee.position
    moved = False
    while position.agenda and _take_step(referee):
        moved = True
    for request in requests_at(position, position.agenda[0]) if position.agenda else []:
        referee.dossiers[request.house].stop_waiting(request)
    if moved or not position.phase:
        position.phase = phases.following(
            phases.phase_named(position.phase), position.turn, part_of_turn(position)
        ).label


def first_stop(position: Position) -> Position:
    """Where play begins from the top of a phase. A turn must not end unreported, so then it begins at once."""
    referee = Referee(position, {house: Dossier() for house in position.players})
    play_on(referee)
    if referee.position.turn == position.turn and not referee.position.winners:
        return referee.position
    return replace(position, phase=phases.following(None, position.turn, part_of_turn(position)).label)


def part_of_turn(position: Position) -> str:
    if not position.agenda:
        return phases.END
    if position.agenda[0].name == "orders":
        return phases.PLANNING
    return phases.EVENTS if position.is_ahead("orders") else phases.ACTIONS


def _take_step(referee: Referee) -> bool:
    position = referee.position
    step = position.agenda[0]
    rulings = [referee.rule_on(request) for request in requests_at(position, step)]
    if None in rulings:
        return False
    del position.agenda[0]
    armies = dict(position.armies)
    if step.name in PROCEDURES:
        PROCEDURES[step.name](referee, step)
    for ruling in filter(None, rulings):
        referee.carry_out(ruling)
    if step.name in ("raids", "end_march"):
        referee.prune_queues()
    if armies != position.armies:
        _disturb_marches(referee, step, {area for area, _ in armies.items() ^ position.armies.items()})
    return True


def _disturb_marches(referee: Referee, step: Step, changed: set[str]) -> None:
    """A house's own march does not upset its plans, but its own battle does."""
    position = referee.position
    marcher = next((later.house for later in position.agenda if later.name == "end_march"), None)
    if marcher:
        referee.disturb(changed, spared="" if position.battle and step.name != "march" else marcher)
