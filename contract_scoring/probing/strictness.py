"""With no reference to ask: was a value at its limit, or of its enum, refused by validation?"""

import re
from collections.abc import Mapping
from dataclasses import replace

from contract_scoring.contract import Contract
from contract_scoring.judging.judge import Expectation, is_proper_refusal, is_served, judge
from contract_scoring.probing.constraints import OTHER_TEXT
from contract_scoring.probing.inputs import OTHER_MEDIA_TYPE
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import Probe, probe_id

_LIMITS = {"at minimum": "minimum", "at maximum": "maximum", "at maxLength": "maxLength"}
# Fields that are commonly checked against another field, or against the stored data.
_RELATIVE = re.compile(
    r"(?i:^|_|-)(?i:min|max|from|to|start|end|low|high|before|after|since|until|id|cursor|offset"
    r"|version|page$)|[a-z](Min|Max|From|To|Start|End|Id)"
)


def with_stricter_limits(
    contract: Contract, observations: Mapping[str, Observation]
) -> dict[str, Observation]:
    """A business rule may refuse any valid request, so a refusal alone proves nothing. One that
    names the field, in the very words used for a value past the limit, is the same check.
    """
    judged = dict(observations)
    for name, seen in observations.items():
        if not seen.violations and _is_stricter(seen, observations):
            expectation = Expectation(outcome="served")
            probe = replace(seen.probe, expectation=expectation)
            judged[name] = Observation(
                probe, seen.exchange, judge(contract, seen.exchange, expectation)
            )
    return judged


def _is_stricter(seen: Observation, observations: Mapping[str, Observation]) -> bool:
    probe = seen.probe
    if probe.label.startswith(OTHER_MEDIA_TYPE) and seen.status == 415:
        return "*" not in probe.label  # the contract names the very type that it calls unsupported
    rule = _rule_met(probe)
    if rule is None or not is_proper_refusal(seen.status, of_credentials=False):
        return False
    field, body = _field(probe), seen.exchange.response.body
    beyond = observations.get(probe_id(probe.operation, probe.place, rule))
    other = observations.get(probe_id(probe.operation, probe.place, OTHER_TEXT))
    if probe.label == "at maxLength" and not (other and is_served(other.status)):
        return False
    return (
        beyond is not None
        and beyond.status == seen.status
        and (beyond.exchange.response.body == body or _wording(beyond) == _wording(seen))
        and field.lower().encode() in body.lower()
        and not _RELATIVE.search(field)
        and not (rule == "enum" and _is_stock(seen, observations))
    )


def _is_stock(seen: Observation, observations: Mapping[str, Observation]) -> bool:
    """An error for any field may hold an enum's name by chance, as a problem does "type"."""
    return any(
        other.probe.kind == "invalid"
        and other.exchange.response.body == seen.exchange.response.body
        and _field(other.probe) != _field(seen.probe)
        for other in observations.values()
    )


def _field(probe: Probe) -> str:
    return next((step for step in reversed(probe.place) if isinstance(step, str)), "")


def _rule_met(probe: Probe) -> str | None:
    """The label of the invalid probe that breaks the rule which this one just keeps."""
    if probe.kind == "valid" and probe.label.startswith("enum "):
        # Of an existing record, a value may be refused as a step that its state does not allow.
        creates = probe.operation.method == "POST" and "{" not in probe.operation.path
        return "enum" if creates or not probe.writes else None
    return _LIMITS.get(probe.label)


def _wording(seen: Observation) -> bytes:
    """The error without the value, which it may echo."""
    value = seen.probe.call.at(seen.probe.place) if seen.probe.call else ""
    return seen.exchange.response.body.replace(str(value).encode(errors="replace"), b"")
