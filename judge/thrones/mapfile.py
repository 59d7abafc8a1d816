"""Reading the board and components from a map file."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from judge.cache import parsed_map
from judge.errors import Refused
from judge.ruleset import Data
from judge.thrones.card_effects import EFFECTS
from judge.thrones.components import (
    TRACKS,
    Area,
    Board,
    EventCard,
    Forts,
    GameType,
    House,
    HouseCard,
    OrderToken,
    Terrain,
    Unit,
    UnitType,
    WildlingTrack,
)
from judge.thrones.events import EVENT_EFFECTS, LASTING_EFFECTS

_Piece = TypeVar("_Piece", bound=tuple[Any, ...])


def read_boards(text: str) -> dict[str, Board]:
    """The board of each game type, the default first."""
    try:
        data = parsed_map(text)
        types = {data["default_type"]: data["types"][data["default_type"]], **data["types"]}
        game_types = [_game_type(name, facts) for name, facts in types.items()]
        board = _board(data, game_types[0])
        areas = {ports: _areas(data, ports) for ports in (False, True)}
        boards = {kind.name: board._replace(game_type=kind, areas=areas[kind.ports]) for kind in game_types}
        whole = board._replace(areas=areas[True])
        fault = next(chain(_faults(whole), _type_faults(whole, game_types)), None)
    except KeyError as missing:
        fault = f"{missing} is needed, but is not defined"
    except (ValueError, TypeError, AttributeError) as error:
        fault = str(error)
    if fault:
        raise Refused(f"The map file cannot be used: {fault}. Compare it with the judge's own maps/thrones.toml.")
    return boards


def _piece(kind: type[_Piece], facts: Data, **more: object) -> _Piece:
    """A component, with its plain fields checked against their types."""
    fields = {**facts, **more}
    for key, value in fields.items():
        wanted = kind.__annotations__.get(key)
        if wanted in (int, str, bool) and type(value) is not wanted:
            raise ValueError(f"{key} = {value!r} should be of type {wanted.__name__}")
    return kind(**fields)


def _board(data: Data, game_type: GameType) -> Board:
    return _piece(
        Board,
        {key: data[key] for key in ("title", "turns", "port_capacity")},
        game_type=game_type,
        court_stars=tuple(map(int, data["court_stars"])),
        supply_table=tuple(tuple(sorted(map(int, row), reverse=True)) for row in data["supply_table"]),
        muster_points={castle: int(points) for castle, points in data["muster_points"].items()},
        forts=_piece(Forts, data["forts"]),
        wildlings=_piece(WildlingTrack, data["wildlings"]),
        units={Unit(name): _piece(UnitType, facts) for name, facts in data["units"].items()},
        tokens={
            name: _piece(OrderToken, facts, spellings=tuple(facts["spellings"]))
            for name, facts in data["orders"].items()
        },
        areas={},
        houses={name: _house(facts) for name, facts in data["houses"].items()},
        decks={name: tuple(_piece(EventCard, card) for card in cards) for name, cards in data["decks"].items()},
    )


def _areas(data: Data, with_ports: bool) -> dict[str, Area]:
    """A game without ports still knows their names, but nothing leads to them."""
    homes = {facts["home"]: house for house, facts in data["houses"].items()}
    areas = {
        abbr: _piece(Area, facts, terrain=terrain, adjacent=tuple(facts["adjacent"]), home_of=homes.get(abbr, ""))
        for table, terrain in (("land", Terrain.LAND), ("seas", Terrain.SEA))
        for abbr, facts in data[table].items()
    }
    for abbr, facts in data["ports"].items():
        land, sea = facts["land"], facts["sea"]
        areas[abbr] = Area(facts["name"], Terrain.PORT, (sea,), land=land)
        if with_ports:
            areas[land] = areas[land]._replace(port=abbr)
            areas[sea] = areas[sea]._replace(adjacent=(*areas[sea].adjacent, abbr))
    return dict(sorted(areas.items()))


def _house(facts: Data) -> House:
    return _piece(
        House,
        facts,
        units={area: tuple(sorted(map(Unit, units))) for area, units in facts["units"].items()},
        cards={short: _piece(HouseCard, card) for short, card in facts["cards"].items()},
    )


def _game_type(name: str, facts: Data) -> GameType:
    tracks = {track: tuple(facts["tracks"][track]) for track in TRACKS}
    return _piece(GameType, facts, name=name, houses=tuple(facts["houses"]), tracks=tracks)


def _faults(board: Board) -> Iterator[str]:
    yield from (f"the unit {unit} is not defined" for unit in Unit if unit not in board.units)
    effects = {card.effect for house in board.houses.values() for card in house.cards.values()} - {"", *EFFECTS}
    effects |= {card.effect for deck in board.decks.values() for card in deck} - {*EVENT_EFFECTS, *LASTING_EFFECTS}
    yield from (f'there is no effect "{effect}"' for effect in sorted(effects))
    for name, deck in board.decks.items():
        if not any(card.copies > 0 and card.effect != "reshuffle" for card in deck):
            yield f"deck {name} needs a card that does not reshuffle it"
    for abbr, area in board.areas.items():
        if area.castle and area.castle not in board.muster_points:
            yield f"the castle of {abbr} has no muster_points"
        for other in area.adjacent:
            if abbr not in board.areas[other].adjacent:
                yield f"{abbr} is adjacent to {other}, but not {other} to {abbr}"


def _type_faults(board: Board, game_types: Iterable[GameType]) -> Iterator[str]:
    for kind in game_types:
        placed = [area for name in kind.houses for area in (board.houses[name].home, *board.houses[name].units)]
        yield from (f"there is no area {area}" for area in (*placed, *kind.neutral_forces) if area not in board.areas)
        if any(sorted(track) != sorted(kind.houses) for track in kind.tracks.values()):
            yield f"each track of {kind.name} must hold each of its houses once"
        if len(kind.houses) > len(board.court_stars):
            yield f"court_stars has too few places for {kind.name}"
