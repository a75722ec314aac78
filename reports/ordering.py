"""The order in which sets and conditions are shown."""

from collections.abc import Iterable

from scaffold.conditions import CONDITIONS

CORE = "core"
SETS = {
    CORE: "keeping what the code shows",
    "rules": "what only the contract says",
    "upgrades": "a library's defaults",
    "real": "services that others wrote",
}


def set_order(name: str) -> tuple[int, str]:
    return [*SETS, name].index(name), name


def named_sets(sets: Iterable[str]) -> list[str]:
    """The sets that a report must name: none where all is `core`, the default."""
    found = sorted(set(sets), key=set_order)
    return [] if found == [CORE] else found


def condition_number(name: str) -> int:
    """It picks the condition's colour and mark, which are the same in every plot."""
    return [*CONDITIONS, name].index(name)


def condition_order(name: str) -> tuple[int, int, str]:
    """An opt-in condition follows the one that it varies."""
    known = CONDITIONS.get(name)
    return condition_number((known and known.varies) or name), condition_number(name), name
