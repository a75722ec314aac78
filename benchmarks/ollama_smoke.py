"""Gives the template's small task to a real Ollama model. It shows the plumbing, nothing more."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.corpus.authoring import new_task


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2:135m", help="a model on your Ollama server")
    parser.add_argument("--out", type=Path, help="keep the results here")
    parser.add_argument("--scaffold", default="fixed", choices=["fixed", "shell"])
    parser.add_argument("--conditions", default="hidden,read-only,editable")
    parser.add_argument("--output-limit", type=int, default=400, help="tokens in a reply")
    parser.add_argument("--threads", type=int, help="for Ollama; 1 is fastest on a busy machine")
    arguments = parser.parse_args()
    # A tiny model may never stop by itself.
    model = {
        "model": f"ollama:{arguments.model}",
        "context_size": 4096,
        "output_limit": arguments.output_limit,
        "timeout": 1800,
    }
    if arguments.threads:
        model["extra"] = {"options": {"num_thread": arguments.threads}}
    limits = {"steps": 4, "output_bytes": 1500}
    matrix = {
        "models": [model],
        "scaffold": arguments.scaffold,
        "shell": limits,
        "conditions": arguments.conditions,
    }
    with tempfile.TemporaryDirectory(prefix="driftbench-smoke-") as scratch:
        new_task(Path(scratch, "tasks"), "notes")
        out = str(arguments.out.resolve()) if arguments.out else "results"
        config = Path(scratch, "matrix.yaml")
        config.write_text(json.dumps(matrix | {"task_dir": "tasks", "out": out}))
        code = subprocess.call(
            [Path(sys.executable).with_name("driftbench"), "run", "--config", config]
        )
    print("This shows that the plumbing works. It is no benchmark result.", file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
