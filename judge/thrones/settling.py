"""Putting the map in order after units have moved or gone, and seeing whether the game is won."""

from collections.abc import Iterable

from judge.thrones.commands import Command
from judge.thrones.components import Unit
from judge.thrones.position import Step
from judge.thrones.referee import Referee
from judge.thrones.request import Request, Unfit

SETTLING = (Step("settle"), Step("raze_forts"), Step("check_victory"))


def settle(referee: Referee, step: Step) -> None:
    """Clear the ports whose land has changed hands, and the orders that have no units under them."""
    position = referee.position
    captures = []
    for port in sorted(filter(position.board.is_port, position.armies)):
        army, owner = position.armies[port], position.controller(port)
        if army.house != owner:
            del position.armies[port]
            referee.tell("port_lost", house=army.house, area=port, units=army.everyone)
            if owner:
                captures.append(Step("capture", owner, port, number=army.size))
    position.orders = {area: order for area, order in position.orders.items() if position.occupier(area) == order.house}
    referee.then(*captures)


class Capture(Request[int]):
    verb = "capture"
    subject = "capture of ships"
    quiet = True

    def default(self) -> int:
        in_stock = min(self.step.number, self.position.stock(self.house, Unit.SHIP))
        return self.position.room(self.house, self.step.area, in_stock)

    def is_forced(self) -> bool:
        return not self.default()

    def read(self, command: Command) -> int:
        if command.number > self.default():
            raise Unfit(f"The ships that were in the port, stock and supply allow {self.default()} at most.")
        return command.number

    def carry_out(self, referee: Referee, answer: int) -> None:
        if ships := (Unit.SHIP,) * answer:
            self.position.add_units(self.house, self.step.area, ships)
            referee.tell("capture", house=self.house, area=self.step.area, units=ships)

    def question(self) -> list[str]:
        return [f"{self.house} must put from 0 to {self.default()} ships in the {self.board.name(self.step.area)}."]

    def examples(self) -> list[Command]:
        return [Command("capture", number=self.default())]


def raze_forts(referee: Referee, step: Step) -> None:
    position = referee.position
    for area, builder in sorted(position.forts.items()):
        if position.controller(area) != builder:
            del position.forts[area]
            referee.tell("fort_razed", house=builder, area=area)


def check_victory(referee: Referee, step: Step) -> None:
    position = referee.position
    needed = position.board.game_type.castles_to_win
    if claimants := [house for house in position.players if len(position.castles(house)) >= needed]:
        end_game(referee, claimants)


def end_game(referee: Referee, claimants: Iterable[str]) -> None:
    position = referee.position
    claims = {
        house: (len(position.castles(house)), position.players[house].supply, position.players[house].power)
        for house in claimants
    }
    best = max(claims.values())
    position.winners = tuple(house for house, claim in claims.items() if claim == best)
    position.agenda, position.battle = [], None
    contested = sum(claim[0] == best[0] for claim in claims.values()) > 1
    kind = "shared_victory" if len(position.winners) > 1 else "narrow_victory" if contested else "victory"
    referee.tell(kind, houses=position.winners, castles=best[0], level=best[1], power=best[2])
