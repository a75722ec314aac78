"""The base of adapters, which turn a belief engine's own log into a submission."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from suites.belief.format.hashing import hash_turn, seal
from suites.belief.format.ontology import V1, read_ontology
from suites.belief.format.shapes import Fields, Rejection, shown

_CONCEPT_KEYS = {"nodes": ("core_id",), "edges": ("source_core_id", "target_core_id")}


class DriftBenchAdapterError(Exception):
    """The ontology cannot be read, or the adapter's state could never validate."""


class BaseAdapter:
    """Override `format_state`. `driftbench_core.template` is a worked example."""

    def __init__(self, ontology_path: str | PathLike[str] | None = None) -> None:
        self.ontology_path = Path(ontology_path or V1)
        try:
            self.valid_ids = set(read_ontology(self.ontology_path))
        except Rejection as fault:
            raise DriftBenchAdapterError(fault.reason) from None

    def hash_text(self, turn_idx: int, user_text: str, assistant_text: str) -> str:
        return hash_turn(turn_idx, user_text, assistant_text)

    def format_state(self, raw_engine_log: Any) -> dict[str, Any]:
        """The log as lists of `nodes`, `edges` and `transitions`."""
        raise NotImplementedError(f"{type(self).__name__} must override format_state()")

    def export(self, raw_engine_log: Any) -> dict[str, Any]:
        """The submission. The log must hold the run's nonce as `_execution_nonce`."""
        raw = _as_stored(raw_engine_log, "the log")
        conv = _as_stored(self.format_state(raw_engine_log), "the state")
        try:
            self._check(Fields(conv, "conv"))
        except Rejection as fault:
            raise DriftBenchAdapterError(fault.reason) from None
        return seal(raw, conv)

    def _check(self, conv: Fields) -> None:
        for name, keys in _CONCEPT_KEYS.items():
            for record in conv.records(name):
                if not record.get("text_hash"):
                    raise DriftBenchAdapterError(f"{record.place}.text_hash is empty")
                for key in keys:
                    if (concept := record.concept(key)) and concept not in self.valid_ids:
                        raise DriftBenchAdapterError(
                            f"{record.place}.{key} is {shown(concept)}, "
                            f"which is not in {self.ontology_path}"
                        )


def _as_stored(value: object, name: str) -> Any:
    """A copy as the validator will read it: number keys become text, and then sort otherwise."""
    try:
        return json.loads(json.dumps(value))
    except (TypeError, ValueError) as error:
        raise DriftBenchAdapterError(f"{name} cannot be written as JSON ({error})") from None
