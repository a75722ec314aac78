"""A `curl` line that names a record which the check made has to make that record too."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from contract_scoring.curl import curl, jq_path
from contract_scoring.exchange import Exchange
from contract_scoring.judging.call import Place, leaves, parse_json
from contract_scoring.judging.judge import is_served
from contract_scoring.verdict import Finding

_ID = "@ID@"


def reproducible(finding: Finding, exchanges: Sequence[Exchange], origin: str) -> Finding:
    if finding.exchange is None or finding.engine != "probes" or finding.after:
        return finding
    request = finding.exchange.request
    for earlier in reversed(exchanges[: exchanges.index(finding.exchange)]):
        if earlier.request.method != "POST" or not is_served(earlier.response.status):
            continue
        collection = earlier.request.target.partition("?")[0].rstrip("/")
        named = re.match(f"({re.escape(collection)}/)([^/?]+)(.*)", request.target)
        if named and (place := _place_of(unquote(named[2]), earlier.response.body)):
            create = curl(earlier.request, origin).replace("curl -i", "curl -s", 1)
            use = curl(replace(request, target=named[1] + _ID + named[3]), origin)
            if use.startswith("curl"):
                field = jq_path(place)
                return replace(finding, curl=f"{create} | jq -r {field} | xargs -I{_ID} {use}")
    return finding


def _place_of(key: str, body: bytes) -> Place:
    """Where an answer gives that key, preferring a field that is called an id."""
    places = [place for place, value in leaves(parse_json(body)) if place and str(value) == key]
    return min(places, key=lambda p: (str(p[-1]).lower() != "id", len(p)), default=())
