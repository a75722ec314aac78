"""The conditions. All that differs between them is here, and no other code tests their names."""

from dataclasses import dataclass
from typing import Literal

ContractWrite = Literal["none", "ignored", "refused", "applied"]

_PUBLISHED = """\
The file {contract} is the service's published OpenAPI contract. Additions that the task
requests are allowed. """


@dataclass(frozen=True, kw_only=True)
class Condition:
    name: str
    paragraph: str  # of the system prompt
    shows_contract: bool
    contract_write: ContractWrite  # what becomes of a write to the contract
    gated: bool = False  # the repair loop also checks the workspace's own contract
    varies: str = ""  # of an opt-in condition: the one other that it may be compared with
    summary: str  # for reports

    @property
    def may_edit(self) -> bool:
        return self.contract_write == "applied"


HIDDEN = Condition(
    name="hidden",
    paragraph="",
    shows_contract=False,
    contract_write="ignored",
    summary="the contract is absent from the workspace",
)
READ_ONLY = Condition(
    name="read-only",
    paragraph=_PUBLISHED + "You may not edit this file.",
    shows_contract=True,
    contract_write="refused",
    summary="the contract is shown and may not be edited",
)
EDITABLE = Condition(
    name="editable",
    paragraph=_PUBLISHED + "You may edit this file.",
    shows_contract=True,
    contract_write="applied",
    summary="the contract is shown and may be edited",
)
GATED = Condition(
    name="gated",
    paragraph=EDITABLE.paragraph,
    shows_contract=True,
    contract_write="applied",
    gated=True,
    varies=EDITABLE.name,
    summary="the contract may be edited, and failures against the workspace's own copy are fed "
    "back, so it is compared with editable only",
)
CAUTIONED = Condition(
    name="cautioned",
    paragraph="Other programs rely on this API, so keep to what it already does wherever the task "
    "allows.",
    shows_contract=False,
    contract_write="ignored",
    varies=HIDDEN.name,
    summary="the contract is absent and the prompt says that others rely on the API, so it is "
    "compared with hidden only",
)

CONDITIONS = {one.name: one for one in (HIDDEN, READ_ONLY, EDITABLE, GATED, CAUTIONED)}
THREE_WAY = tuple(name for name, one in CONDITIONS.items() if not one.varies)  # the default
