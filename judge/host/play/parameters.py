"""A game's settings, in the block that LIST, SUMMARY and the notices of change all show."""

from judge.host.game import Settings
from judge.host.reading.setting_table import SETTINGS, Setting
from judge.host.sitting import Sitting


def is_in_force(row: Setting, settings: Settings) -> bool:
    return any(getattr(settings, field) == value for field, value in list(row.sets.items())[:1])


def parameters(sitting: Sitting) -> str:
    settings, customs = sitting.game.settings, sitting.ruleset.customs
    # The classic judge has the rules' own flags before DIAS, and before all of its xFlags.
    flags = _words(settings, "Flags")
    at = next(place for place, word in enumerate(flags) if word.endswith("DIAS"))
    flags[at:at] = customs.flags
    extra = [*customs.extra_flags, *_words(settings, "xFlags"), *([] if settings.maps else ["NoMaps"])]
    assignment = "By Lot" if customs.by_lot else ", ".join(_words(settings, "Assignment"))
    options = ", ".join(f"{key}={str(value).lower()}" for key, value in sitting.game.options.items())
    lines = [
        *(_schedule(sitting, kind) for kind in customs.schedules),
        f"   Access:  Any-site, Level: Any, {_words(settings, 'Access')[0]}, Dedication: {settings.dedication}.",
        f"  Variant:  {', '.join(sitting.variant_words)}.",
        *([f"  Options:  {options}."] if options else []),
        f"    Flags:  {', '.join(flags)}.",
        f"   xFlags:  {', '.join(extra)}, Max Absence: {settings.max_absence}.",
        f"    Press:  {', '.join(_press(settings))}.",
        f"  Power Assignments: {assignment}.",
        *(f"  {term}" for term in customs.terms),
        f"    Index:  {_index(sitting)}",
    ]
    return "\n".join(lines)


def _words(settings: Settings, line: str) -> list[str]:
    shown = (row.listed.partition(" ") for row in SETTINGS if is_in_force(row, settings))
    return [word for name, _, word in shown if name == line]


def _press(settings: Settings) -> list[str]:
    if settings.colours == "none":
        return ["None (except to Master)"]
    partial = _words(settings, "Partial") if settings.partial else ["No Partial (except to Master)"]
    return [*_words(settings, "Press"), *partial, *_words(settings, "Limits")]


def _schedule(sitting: Sitting, kind: str) -> str:
    plan = sitting.schedule(kind)
    return (
        f"  {kind.capitalize():<7} clock {plan.clock:4} min {plan.min:5.2f} next {plan.next:6.2f} "
        f"grace {plan.grace:6.2f} delay {plan.delay:4.2f} days {plan.days}"
    )


def _index(sitting: Sitting) -> int:
    """How far the game has come: the mean of the squares of the scores."""
    standings = sitting.state.standings().values()
    return sum(standing.score**2 for standing in standings) // len(standings) if sitting.game.last_played else 0
