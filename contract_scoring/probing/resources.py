"""What a service holds, as far as its answers have shown, and how to remove what we added."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from contract_scoring.contract import Contract
from contract_scoring.credentials import authorise
from contract_scoring.exchange import Exchange, Request, header
from contract_scoring.judging.call import is_json, parse_json
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.probes import Probe

MAX_RECORDS = 200  # kept of one answer
_KEYS = ("id", "uuid", "key", "slug", "code", "name")
_KEY_ENDING = f"y?({'|'.join(_KEYS)})s?$"

Record = Mapping[str, Any]


@dataclass
class Resources:
    """Records by the path that answered with them. Those that we created come first."""

    listed: dict[str, list[Record]] = field(default_factory=dict)
    created: dict[str, list[Record]] = field(default_factory=dict)

    callers: frozenset[str] = frozenset()  # the user names that we log in with

    def learn(self, exchange: Exchange, *, ours: bool) -> None:
        if records := records_in(exchange):
            store = self.created if ours else self.listed
            store.setdefault(path_of(exchange.request), []).extend(records)

    def ids(self, collection: str, name: str, *, to_change: bool = False) -> list[Any]:
        """Values for the path parameter `name`, which follows the path `collection`."""
        if to_change and self.callers:
            return self._without_accounts().ids(collection, name)
        own = [*self.created.get(collection, ()), *self.listed.get(collection, ())]
        found = [key_of(record, name) for record in own]
        if all(value is None for value in found):
            found = [record.get("name") for record in own if _is_key(record.get("name"))]
            found = found if re.search(r"(?i)id$|name$", name) else []
        if all(value is None for value in found):
            noun = collection.rpartition("/")[2]
            return self.values(f"{noun.removesuffix('s')}Id" if name == "id" else name)
        return list(dict.fromkeys(value for value in found if value is not None))

    def _without_accounts(self) -> "Resources":
        """Less the callers' own records."""
        listed = {
            path: [one for one in own if self.callers.isdisjoint(filter(_is_key, one.values()))]
            for path, own in self.listed.items()
        }
        return Resources(listed, self.created)

    def values(self, name: str) -> list[Any]:
        """Values seen for a field: `authorId` is the id of one of `/authors`, or any `authorId`."""
        plain = plain_name(name)
        named, alike = [], []
        for path, records in (*self.created.items(), *self.listed.items()):
            stem = _stem(path)
            is_about = stem and stem in plain and re.search(f"{stem}{_KEY_ENDING}", plain)
            for record in records:
                named += [key_of(record, name.removesuffix("s"))] if is_about else []
                alike += [value for key, value in record.items() if plain_name(key) == plain]
        return list(dict.fromkeys(value for value in named + alike if _is_key(value)))

    def undo(
        self, contract: Contract, credentials: Mapping[str, str], probe: Probe, exchange: Exchange
    ) -> Probe | None:
        """The DELETE for what this exchange created, where that can be told safely."""
        operation, status = probe.operation, exchange.response.status
        if operation.method != "POST" or not is_served(status):
            return None
        if status != 201 and "201" in operation.responses and str(status) in operation.responses:
            return None  # the answer for something that was there already
        collection = path_of(exchange.request)
        for other, name in contract.deletes.get(operation.route.rstrip("/"), ()):
            key = _created_key(exchange, collection, name)
            existing = (str(key_of(record, name)) for record in self.listed.get(collection, ()))
            if key is None or (status != 201 and key in existing):
                return None
            target = f"{collection}/{key}{'/' if other.path.endswith('/') else ''}"
            matched = contract.match("DELETE", target)
            if matched and matched[0] is other:
                request = authorise(Request("DELETE", target), contract, other, credentials)
                return Probe(f"{other.key} undoing {probe.id}", "guess", other, request)
        return None


def records_in(exchange: Exchange) -> list[Record]:
    response = exchange.response
    if not is_served(response.status) or not is_json(
        header(response.headers, "content-type") or ""
    ):
        return []
    return list(_records(parse_json(response.body), 0))[:MAX_RECORDS]


def key_of(record: Record, name: str) -> Any:
    """The field that a parameter called `name` (`id`, `bookId`, `book_slug`) stands for."""
    plain = plain_name(name)
    fields = {plain_name(key): value for key, value in record.items() if _is_key(value)}
    tails = [key for key in fields if plain.endswith(key) and key]
    return next((fields[key] for key in (plain, *tails, *_KEYS[:2]) if key in fields), None)


def _created_key(exchange: Exchange, collection: str, name: str) -> str | None:
    location = header(exchange.response.headers, "location") or ""
    if found := re.search(
        re.escape(collection) + r"/([\w.~%@:-]+)/?$", location.partition("?")[0], re.ASCII
    ):
        return found[1]
    body = parse_json(exchange.response.body)
    if isinstance(body, dict) and key_of(body, name) is None and len(body) == 1:
        (body,) = body.values()  # an envelope
    key = key_of(body, name) if isinstance(body, dict) else None
    return None if key is None else quote(str(key), safe="", errors="replace")


def _records(value: Any, depth: int) -> Iterator[Record]:
    """The answer's own objects: itself, or those in its list or envelope."""
    if depth > 3:
        return
    if isinstance(value, list):
        for item in value:
            yield from _records(item, depth + 1) if not _is_key(item) else [{"id": item}]
    elif isinstance(value, dict):
        yield value
        if key_of(value, "id") is None:
            for inner in value.values():
                yield from _records(inner, depth + 1)


def _is_key(value: Any) -> bool:
    return type(value) is int or (
        isinstance(value, str) and value.isprintable() and 0 < len(value) < 200
    )


@lru_cache(maxsize=8192)
def _stem(path: str) -> str:
    return re.sub(r"(ies|s)$", "", plain_name(path.rpartition("/")[2]))


@lru_cache(maxsize=8192)
def plain_name(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def path_of(request: Request) -> str:
    return request.target.partition("?")[0].rstrip("/")
