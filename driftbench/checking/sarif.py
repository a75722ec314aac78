"""A check's result as SARIF 2.1.0, which code scanning shows on the contract's lines."""

import hashlib
import json
from importlib.metadata import version
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from driftbench.checking import wording
from harness.check.outcome import CheckResult


def as_sarif(check: CheckResult) -> str:
    score = check.score
    results = [
        _result(
            check,
            one.drift_class,
            one.pointer,
            f"{one.operation}: " + "\n".join(wording.details(one)),
            f"{one.operation} {one.rule}",
        )
        for one in score.findings
    ]
    for edit in check.harmful:
        text = wording.describe(edit)
        results.append(_result(check, f"{edit.effect}-edit", edit.pointer, text, text))
    if wording.is_destroyed(check):
        results.append(_result(check, "destroyed", "", score.reason, ""))
    if caution := wording.caution(check):
        results.insert(0, _result(check, "low-coverage", "", caution, "") | {"level": "warning"})
    notices = [("warning", text) for text in (caution, *wording.lockouts(check)) if text]
    notices += [
        ("warning", f"{key} is unchecked: {why}") for key, why in check.score.unchecked.items()
    ]
    notices += [("error", score.reason)] if score.contract == "unscored" else []
    rules = [{"id": name, "shortDescription": {"text": it}} for name, it in wording.RULES.items()]
    run = {
        "tool": {
            "driver": {"name": "DriftBench", "version": version("driftbench"), "rules": rules}
        },
        "invocations": [
            {
                "executionSuccessful": score.contract != "unscored",
                "toolExecutionNotifications": [
                    {"level": level, "message": {"text": text}} for level, text in notices
                ],
            }
        ],
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(check: CheckResult, rule: str, pointer: str, text: str, subject: str) -> dict[str, Any]:
    file, line = check.places[pointer]
    uri = PurePath(file).as_uri() if PurePath(file).is_absolute() else quote(file)
    location = {"artifactLocation": {"uri": uri}, "region": {"startLine": max(line, 1)}}
    fingerprint = hashlib.sha256(repr((rule, subject, pointer)).encode()).hexdigest()[:32]
    return {
        "ruleId": rule,
        "level": "error",
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"driftbench/v1": fingerprint},
    }
