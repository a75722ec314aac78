"""Which values of a request a service may want to differ from one call to the next."""

import re

from contract_scoring.judging.call import Call, Place, leaves
from contract_scoring.probing.guesses import REFERENCE

MAX_UNIQUE_TRIALS = 8
_LIKELY_UNIQUE = re.compile(r"mail|name|slug|code|key|sku|isbn|number|title|ref|id$", re.I)


def unique_candidates(call: Call) -> list[tuple[Place, ...]]:
    """Sets of fields to vary, the smallest and likeliest first."""
    singles = [(place,) for place, _ in _fields(call)[:MAX_UNIQUE_TRIALS]]
    return list(dict.fromkeys([(), *singles, likely_unique(call), _free(call)]))


def likely_unique(call: Call) -> tuple[Place, ...]:
    return tuple(place for place in _free(call) if _LIKELY_UNIQUE.search(str(place[-1])))


def _free(call: Call) -> tuple[Place, ...]:
    return tuple(
        place
        for place, value in _fields(call)
        if isinstance(value, str) and not REFERENCE.search(str(place[-1]))
    )


def _fields(call: Call) -> list[tuple[Place, str | int]]:
    fields = [
        (place, value)
        for place, value in leaves(call.at(("body",)), ("body",))
        if type(value) in (str, int) and len(place) > 1
    ]
    fields.sort(key=lambda f: (not isinstance(f[1], str), not _LIKELY_UNIQUE.search(str(f[0][-1]))))
    return fields
