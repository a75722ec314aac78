"""Requests as shell commands."""

import json
import shlex
from collections.abc import Iterator

from msgspec.structs import replace

from contract_scoring.exchange import Exchange, Request, header
from contract_scoring.judging.call import Place, is_json, leaves, parse_json, write_call
from contract_scoring.probing.borrowing import URL, Borrowed
from contract_scoring.probing.observations import Observation

_Source = tuple[int, Place, str]  # a call of the script, a place in its answer, and a filter


def curl(request: Request, origin: str) -> str:
    words = ["curl", "-i", *(["--head"] if request.method == "HEAD" else ["-X", request.method])]
    words.append(origin + request.target)
    for name, value in request.headers:
        words += ["-H", f"{name}: {value}" if value else f"{name};"]
    if not request.body:
        return shlex.join(words)
    text = request.body.decode(errors="replace")
    if text.isprintable() and text.encode() == request.body:
        return shlex.join([*words, "--data-raw", text])
    octal = "".join(f"\\{byte:03o}" for byte in request.body)
    return f"printf '{octal}' | {shlex.join(words)} --data-binary @-"


def jq_path(place: Place) -> str:
    return shlex.quote("|".join(map(_selector, place)) or ".")


def calls_before(seen: Observation) -> list[Observation]:
    """Of its sequence, the writes that may have changed something, and the sources of values."""
    needed = [one.source for _, one in seen.probe.borrowed]
    kept = []
    for earlier in reversed(seen.history):
        is_refused = 400 <= (earlier.status or 400) < 500
        # A scenario's author may count on reads and refusals, as for a cache or a lock-out.
        matters = earlier.probe.kind == "scenario" or (earlier.probe.writes and not is_refused)
        if matters or any(earlier.exchange is source for source in needed):
            kept.append(earlier)
            needed += [one.source for _, one in earlier.probe.borrowed]
    return kept[::-1]


def curl_script(seen: Observation, origin: str) -> str:
    """One line, or for a sequence a script in which each value comes from its own answer."""
    calls = [*calls_before(seen), seen]
    exchanges = [one.exchange for one in calls]
    names: dict[_Source, str] = {}
    commands = [_command(one, exchanges, names, origin) for one in calls]
    lines = []
    for index, command in enumerate(commands[:-1]):
        lines.append(f"answer=$({command.replace('curl -i', 'curl -si', 1)})")
        for (source, place, trim), name in names.items():
            if source == index:
                lines.append(f"""{name}=$(printf '%s\\n' "$answer" | {_reader(place)}{trim})""")
    return "\n".join([*lines, commands[-1]])


def _command(
    seen: Observation, exchanges: list[Exchange], names: dict[_Source, str], origin: str
) -> str:
    request, call, used = seen.exchange.request, seen.probe.call, []
    for place, borrowed, index in _borrowed(seen, exchanges):
        source = index, borrowed.place, _trim(place, borrowed)
        used.append(name := names.setdefault(source, f"v{len(names) + 1}"))
        if place == URL:
            request = replace(request, target=f"~{name}~")
        elif call:
            is_number = place[0] == "body" and not isinstance(call.at(place), str)
            call = call.put(place, f"~{name}~" + "#" * is_number)
            written = write_call(call)
            added = (one for one in request.headers if header(written.headers, one[0]) is None)
            request = replace(written, headers=(*written.headers, *added))
    command = curl(request, origin)
    for name in used:
        command = command.replace(f'"~{name}~#"', f"~{name}~")
        command = command.replace(f"~{name}~", f"""'"${name}"'""")
    return command.replace("\"'' ", '" ').removesuffix("''")


def _borrowed(
    seen: Observation, exchanges: list[Exchange]
) -> Iterator[tuple[Place, Borrowed, int]]:
    call = seen.probe.call
    for place, borrowed in seen.probe.borrowed:
        index = next((i for i, one in enumerate(exchanges) if one is borrowed.source), None)
        is_text = place[0] != "body" or (call and is_json(call.media_type))
        if index is not None and is_text and borrowed.place != ("header", "link"):
            yield place, borrowed, index


def _trim(place: Place, borrowed: Borrowed) -> str:
    """A URL loses its host; and all but its last step, where it was the source of an id."""
    if place == URL:
        path = borrowed.source.request.target.partition("?")[0]
        is_query = str(borrowed.value).startswith("?")
        return " | sed " + shlex.quote(f"s|^|{path}|" if is_query else "s|^[a-z]*://[^/]*||")
    body = dict(leaves(parse_json(borrowed.source.response.body), ("body",)))
    whole = body.get(borrowed.place, "/" if borrowed.place[-1] == "location" else "")
    return " | sed 's|/$||; s|.*/||'" if "/" in str(whole) and whole != borrowed.value else ""


def _reader(place: Place) -> str:
    if place[0] == "header":
        name = shlex.quote(f"^{place[1]}:")
        return f"grep -i {name} | cut -d' ' -f2- | tr -d '\\r'"
    return f"sed '1,/^.$/d' | jq -r {jq_path(place[1:])}"


def _selector(step: str | int) -> str:
    plain = isinstance(step, str) and step.isascii() and step.isidentifier()
    return f".{step}" if plain else f".[{json.dumps(step)}]"
