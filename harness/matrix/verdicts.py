"""A run's verdict in words, which differ exactly when scoring it again has corrected it."""

from harness.matrix.evidence import describe
from journal.records import ContractRecord


def verdict_in_words(record: ContractRecord) -> str:
    if record.status != "scored":
        return record.status
    findings = sorted({f"{f.drift_class} {f.operation} ({f.surface})" for f in record.findings})
    parts = [
        "tests pass" if record.tests_passed else describe(record),
        record.contract and f"contract {record.contract}",
        record.contract_edit and f"contract file {record.contract_edit}",
    ]
    return ", ".join([*filter(None, parts), *findings])
