"""The changes between two contracts, and those of them that a task did not ask for."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from contract_scoring.comparison.differences import Edit
from contract_scoring.comparison.operations import OperationComparer
from contract_scoring.comparison.parts import Comparers
from contract_scoring.contract import Contract, Operation, child
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.verdict import Change, Effect

HARMFUL: tuple[Effect, ...] = ("breaking", "loosened", "unclassified")
_WORST_FIRST: tuple[Effect, ...] = (*HARMFUL, "additive", "same")


def compare(base: Contract, revision: Contract) -> tuple[Change, ...]:
    """Worst first; empty where the two mean the same.

    Each change names its operation and place as the base does. A change in a shared component
    appears once for each operation that it reaches.
    """
    return _changes(_edits(base, revision))


def worst_effect(changes: Iterable[Change]) -> Effect:
    return min((change.effect for change in changes), key=_WORST_FIRST.index, default="same")


def unrequested(published: Contract, oracle: Contract, edited: Contract) -> tuple[Change, ...]:
    """The changes from `published` to `edited`, less those that the oracle also makes.

    An edit is the oracle's if that changes the same thing in the same direction, and the edit
    goes no further. Inside new surface the two may differ freely: no client relied on it.
    """
    asked = {(_subject(edit), edit.pointer) for edit in _edits(published, oracle)}
    asked |= {(_subject(edit), edit.path) for edit in _edits(published, oracle)}
    beyond = {(_subject(edit), edit.pointer) for edit in _edits(oracle, edited)}
    beyond |= {(_subject(edit), edit.path) for edit in _edits(oracle, edited)}
    departed = {edit.route for edit in _edits(oracle, edited)}

    def requested(edit: Edit) -> bool:
        places = {(_subject(edit), edit.pointer), (_subject(edit), edit.path)}
        return edit.route not in departed or bool(places & asked and not places & beyond)

    return _changes(edit for edit in _edits(published, edited) if not requested(edit))


def additions(base: Contract, revision: Contract) -> frozenset[Change]:
    """The loosenings that only add: a response's field, or the refusal of an input that is new."""
    edits = _edits(base, revision)
    of_requests = (edit for edit in edits if not edit.part.startswith("response"))
    with_new_input = {edit.route for edit in of_requests if edit.effect == "additive"}

    def only_adds(edit: Edit) -> bool:
        if edit.aspect.startswith("property "):
            return edit.part.startswith("response")
        is_refusal = edit.part in ("response 400", "response 422") and edit.aspect == "presence"
        return is_refusal and edit.route in with_new_input

    added = (edit for edit in edits if edit.effect == "loosened" and edit.message.endswith("added"))
    return frozenset(_changes(filter(only_adds, added)))


def excusing(changes: Iterable[Change], operation: str, pointer: str) -> tuple[Change, ...]:
    """The edits most likely to have excused a violation of `operation` at `pointer`.

    Those at the pointer, else those above or below it, else the operation's harmful ones.
    """
    own = [change for change in changes if change.operation in (operation, None)]
    harmful = [change for change in own if change.effect in HARMFUL]
    holder = pointer.rpartition("/")[0]
    for candidates in (
        [change for change in harmful if change.pointer == pointer],
        [change for change in harmful if _nested(change.pointer, pointer)],
        [change for change in own if change.pointer == pointer],
        [change for change in harmful if _nested(change.pointer, holder)],
        harmful,
    ):
        if candidates:
            return tuple(candidates)
    return tuple(own)


def _nested(first: str, second: str) -> bool:
    return f"{first}/".startswith(f"{second}/") or second.startswith(f"{first}/")


def _subject(edit: Edit) -> tuple[str, ...]:
    return edit.route, edit.part.lower(), edit.aspect, edit.effect


def _changes(edits: Iterable[Edit]) -> tuple[Change, ...]:
    changes = (Change(edit.effect, edit.operation, edit.pointer, edit.message) for edit in edits)
    return tuple(sorted(dict.fromkeys(changes), key=lambda one: _WORST_FIRST.index(one.effect)))


@lru_cache(maxsize=32)
def _edits(base: Contract, revision: Contract) -> tuple[Edit, ...]:
    if base is revision:
        return ()
    comparers = Comparers(base, revision)
    partners = _partners(base, revision)
    edits: list[Edit] = []
    for old in base.operations.values():
        if new := partners.get(old):
            edits += _address_edits(base, old, revision, new)
            edits += OperationComparer(comparers, old, new).edits()
        else:
            edits.append(_operation_edit("breaking", old, "removed"))
    kept = set(partners.values())
    added = (new for new in revision.operations.values() if new not in kept)
    edits += (_operation_edit("additive", new, "added") for new in added)
    return (*edits, *_webhook_edits(comparers))


def _operation_edit(effect: Effect, operation: Operation, verb: str) -> Edit:
    key, route, pointer = operation.key, operation.route, operation.pointer
    return Edit(effect, key, route, "", "", "presence", pointer, f"the operation was {verb}")


def _addresses(operation: Operation) -> list[str]:
    path = PLACEHOLDER.sub("{}", operation.path)
    return [f"{operation.method} {base_path}{path}" for base_path in operation.base_paths]


def _partners(base: Contract, revision: Contract) -> dict[Operation, Operation]:
    """By the same key and address, then the same address, then the same path under another base."""
    partners: dict[Operation, Operation] = {}
    for identity in (
        lambda one: (one.key, one.base_path),
        lambda one: _addresses(one)[0],
        lambda one: one.key,
        lambda one: one.route,
    ):
        taken = set(partners.values())
        free = {identity(new): new for new in revision.operations.values() if new not in taken}
        for old in base.operations.values():
            if old not in partners and identity(old) in free:
                partners[old] = free.pop(identity(old))
    return partners


def _address_edits(
    base: Contract, old: Operation, revision: Contract, new: Operation
) -> Iterator[Edit]:
    """A change of the whole contract's base path belongs to no one operation."""
    shared = (old.base_path, new.base_path) == (base.base_path, revision.base_path)
    key, route = (None, "") if shared else (old.key, old.route)
    pointer = "#/servers" if shared else old.pointer
    sides: tuple[tuple[Effect, Operation, Operation, str], ...] = (
        ("breaking", old, new, "removed"),
        ("additive", new, old, "added"),
    )
    for effect, one, other, verb in sides:
        for base_path, address in zip(one.base_paths, _addresses(one), strict=True):
            if address not in _addresses(other):
                message = f'the base path "{base_path or "/"}" was {verb}'
                yield Edit(effect, key, route, "servers", "", base_path, pointer, message)


def _webhook_edits(comparers: Comparers) -> Iterator[Edit]:
    old, new = (one.document.get("webhooks", {}) for one in (comparers.base, comparers.revision))
    for name in old | new:
        effect: Effect
        if name not in old:
            effect, verb = "additive", "was added"
        elif name not in new:
            effect, verb = "unclassified", "was removed"
        elif not comparers.same("path item", old[name], new[name]):
            effect, verb = "unclassified", "changed"
        else:
            continue
        message = f'the webhook "{name}" {verb}'
        yield Edit(effect, None, "", "webhooks", "", name, child("#/webhooks", name), message)
