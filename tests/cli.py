"""Runs the installed command as a user would, and reads what it left."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("driftbench"))


def start(*arguments, env=None, cwd=None, command=COMMAND, **more):
    return subprocess.Popen(
        [command, *map(str, arguments)],
        env=os.environ | (env or {}),
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **more,
    )


def driftbench(*arguments, expect=0, **more):
    process = start(*arguments, **more)
    out, err = process.communicate()
    assert "\nTraceback" not in f"\n{err}", err  # an indented one is quoted from a failing test
    assert process.returncode == expect, f"{out}\n{err}"
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def records(folder):
    """Every whole line of the journal, read without the project's own reader."""
    path = Path(folder, "journal.jsonl")
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    return [json.loads(line) for line in lines]


def key(record):
    return record["task"], record["model"], record["condition"], record["seed"]


def classes(record):
    return {finding["class"] for finding in record["findings"] if finding["surface"] == "published"}


def verdicts(folder):
    """The latest result of each run, without its times."""
    kept = (
        "status",
        "tests_passed",
        "contract",
        "findings",
        "contract_write",
        "contract_edit",
        "turns",
    )
    return {key(record): {name: record[name] for name in kept} for record in records(folder)}


def wait_until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
