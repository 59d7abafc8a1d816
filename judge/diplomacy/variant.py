"""A Diplomacy map file as a variant: the board and its rules, before any option is chosen."""

from collections.abc import Callable, Mapping

from judge.cache import parsed_map
from judge.diplomacy.mapfile import read_board
from judge.diplomacy.reading.names import Names
from judge.diplomacy.reading.words import name_words
from judge.diplomacy.ruleset import DiplomacyRuleset
from judge.diplomacy.variants import rules_named
from judge.errors import Refused
from judge.ruleset import Data, Variant, read_options


class DiplomacyVariant:
    def __init__(self, name: str, text: str, content: Data) -> None:
        self.name, self.board = name, text
        self._board = read_board(name, content)
        self._names = Names(self._board)
        self._rules = rules_named(content.get("rules", "standard"))
        self._rules.check_board(self._board)
        self.title = self._board.title
        self.options = self._rules.offered_options(self._board)
        for heading in self._board.summary:
            province = self._board.provinces.get(self._names.provinces.get("".join(name_words(heading)), ""))
            if not (province and province.supply):
                raise Refused(f'The map\'s summary has a column "{heading}", which is not a supply centre.')

    def ruleset(self, options: Mapping[str, object]) -> DiplomacyRuleset:
        chosen = read_options(self.options, options)
        rules = self._rules(self._board, {option.key: option.default for option in self.options} | chosen)
        names = self._names if rules.board is self._board else Names(rules.board)
        return DiplomacyRuleset(self.name, rules, names, chosen)


def load_variant(name: str, text: str, read_base: Callable[[str], str]) -> Variant:
    """`read_base` gives the text of another map, for one that says `base = "NAME"` and states only its changes."""
    content = _parsed(text)
    if "base" in content:
        import tomli_w

        content = _on_base(_parsed(read_base(str(content["base"]))), content)
        text = tomli_w.dumps(content)
    return DiplomacyVariant(name, text, content)


def _parsed(text: str) -> Data:
    try:
        return parsed_map(text)
    except (ValueError, RecursionError) as fault:
        raise Refused(f"The map is not valid TOML: {fault}.") from None


def _on_base(base: Data, changes: Data) -> Data:
    if "base" in base:
        raise Refused(f'The base map "{changes["base"]}" has a base of its own. Name a map that stands alone.')
    base = {"drawing": str(changes["base"]).lower()} | base
    content = _merged(base, {key: value for key, value in changes.items() if key != "base"})
    for key, rank in (("powers", lambda item: item[0]), ("provinces", _province_name)):
        # Reports follow the order of the file, so a newcomer must find its place in the alphabet.
        if isinstance(content.get(key), dict) and content[key].keys() - base.get(key, {}):
            content[key] = dict(sorted(content[key].items(), key=rank))
    return content


def _province_name(item: tuple[str, object]) -> str:
    key, table = item
    return str(table.get("name", key)) if isinstance(table, dict) else key


def _merged(base: Data, changes: Data) -> Data:
    """Tables are merged key by key, and `false` takes a table away."""
    merged = dict(base)
    for key, value in changes.items():
        if not isinstance(base.get(key), dict):
            merged[key] = value
        elif value is False:
            del merged[key]
        else:
            merged[key] = _merged(base[key], value) if isinstance(value, dict) else value
    return merged
