"""Run directories as a workflow engine would have left them, by the last digits of their ids."""

import json

REQUEST = {
    "workflow_params": {"sample": "a"},
    "workflow_type": "CWL",
    "workflow_type_version": "v1.2",
    "workflow_engine": "cwltool",
    "workflow_url": "count.cwl",
    "tags": {"project": "soil"},
}
RUNNING = {
    "state.txt": "RUNNING",
    "username.txt": "mika",
    "start_time.txt": "2025-03-01T09:00:00Z",
    "run_request.json": json.dumps(REQUEST),
    "system_logs.json": "[]",
    "cmd.txt": "cwltool count.cwl",
    "stdout.log": "counting\n",
    "stderr.log": "",
}
COMPLETE = RUNNING | {
    "state.txt": "COMPLETE",
    "end_time.txt": "2025-03-01T09:20:00",
    "exit_code.txt": "0",
    "outputs/counts.json": '{"reads": 12}',
    "outputs.json": json.dumps([{"file_name": "counts.json", "file_url": "outputs/counts.json"}]),
    "ro-crate-metadata.json": '{"@graph": []}',
}
FAILED = RUNNING | {
    "state.txt": "EXECUTOR_ERROR",
    "end_time.txt": "2025-03-01T09:05:00",
    "exit_code.txt": "1",
    "stdout.log": "".join(f"read {number}\n" for number in range(600)),
    "stderr.log": "".join(f"retry {number}\n" for number in range(300)),
}

# The third was running when its host went down.
BEFORE_START = {1: COMPLETE, 2: FAILED, 3: RUNNING, 4: COMPLETE, 5: COMPLETE, 6: FAILED}
UNDER_WAY = {7: RUNNING, 8: RUNNING | {"username.txt": "ren"}}


def write_runs(run_dir, runs):
    for number, files in runs.items():
        run_id = f"5a990000-0000-4000-8000-{number:012d}"
        for name, text in files.items():
            path = run_dir / run_id[:2] / run_id / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
