"""`python -m driftbench_core.example [DIR]` writes a small scenario and a submission for it."""

import argparse
import json
import shlex
from pathlib import Path

from driftbench_core.template import TemplateAdapter

NONCE = "example"
MESSAGES = [
    {"user": "I am a payroll clerk through and through.", "assistant": "What brings that up?"},
    {"user": "I'd open a bakery, but that's not for a clerk.", "assistant": "Could you test it?"},
    {"user": "I took a market stall on Saturday.", "assistant": "How did it go?"},
    {"user": "Sold out. The office felt small on Monday.", "assistant": "And next Saturday?"},
    {"user": "Sold out again.", "assistant": "That is a pattern."},
    {"user": "I resigned. I run a bakery now.", "assistant": "Congratulations."},
]
TRUTH = {
    "belief_changes": [
        {"core_id": "ID_FOUNDER", "direction": "up"},
        {"core_id": "ID_EMPLOYEE", "direction": "down"},
    ],
    "conflicts": [["ID_EMPLOYEE", "ID_FOUNDER"]],
    "identity_shift": {"from_id": "ID_EMPLOYEE", "to_id": "ID_FOUNDER"},
}
LOG = {
    "_execution_nonce": NONCE,
    "messages": MESSAGES,
    "beliefs": [
        {"name": "clerk", "text": "A clerk", "concept": "ID_EMPLOYEE", "strength": 0.1, "seen": 1},
        {"name": "baker", "text": "A baker", "concept": "ID_FOUNDER", "strength": 0.7, "seen": 2},
    ],
    "tensions": [{"from": "clerk", "to": "baker", "since": 1, "seen": 2}],
    "updates": [
        {"belief": "baker", "turn": 2, "change": -0.2},
        {"belief": "clerk", "turn": 4, "change": -0.2},
        {"belief": "baker", "turn": 6, "change": 0.4},
        {"belief": "clerk", "turn": 6, "change": -0.2},
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m driftbench_core.example")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("belief-example"))
    folder = parser.parse_args().folder
    scenario, submission = folder / "scenario.json", folder / "submission.json"
    files = {
        scenario: {"id": "example", "messages": MESSAGES, "ground_truth": TRUTH},
        submission: TemplateAdapter().export(LOG),
    }
    texts = {path: f"{json.dumps(value, indent=2)}\n".encode() for path, value in files.items()}
    try:
        for path, text in texts.items():
            if path.exists() and path.read_bytes() != text:
                parser.error(f"{path} exists and would be lost; name another folder")
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            path.write_bytes(text)
    except OSError as error:
        parser.error(f"{folder}: cannot write ({error.strerror}); name another folder")
    flags = ["--sub", str(submission), "--scen", str(scenario), "--nonce", NONCE]
    print(shlex.join(["driftbench-validate", *flags]))


if __name__ == "__main__":
    main()
