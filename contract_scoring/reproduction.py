"""A `curl` line that names a record which the check made has to make that record too."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from contract_scoring.curl import curl, jq_path
from contract_scoring.exchange import Exchange, Request
from contract_scoring.judging.call import Place, leaves, parse_json
from contract_scoring.judging.judge import is_served
from contract_scoring.verdict import Finding

_ID = "@ID@"


def reproducible(finding: Finding, exchanges: Sequence[Exchange], origin: str) -> Finding:
    if finding.exchange is None or finding.engine != "probes" or finding.after:
        return finding
    request = finding.exchange.request
    sources = _sources(request, exchanges[: exchanges.index(finding.exchange)])
    if found := min(sources, key=lambda source: _rank(source[1]), default=None):
        maker, place, target = found
        create = curl(maker, origin).replace("curl -i", "curl -s", 1)
        use = curl(replace(request, target=target), origin)
        if use.startswith("curl"):
            return replace(finding, curl=f"{create} | jq -r {jq_path(place)} | xargs -I{_ID} {use}")
    return finding


def _sources(request: Request, earlier: Sequence[Exchange]) -> Iterator[tuple[Request, Place, str]]:
    """The latest first: a create, where its answer has the id, and the target with a gap for it."""
    for one in reversed(earlier):
        collection = one.request.target.partition("?")[0].rstrip("/")
        named = re.match(f"({re.escape(collection)}/)([^/?]+)(.*)", request.target)
        if named and one.request.method == "POST" and is_served(one.response.status):
            for place, value in leaves(parse_json(one.response.body)):
                if place and str(value) == unquote(named[2]):
                    yield one.request, place, named[1] + _ID + named[3]


def _rank(place: Place) -> tuple[bool, int]:
    """A record's own id comes before an equal one of something within it."""
    return str(place[-1]).lower() != "id", len(place)
