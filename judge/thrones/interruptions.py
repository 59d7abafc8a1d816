"""Whether a position that stops in a battle or a capture is one that the judge could have left."""

from itertools import takewhile

from judge.thrones.battle import BATTLE, effect_steps
from judge.thrones.card_effects import EFFECTS
from judge.thrones.commands import Command, Detachment
from judge.thrones.components import Unit
from judge.thrones.marches import MarchGo, closing_steps
from judge.thrones.position import Position, Step
from judge.thrones.request import Illegal
from judge.thrones.retreats import able, casualties, refuges
from judge.thrones.routes import destinations
from judge.thrones.settling import SETTLING
from judge.thrones.support import call_for_support


def after_interruption(position: Position) -> list[Step] | None:
    """The agenda that is left once the battle or capture is over. None if that does not agree with the position."""
    agenda = position.agenda
    if agenda and agenda[0].name == "capture":
        steps = _capture_steps(position)
    elif position.battle:
        steps = _battle_steps(position) if agenda and _is_drawn_up(position) and _has_kept_pace(position) else None
        steps = steps and [*steps, *closing_steps(position.battle.march)]
    else:
        return agenda
    return agenda[len(steps) :] if steps and agenda[: len(steps)] == steps else None


def _capture_steps(position: Position) -> list[Step] | None:
    board, battle = position.board, position.battle
    captures = list(takewhile(lambda step: step.name == "capture", position.agenda))
    ports = {port for port in board.areas if board.game_type.ports and board.is_port(port)} - position.armies.keys()
    if not all(step.area in ports and position.controller(step.area) == step.house != "" for step in captures):
        return None
    ending = [step for step in position.agenda if step.name == "end_march"][:1]
    if battle and (battle.attackers or not ending):
        return None
    return [*captures, *SETTLING[1:], *ending]


def _is_drawn_up(position: Position) -> bool:
    """Whether the march could have begun this battle."""
    battle, board = position.fight, position.board
    house, origin = battle.attacker.house, battle.march.origin
    sizes = [*position.army_sizes(house).values(), len(battle.attackers)]
    return (
        house == battle.march.house != battle.defender.house
        and origin in position.ordered(house, "march")
        and position.occupier(origin) in ("", house)
        and battle.area in destinations(position, house, origin)
        and not board.is_port(battle.area)
        and (battle.area in position.neutral_forces) != bool(battle.defender.house)
        and all((unit is Unit.SHIP) != board.is_land(battle.area) for unit in battle.attackers)
        and position.can_supply(house, sizes)
        and all(
            battle.area in board.within_reach(area) and side in battle.houses for area, side in battle.support.items()
        )
    )


def _has_kept_pace(position: Position) -> bool:
    """Whether the cards, the result and the units are as they would be at this step."""
    battle, first = position.fight, position.agenda[0]
    sides = (battle.attacker, battle.defender)
    if not battle.defender.house:
        return first.name == "support" and not battle.attackers and _may_march(position)
    shown = first.name not in ("support", "cards")
    decided = shown and not position.is_ahead("result")
    if battle.cards_shown != shown or (not shown and any(side.card for side in sides)):
        return False
    if not (battle.winner in battle.houses and battle.enemy(battle.winner).retreats if decided else not battle.winner):
        return False
    if shown and not position.is_ahead("aftermath"):
        return not battle.attackers
    has_left = battle.defender.retreats and decided and not position.is_ahead("retreats")
    return position.occupier(battle.area) in (battle.defender.house, *[""] * has_left) and all(
        side.card in ("", *position.hand(side.house)) and side.directed_by in ("", battle.enemy(side.house).house)
        for side in sides
    )


def _may_march(position: Position) -> bool:
    """Against a neutral force no unit has moved yet."""
    march = position.fight.march
    moves = tuple(Detachment(area, units) for area, units in march.moves.items())
    command = Command("march", march.origin, detachments=moves, leave_power=march.leave_power)
    try:
        return march.origin in position.armies and MarchGo(position, Step("march", march.house)).read(command) == march
    except Illegal:
        return False


def _battle_steps(position: Position) -> list[Step] | None:
    """From the decision at which the battle stands to its end."""
    battle, first = position.fight, position.agenda[0]
    if first.name == "support":
        steps = [step for step in call_for_support(position) if step.name != "support" or step in position.agenda]
        return [*steps, Step("fight" if battle.defender.house else "storm_neutral_force")]
    if first in (Step("cards"), Step("blade")):
        return [first, *_after(first)]
    if first.house not in battle.houses:
        return None
    if first == Step("lose", first.house, detail="casualties", number=first.number):
        is_due = battle.winner not in ("", first.house) and first.number == casualties(position, first.house)
        return [first, *_after(Step("casualties"))] if is_due else None
    return _retreat_steps(position) if first.name in ("lose", "retreat", "direct_retreat") else _effect_steps(position)


def _effect_steps(position: Position) -> list[Step] | None:
    battle, first = position.fight, position.agenda[0]
    sent_back = first.name == "second_card"
    house = battle.enemy(first.house).house if sent_back else first.house
    effect = EFFECTS.get(position.card(house, battle.side(house).card).effect)
    if effect is None or effect.verb != ("tyrion" if sent_back else first.name):
        return None
    effects = effect_steps(position, effect.timing)
    return [first, *(effects[1:] if effects[0].house == house else []), *_after(Step("effects", detail=effect.timing))]


def _retreat_steps(position: Position) -> list[Step] | None:
    battle, first = position.fight, position.agenda[0]
    house = battle.enemy(first.house).house if first.name == "direct_retreat" else first.house
    room = refuges(position, house)
    if not battle.side(house).retreats or not any(room.values()):
        return None
    steps = [first]
    if first.name == "lose":
        area = next((step.area for step in position.agenda if step.name == "fall_back"), "")
        if not room.get(area):
            return None
        excess = len(able(position, house)) - room[area]
        steps = [Step("lose", house, detail="crowded_out", number=excess), Step("fall_back", house, area)]
    if house != battle.winner and battle.side(battle.winner).retreats:
        steps.append(Step("break_off", battle.winner))
    return [*steps, *_after(Step("retreats"))]


def _after(step: Step) -> tuple[Step, ...]:
    return BATTLE[BATTLE.index(step) + 1 :]
