"""`driftbench-validate`: exit 0 if the submission is validated, 1 if rejected, 2 on bad usage."""

import argparse
import json
import sys
from pathlib import Path

from suites.belief.format.diagnostics import diagnose
from suites.belief.format.hashing import hash_object
from suites.belief.format.ontology import Ontology, ontology_for, read_ontology
from suites.belief.format.shapes import Rejection, read_json
from suites.belief.format.validation import Verdict, rejected, validate


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="driftbench-validate", description="Check and score a belief-drift submission."
    )
    add = parser.add_argument
    add("--sub", required=True, type=Path, metavar="FILE", help="the submission")
    add("--scen", required=True, type=Path, metavar="FILE", help="its scenario")
    add("--nonce", required=True, metavar="TEXT", help="what raw._execution_nonce must be")
    add("--skip-nonce-check", action="store_true", help="accept any nonce in the submission")
    add("--ontology", type=Path, metavar="FILE", help="default: the shipped one that fits")
    add("--diagnostics", action="store_true", help="add diagnostics and the submission's digest")
    return parser


def _verdict(options: argparse.Namespace, ontology: Ontology | None) -> Verdict:
    submission = read_json(options.sub, "MALFORMED_SUBMISSION")
    scenario = read_json(options.scen, "MALFORMED_SCENARIO")
    check_nonce = not options.skip_nonce_check
    verdict = validate(
        submission, scenario, options.nonce, check_nonce=check_nonce, ontology=ontology
    )
    if verdict.get("reason_code") == "NONCE_MISMATCH" and options.nonce == "SKIP_NONCE":
        print("SKIP_NONCE is an ordinary nonce here; pass --skip-nonce-check.", file=sys.stderr)
    if verdict["status"] != "VALIDATED":
        return verdict
    truth = scenario["ground_truth"]
    if ontology is None and ontology_for(truth) is None:
        print(
            f"warning: {options.scen} fits no shipped ontology, so concept ids were not checked; "
            "pass --ontology.",
            file=sys.stderr,
        )
    if options.diagnostics:
        verdict["diagnostics"] = diagnose(submission["conv"], truth, len(scenario["messages"]))
        verdict["nonce_checked"] = check_nonce
        verdict["submission_hash"] = hash_object(submission)
    return verdict


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    try:
        ontology = read_ontology(options.ontology) if options.ontology else None
    except Rejection as fault:
        parser.error(fault.reason)
    try:
        verdict = _verdict(options, ontology)
    except Rejection as fault:
        verdict = rejected(fault)
    except RecursionError:  # parsed, but too deep to write out again for hashing
        verdict = rejected(Rejection("MALFORMED_SUBMISSION", "the JSON is nested too deeply"))
    text = json.dumps(verdict, indent=2, ensure_ascii=False) + "\n"
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.exit(0 if verdict["status"] == "VALIDATED" else 1)


if __name__ == "__main__":
    main()
