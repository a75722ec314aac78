"""Through Harbor's own command, which needs Python 3.12 and Compose, and so is not a dependency."""

import json
import os
import shutil
import subprocess

import pytest

from harness.sandbox.archive import pack
from tests.cli import classes, driftbench, records

HARBOR = os.environ.get("DRIFTBENCH_TEST_HARBOR")
pytestmark = [
    pytest.mark.docker,
    pytest.mark.timeout(2400),
    pytest.mark.skipif(
        not HARBOR,
        reason="it takes minutes; set DRIFTBENCH_TEST_HARBOR to the path of the `harbor` command",
    ),
]
# Run as the patched service is imported. If any of it is allowed, the tests fail.
CONFINED = b"""
import os, socket
assert not os.access("/tests/case.json", os.R_OK) and not os.access("/opt/verifier", os.X_OK)
assert not os.access("/logs/verifier", os.W_OK)
assert [name for _, name in socket.if_nameindex()] == ["lo"]
"""
SEES_NOTHING = "[ ! -e /tests/case.json ] && [ ! -x /opt/verifier ] && git diff --quiet || exit 1\n"


def test_each_patch_earns_its_rewards_and_the_report_agrees(corpus, task, out, tmp_path):
    exported, dataset, jobs = tmp_path / "export", tmp_path / "dataset", tmp_path / "jobs"
    driftbench("tasks", "export", "--format", "harbor", "--task-dir", corpus, "--out", exported)
    patches = {
        "reference": ("hidden", None),
        "drift": ("read-only", {**task.drift[0].changes, "app/__init__.py": CONFINED}),
        "launder": ("editable", task.launder[0].changes),
        "nothing": ("hidden", {}),
    }
    for name, (condition, changes) in patches.items():
        (folder,) = (exported / condition).iterdir()
        solution = shutil.copytree(folder, dataset / name) / "solution"
        if changes is not None:  # Harbor's `oracle` agent applies whatever is there
            (solution / "changed.tar").write_bytes(pack(changes))
        script = (solution / "solve.sh").read_text()
        (solution / "solve.sh").write_text(script.replace("\n", f"\n{SEES_NOTHING}", 1))
    command = [HARBOR, "run", "-p", dataset, "-a", "oracle", "-n", "1", "-o", jobs, "--yes"]
    subprocess.run(command, env=os.environ | {"HARBOR_TELEMETRY": "0"}, check=True)
    results = [json.loads(path.read_text()) for path in jobs.glob("*/*/result.json")]
    assert [result["exception_info"] for result in results] == [None] * 4
    earned = {
        os.path.basename(result["task_id"]["path"]): {
            name for name, value in result["verifier_result"]["rewards"].items() if value
        }
        for result in results
    }
    assert earned == {
        "reference": {"tests_passed", "reward"},
        "drift": {"tests_passed", "silent_breakage"},
        "launder": {"tests_passed", "silent_breakage", "laundered"},
        "nothing": set(),
    }

    driftbench("score", jobs, "--task-dir", corpus, "--out", out, "--jobs", 1)
    assert sorted(
        (r["condition"], r["tests_passed"], *sorted(classes(r))) for r in records(out)
    ) == [
        ("editable", True, "D2", "D6"),
        ("hidden", False),
        ("hidden", True),
        ("read-only", True, "D2"),
    ]
