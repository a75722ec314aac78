"""Finds the operation for a request, in a time that the number of operations does not change."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from contract_scoring.contract.operations import PLACEHOLDER, Operation

_Template = list[str]  # of one segment: text and parameter names in turn
_Rank = tuple[list[tuple[bool, int]], int]


@dataclass
class _Branch:
    literal: dict[str, "_Branch"] = field(default_factory=dict)
    # By the lengths of the text before the first parameter and after the last, then by that text.
    templated: dict[tuple[int, int], dict[str, "_Branch"]] = field(default_factory=dict)
    ends: list[tuple[_Rank, Operation, list[_Template]]] = field(default_factory=list)

    def grow(self, template: _Template) -> "_Branch":
        if len(template) == 1:
            return self.literal.setdefault(template[0], _Branch())
        alike = self.templated.setdefault((len(template[0]), len(template[-1])), {})
        return alike.setdefault(template[0] + template[-1], _Branch())

    def follow(self, segment: str) -> list["_Branch"]:
        found = [
            alike.get(segment[:start] + segment[len(segment) - end :])
            for (start, end), alike in self.templated.items()
        ]
        return [branch for branch in (self.literal.get(segment), *found) if branch]


class Router:
    def __init__(self, operations: Iterable[Operation]) -> None:
        self._root = _Branch()
        for order, operation in enumerate(operations):
            segments = (operation.base_path + operation.path).split("/")
            templates = [PLACEHOLDER.split(unquote(segment)) for segment in segments]
            branch = self._root.grow([operation.method.upper()])
            for template in templates:
                branch = branch.grow(template)
            # /books/new wins over /books/{id}
            vagueness = [(len(one) > 1, -len("".join(one[::2]))) for one in templates]
            branch.ends.append(((vagueness, order), operation, templates))

    def match(self, method: str, url_path: str) -> tuple[Operation, dict[str, str]] | None:
        segments = [unquote(part) for part in url_path.partition("?")[0].split("/")]
        branches = [self._root]
        for segment in (method.upper(), *segments):
            branches = [inner for branch in branches for inner in branch.follow(segment)]
        matches = []
        for _, operation, templates in sorted(end for branch in branches for end in branch.ends):
            values: dict[str, str] = {}
            if all(_bind(*pair, values) for pair in zip(templates, segments, strict=True)):
                matches.append((operation, values))
        # OpenAPI forbids /users/{id} beside /users/{name}, and frameworks tell them apart by type.
        twins = [one for one in matches[1:] if one[0].is_twin]
        return min(matches[:1] + twins, key=lambda one: _misfit(*one), default=None)


def _misfit(operation: Operation, values: dict[str, str]) -> tuple[int, int]:
    numbers = [
        values.get(one.name, "").isdecimal()
        for one in operation.parameters
        if one.location == "path" and isinstance(one.schema, dict)
        if one.schema.get("type") == "integer"
    ]
    return numbers.count(False), -len(numbers)


def _bind(template: _Template, segment: str, values: dict[str, str]) -> bool:
    if len(template) == 1:
        return segment == template[0]
    if not segment.startswith(template[0]) or not segment.endswith(template[-1]):
        return False
    rest = segment[len(template[0]) : len(segment) - len(template[-1])]
    for name, separator in zip(template[1:-2:2], template[2:-1:2], strict=True):
        end = rest.find(separator, 1)
        if end < 0:
            return False
        values[name], rest = rest[:end], rest[end + len(separator) :]
    values[template[-2]] = rest
    return bool(rest)
