"""A battle, from the announcing of strength to the discards."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.thrones.card_effects import EFFECTS, discard, usable_cards
from judge.thrones.commands import NONE, Command
from judge.thrones.dossier import StoredLine
from judge.thrones.marches import enter
from judge.thrones.position import Position, Side, Step
from judge.thrones.referee import Referee
from judge.thrones.request import Choice, Request, Unfit
from judge.thrones.strength import strength

BATTLE = (
    Step("announce"),
    Step("cards"),
    Step("show_cards"),
    Step("effects", detail="replace"),
    Step("effects", detail="reveal"),
    Step("effects", detail="strength"),
    Step("blade"),
    Step("result"),
    Step("effects", detail="outcome"),
    Step("effects", detail="casualties"),
    Step("casualties"),
    Step("effects", detail="retreat"),
    Step("retreats"),
    Step("aftermath"),
    Step("effects", detail="end"),
)


def fight(referee: Referee, step: Step) -> None:
    referee.then(*BATTLE)


def announce(referee: Referee, step: Step) -> None:
    position, battle = referee.position, referee.position.fight
    for side in (battle.attacker, battle.defender):
        count = strength(position, side.house)
        side.announced = count.total
        referee.tell("strength", house=side.house, area=battle.area, total=count.total, parts=count._asdict())


class CardList(NamedTuple):
    card: str
    reserves: tuple[str, ...] = ()
    """The rest of the list, in case the card is sent back."""


class PlayCard(Request[CardList]):
    verb = subject = group = "card"
    secret = True

    @classmethod
    def houses(cls, position: Position, step: Step) -> Sequence[str]:
        return position.fight.houses

    def is_forced(self) -> bool:
        return len(usable_cards(self.position, self.house)) < 2

    def default(self) -> CardList:
        return CardList(next(iter(usable_cards(self.position, self.house)), ""))

    def read(self, command: Command) -> CardList:
        usable = usable_cards(self.position, self.house)
        for place, card in enumerate(command.choices):
            if card in usable:
                return CardList(card, command.choices[place + 1 :])
            if card == NONE and place:
                return self.default()
        raise Unfit(f"A card must be played from the hand, and not one sent back. Choose from: {', '.join(usable)}.")

    def carry_out(self, referee: Referee, answer: CardList) -> None:
        self.position.fight.side(self.house).card = answer.card
        if answer.reserves:
            reserves = Command("card", choices=(answer.card, *answer.reserves))
            referee.dossiers[self.house].lines.insert(0, StoredLine(reserves, until="battle"))

    def question(self) -> list[str]:
        battle = self.position.fight
        own, enemy = battle.side(self.house), battle.enemy(self.house)
        cards = {short: self.position.card(self.house, short) for short in usable_cards(self.position, self.house)}
        effects = [EFFECTS[card.effect] for card in cards.values() if card.effect]
        follows = ["blade"] * _may_use_blade(self.position, self.house) + ["lose", "retreat"]
        follows += ["capture"] * bool(battle.is_attacker(self.house) and self.board.areas[battle.area].port)
        follows += [effect.verb for effect in effects if effect.verb]
        return [
            f"{self.house} must choose a card for the battle for {self.board.name(battle.area)}, "
            f"with {own.announced} against {enemy.house}'s {enemy.announced}.",
            f"Choose from: {', '.join(f'{short} ({card.strength})' for short, card in cards.items())}.",
            f"Choices that may follow, which the same mail can cover: {', '.join(follows)}.",
        ]

    def examples(self) -> list[Command]:
        return [Command("card", choices=(self.default().card,))]


class ReplaceCard(PlayCard):
    """The second card, which is picked in the open."""

    group = ""
    secret = False

    @classmethod
    def houses(cls, position: Position, step: Step) -> Sequence[str]:
        return (step.house,)

    def carry_out(self, referee: Referee, answer: CardList) -> None:
        side = self.position.fight.side(self.house)
        side.card = answer.card
        _tell_card(referee, side)


def show_cards(referee: Referee, step: Step) -> None:
    battle = referee.position.fight
    battle.cards_shown = True
    for side in (battle.attacker, battle.defender):
        _tell_card(referee, side)


def _tell_card(referee: Referee, side: Side) -> None:
    card, area = referee.position.card(side.house, side.card), referee.position.fight.area
    icons = {"strength": card.strength, "swords": card.swords, "castles": card.castles}
    referee.tell("card" if side.card else "no_card", house=side.house, area=area, card=card.name, parts=icons)


def effect_steps(position: Position, timing: str) -> list[Step]:
    """In Fiefdoms order, except that a card is sent back before it can be swapped."""
    battle = position.fight
    houses = [house for house in position.tracks["fiefdoms"] if house in battle.houses]
    if timing == "replace":
        houses.sort(key=lambda house: position.card(house, battle.side(house).card).effect != "send_back_card")
    return [Step("effect", house, detail=timing) for house in houses]


def queue_effects(referee: Referee, step: Step) -> None:
    referee.then(*effect_steps(referee.position, step.detail))


def apply_effect(referee: Referee, step: Step) -> None:
    position = referee.position
    effect = EFFECTS.get(position.card(step.house, position.fight.side(step.house).card).effect)
    if effect and effect.timing == step.detail:
        effect.apply(referee, position.fight.side(step.house), position.fight.enemy(step.house))


def _total(position: Position, house: str) -> int:
    side = position.fight.side(house)
    return strength(position, house).total + position.card(house, side.card).strength + side.bonus


def _may_use_blade(position: Position, house: str) -> bool:
    return house == position.blade_holder and house in position.fight.houses and not position.blade_used


class Blade(Choice):
    verb = "blade"
    subject = "use of the Blade"
    task = "say whether it adds 1 with the Valyrian Steel Blade"
    quiet = True

    @classmethod
    def houses(cls, position: Position, step: Step) -> Sequence[str]:
        return [house for house in position.fight.houses if _may_use_blade(position, house)]

    def _totals(self) -> tuple[int, int]:
        return _total(self.position, self.house), _total(self.position, self.position.fight.enemy(self.house).house)

    def options(self) -> list[str]:
        own, enemy = self._totals()
        # Its holder leads the Fiefdoms track, and so wins a tie.
        return ["yes", "no"] if own + 1 == enemy else ["no", "yes"]

    def question(self) -> list[str]:
        return [*super().question(), "Without it, it has {} against {}.".format(*self._totals())]

    def carry_out(self, referee: Referee, answer: str) -> None:
        if answer == "yes":
            self.position.blade_used = True
            self.position.fight.side(self.house).bonus += 1
            referee.tell("blade", house=self.house, area=self.position.fight.area)


def decide_result(referee: Referee, step: Step) -> None:
    position, battle = referee.position, referee.position.fight
    sides = (battle.attacker, battle.defender)
    for side in sides:
        side.total = _total(position, side.house)
    winner, loser = sorted(sides, key=lambda side: (-side.total, position.tracks["fiefdoms"].index(side.house)))
    battle.winner, loser.retreats = winner.house, True
    referee.tell(
        "battle_won" if battle.margin else "battle_won_on_fiefdoms",
        house=winner.house,
        enemy=loser.house,
        area=battle.area,
        attacker=battle.attacker.house,
        origin=battle.march.origin,
        total=winner.total,
        enemy_total=loser.total,
    )


def aftermath(referee: Referee, step: Step) -> None:
    position, battle = referee.position, referee.position.fight
    if battle.defender.retreats:
        position.orders.pop(battle.area, None)
    if not battle.attacker.retreats:
        referee.tell("conquest", house=battle.attacker.house, area=battle.area, units=battle.attackers)
        if battle.area in position.power_tokens:
            referee.tell("power_displaced", house=battle.defender.house, area=battle.area)
        enter(position, battle.attacker.house, battle.area, battle.attackers)
        battle.attackers = ()
    for side in (battle.attacker, battle.defender):
        discard(position, side)
        if not position.hand(side.house):
            position.players[side.house].discards = ()
            referee.tell("new_hand", house=side.house)
