"""One module or package for each set of rules, whose class is `RULES`. A map chooses one with `rules = "NAME"`."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from judge.errors import Refused

if TYPE_CHECKING:
    from judge.diplomacy.variants.standard import Standard


def rules_named(name: object) -> type[Standard]:
    module = f"{__name__}.{name}"
    if not (isinstance(name, str) and name.isalnum() and find_spec(module)):
        from pkgutil import iter_modules

        known = ", ".join(found.name for found in iter_modules(__path__) if found.name.isalnum())
        raise Refused(f'The map asks for the rules "{name}", but the rules are: {known}.')
    rules: type[Standard] = import_module(module).RULES
    return rules
