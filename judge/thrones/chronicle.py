"""The words for what happens."""

from collections.abc import Iterable, Mapping
from typing import Any

from judge.thrones.commands import spell_token, spell_units
from judge.thrones.components import TRACKS, Board
from judge.thrones.referee import Happening

_WORDING = {
    "default": "{house} has let a deadline pass: {subject} by default.",
    "power_gained": "{house} gains {amount} power from {source}, and has {power}.",
    "power_lost": "{house} gives up {amount} power to {source}, and has {power}.",
    # Events
    "events": "Events of Turn {turn}:",
    "event": "Deck {deck}: {name}.",
    "reshuffle": "Deck {deck} is shuffled.",
    "in_force": "For the rest of this turn: {effect}.",
    "wildlings_advance": "The wildlings stand at step {step}, with strength {strength}.",
    "supply": "{house}: supply {level}, for armies of {sizes}.",
    "disband": "{house}: disbands {units} in {area}.",
    "muster": "{house}: musters a {units} in {area}.",
    "upgrade": "{house}: upgrades a footman in {area} to a {units}.",
    "fort_built": "{house}: builds a fort in {area}.",
    "no_muster": "{house}: musters nothing.",
    "bids": "Bids {auction}: {bids}.",
    "track": "The {track} track is now: {houses}.",
    "wildling_attack": "The wildlings attack with strength {strength}.",
    "wildlings_repelled": "The wildlings are thrown back, {total} against {strength}. {house} is the highest bidder.",
    "wildlings_win": "The wildlings break through, {strength} against {total}. {house} is the lowest bidder.",
    "recover": "{house} takes {card} back into its hand.",
    # Planning and raids
    "order": "{house}: {area}: {token}.",
    "raven": "{house}: the Raven changes {area} from {old_token} to {token}.",
    "no_raven": "{house}: the Raven changes nothing.",
    "raid": "{house}: {origin} raids {area}, and removes {enemy}'s {token}.",
    "no_raid": "{house}: {area} does not raid.",
    "raid_without_target": "{house}: {area} has nothing to raid.",
    # Marches
    "march": "{house}: {units} {origin} -> {area}.",
    "no_march": "{house}: {area} does not march.",
    "power_left": "{house}: leaves a power token in {area}.",
    "power_displaced": "{house}'s power token in {area} goes to the pool.",
    "neutral_attack": "{house}: {origin} attacks the neutral force in {area}, with {strength} against {force}.",
    "neutral_falls": "The neutral force in {area} falls to {house}, {strength} against {force}.",
    "neutral_holds": "The neutral force in {area} holds against {house}, {force} against {strength}. No unit moves.",
    "port_lost": "{house} loses {units} in the {area}.",
    "capture": "{house} puts {units} in the {area}.",
    "fort_razed": "{house}'s fort in {area} is removed.",
    # Battles
    "battle": "Battle for {area}: {house} attacks {enemy}.",
    "support": "{house}: {origin} supports {ally} with {amount}.",
    "no_support": "{house}: {origin} supports nobody.",
    "refuse": "{house} refuses {ally}'s support from {origin}.",
    "strength": "{house} announces {total}{parts}.",
    "card": "{house} plays {card}{parts}.",
    "no_card": "{house} has no other card, and fights without one.",
    "card_sent_back": "{house} sends {card} back to {enemy}'s hand.",
    "card_swapped": "{house} discards {old_card} and plays {card}.",
    "card_bonus": "{card}'s effect applies{parts}.",
    "throne_seized": "{house} takes the Throne token from {enemy}.",
    "order_removed": "{house} removes {enemy}'s {token} from {area}.",
    "order_placed": "{house} places {token} in {area}.",
    "blade": "{house} adds 1 with the Valyrian Steel Blade.",
    "battle_won": "{house} beats {enemy} in {area}, {total} to {enemy_total}.",
    "battle_won_on_fiefdoms": "{house} beats {enemy} in {area}, {total} to {enemy_total}, being higher on Fiefdoms.",
    "casualties": "{house}'s casualties: {units}.",
    "both_retreat": "{house} has lost by so little that {enemy} must retreat too.",
    "abandoned": "{house} loses {units}: siege engines and routed units cannot retreat.",
    "trapped": "{house} loses {units}: no area can take the retreat.",
    "crowded_out": "{house} loses {units}, for lack of supply or room where it retreats.",
    "retreat": "{house}: {units} {origin} -> {area}, routed.",
    "orderly_retreat": "{house}: {units} {origin} -> {area}, in good order.",
    "conquest": "{house} occupies {area} with {units}.",
    "new_hand": "{house} has played its last card, and takes them all back.",
    # The end
    "turn_over": "Turn {turn} is over.",
    "victory": "{houses} wins the game with {castles} castle areas.",
    "narrow_victory": "{houses} wins the game on the tie-break: {castles} castle areas, supply {level}, power {power}.",
    "shared_victory": "{houses} share the win: {castles} castle areas, supply {level}, power {power}.",
}

_BY_HOUSE = {"order", "march", "no_march", "default", "muster", "upgrade", "fort_built", "no_muster", "disband"}
_OPENS_PARAGRAPH = {"events", "event", "battle", "neutral_attack", "raven", "no_raven", "turn_over", "bids"}
_OPENS_PARAGRAPH |= {"victory", "narrow_victory", "shared_victory"}


def sentence(board: Board, happening: Happening) -> str:
    return _WORDING[happening.kind].format_map({key: _words(board, key, fact) for key, fact in happening.facts.items()})


def chronicle(board: Board, happenings: Iterable[Happening]) -> list[str]:
    """One sentence to a line, with an empty line between one matter and the next."""
    lines: list[str] = []
    matter: object = None
    for happening in happenings:
        kind = happening.kind
        topic = matter
        if kind in _BY_HOUSE:
            topic = happening.facts["house"]
        elif kind in ("raid", "no_raid", "raid_without_target"):
            topic = "raids"
        elif kind in _OPENS_PARAGRAPH or happening.facts.get("source", "").startswith("consolidating"):
            topic = kind
        if lines and (kind in _OPENS_PARAGRAPH or topic != matter):
            lines.append("")
        matter = topic
        lines.append(sentence(board, happening))
    return lines


def _words(board: Board, key: str, fact: Any) -> object:
    match key:
        case "area" | "origin":
            return board.name(fact)
        case "units":
            return spell_units(fact)
        case "token" | "old_token":
            return spell_token(board, fact)
        case "houses" | "sizes":
            return ", ".join(map(str, fact))
        case "track":
            return TRACKS[fact]
        case "auction":
            return f"for the {TRACKS[fact]} track" if fact in TRACKS else "against the wildlings"
        case "bids":
            return ", ".join(f"{house} {bid}" for house, bid in fact.items())
        case "parts":
            return _parts(fact)
    return fact


def _parts(parts: Mapping[str, int]) -> str:
    counted = ", ".join(f"{name} {amount}" for name, amount in parts.items() if amount)
    return f" ({counted})" if counted else ""
