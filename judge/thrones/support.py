"""The call for support, and a combatant's right to refuse it."""

from judge.thrones.commands import NONE, Command
from judge.thrones.dossier import conditions_hold
from judge.thrones.position import Position, Step
from judge.thrones.referee import Referee
from judge.thrones.request import Choice
from judge.thrones.strength import strength, support_from, supporters


def own_support(position: Position) -> dict[str, str]:
    """A combatant's support orders back it without being asked."""
    owners = {area: position.occupier(area) for area in supporters(position)}
    return {area: house for area, house in owners.items() if house in position.fight.houses}


def call_for_support(position: Position) -> list[Step]:
    battle = position.fight
    owners = {area: position.occupier(area) for area in supporters(position)}
    calls = [Step("support", house, area) for area, house in owners.items() if house not in battle.houses]
    return [*calls, Step("count_strength"), *(Step("refuse", house) for house in battle.houses)]


def count_strength(referee: Referee, step: Step) -> None:
    """With all that is offered, which is the `lead` that a `refuse` line sees."""
    position, battle = referee.position, referee.position.fight
    if battle.defender.house:
        for side in (battle.attacker, battle.defender):
            side.announced = strength(position, side.house).total


class Support(Choice):
    verb = subject = group = "support"
    task = "say which side it supports"
    rule = "Support goes to a house that is in the battle."
    independent = True
    whole_battle = True

    def concerns(self, command: Command) -> bool:
        return command.verb == "support" and command.area in ("", self.step.area)

    def options(self) -> list[str]:
        sides = self.position.fight.houses
        return [NONE, *sides] if any(support_from(self.position, self.step.area, side) for side in sides) else [NONE]

    def question(self) -> list[str]:
        battle, (_, offer) = self.position.fight, super().question()
        where = f"from {self.board.name(self.step.area)} in the battle for {self.board.name(battle.area)}"
        return [f"{self.house} must {self.task} {where}.", offer]

    def carry_out(self, referee: Referee, answer: str) -> None:
        area = self.step.area
        if answer != NONE:
            self.position.fight.support[area] = answer
            amount = support_from(self.position, area, answer)
            referee.tell("support", house=self.house, origin=area, ally=answer, amount=amount)
        elif not self.is_forced():
            referee.tell("no_support", house=self.house, origin=area)


def refuse_support(referee: Referee, step: Step) -> None:
    """Nobody is ever asked: only a stored line refuses, and it refuses every house that it lists."""
    position, house = referee.position, step.house
    support = position.fight.support
    backers = {area: position.occupier(area) for area, side in support.items() if side == house}
    offers = {NONE, *backers.values()} - {house}
    for line in referee.dossiers[house].of("refuse"):
        if offers.intersection(line.command.choices) and conditions_hold(line.command, position, house):
            for area, ally in backers.items():
                if ally in offers and ally in line.command.choices:
                    del support[area]
                    referee.tell("refuse", house=house, ally=ally, origin=area)
            if len(offers) > 1:
                referee.spend(house, line)
            return
