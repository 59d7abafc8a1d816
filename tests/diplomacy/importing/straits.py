"""A small map and seed in the classic judge's format, with names that are also words of an order."""

from judge.diplomacy.importing.conversion import convert
from judge.diplomacy.importing.source import Source
from judge.diplomacy.importing.terms import Terms

MAP = """\
# The Straits
High Peak,        l pea
Côte d'Or,        E on cote
Andover,          E and
North Sound,      w north sound
South Sound,      w sou
St. Scilly,       xw sc
Twin-Cape,        1 twi cape
Vale,             1 val
Lone Rock,        x roc
-1
pea-mv: pea
on-mv: and
on-mv: val
on-xc: north and
and-mv: on twi
and-xc: on north twi/nc
north-xc: on and twi/nc sc
sou-xc: sc twi/sc, Lone Rock
sc-xc north sou
twi-mv: and val
twi-nc: and north
twi-sc: sou
val-mv: twi cote
roc-mv: roc
roc-xc: sou
-1
Center order for summary report:
   val cape,roc
   sc on and
End of the list
-1
"""
SEED = """\
S0007M
E: A Côte d'Or
E: F Andover
1: F Twin-Cape/sc
1: A Vale
-1 Owners are as in the map.
-1
"""
POWERS = {"E": ("England", ""), "1": ("1-Twi", "")}
FLAGS = ("--power", "E=England", "--power", "1=1-Twi")


def converted(map_text=MAP, seed_text=SEED, name="straits", powers=POWERS, **terms):
    return convert(name, Source("map.straits", map_text), Source("seed.straits", seed_text), Terms(powers, **terms))
