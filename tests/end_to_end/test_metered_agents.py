import json
import os

import pytest

from providers.protocol import Reply
from tests.cli import driftbench, records
from tests.end_to_end.test_agents import configure, writes
from tests.model_faults import Raw
from tests.model_server import KEY, MODEL, ModelServer

pytestmark = pytest.mark.docker
PRICED = {"model": f"openai:{MODEL}", "prices": {"input": 2, "output": 10}}
# The smallest agent: it runs what the model says, until that is "done".
LOOP = """
env; ls /sys/class/net; seq 100000
exec python - <<'END'
import json, os, subprocess, time, urllib.request as web
messages = [{"role": "user", "content": os.environ["INSTRUCTION"]}]
while True:
    body = json.dumps({"model": "any", "messages": messages}).encode()
    key = {"Authorization": "Bearer " + os.environ["OPENAI_API_KEY"]}
    call = web.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body, key)
    answer = web.urlopen(call, timeout=float(os.environ.get("PATIENCE", 60)))
    said = json.load(answer)["choices"][0]["message"]
    if said["content"] == "done":
        break
    subprocess.run(said["content"], shell=True)
    messages += [said, {"role": "user", "content": f"ran at {time.time()}"}]
json.dump(messages, open("steps.json", "w"))
END
"""


def scripted(steps, reply=lambda step: Reply(step, input_tokens=100, output_tokens=7)):
    server = ModelServer()

    def answer(*_):
        roles = [message["role"] for message in server.calls[-1].body["messages"]]
        return reply(steps[roles.count("assistant")])

    server.answer = answer
    return server


def stops_and_resumes(command, server, out):
    """Three calls over three commands: one ends at a cap, and one at the day's quota."""
    driftbench(*command, "--max-calls", 1, env=server.env, expect=75)
    assert (len(server.calls), records(out)) == (1, [])
    server.script("minute", None, "daily")
    driftbench(*command, env=server.env, expect=75)
    assert (len(server.answered), records(out)) == (2, [])
    driftbench(*command, env=server.env)
    (record,) = records(out)
    assert (record["tests_passed"], record["contract"], record["reason"]) == (True, "pass", "")
    assert len(server.answered) == 3
    assert {(call.key, call.model) for call in server.calls} == {(KEY, MODEL)}
    assert record["usage"] | {"seconds": 0} == {
        "calls": 3,
        "input_tokens": 300,
        "output_tokens": 21,
        "seconds": 0,
        "cost_usd": pytest.approx(810 / 1e6),
    }
    assert not [p for p in out.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
    return record, out / record["artifacts"]


@pytest.mark.slow
def test_an_agent_is_capped_resumed_and_counted_with_no_key_or_network(run, out, task, tmp_path):
    config = configure(
        tmp_path, loop={"command": LOOP, "model": PRICED, "trajectory": "steps.json"}
    )
    with scripted([writes(task.reference.changes), "true", "done"]) as server:
        record, kept = stops_and_resumes([*run, *config, "--conditions", "hidden"], server, out)
    assert record["model_version"] == "v1"
    log = (kept / "agent.log").read_text()
    assert "\nlo\n1\n" in log and "\n50000\n" in log and "eth0" not in log
    assert len(json.loads((kept / "agent-trajectory.json").read_text())) == 5
    (shown,) = json.loads(driftbench("report", out, "--format", "json").stdout)["provenance"][
        "models"
    ]
    assert shown["agent"]["model"] == PRICED["model"]
    assert shown["agent"]["command"].startswith(LOOP[:100])
    assert "agent-trajectory.json" in driftbench("show", out, record["run_id"]).stdout
    assert "steps.json" not in json.loads((kept / "changes.json").read_text())


def test_a_wait_for_the_provider_is_not_the_agents_failure(run, out, task, tmp_path):
    impatient = {"command": LOOP, "model": PRICED, "timeout": 4, "set_env": {"PATIENCE": "2"}}
    config = configure(tmp_path, loop=impatient, mute={"command": "true", "model": PRICED})
    with scripted(["echo broken > app/main.py", "done"]) as server:
        server.retry_after = 4.5
        server.script("minute")
        driftbench(*run, *config, "--conditions", "hidden", env=server.env, expect=3)
    loop, mute = sorted(records(out), key=lambda record: record["model"])
    assert (loop["status"], loop["reason"], loop["usage"]["calls"]) == ("scored", "", 2)
    assert len(server.answered) == 2
    assert mute["status"] == "unscored" and "never called its model" in mute["reason"]


def tool_call(command):
    call = {"name": "bash", "arguments": json.dumps({"command": command})}
    calls = [{"id": "1", "type": "function", "function": call}]
    message = {"role": "assistant", "content": "Next.", "tool_calls": calls}
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls"}
    usage = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}
    return Raw(200, {"id": "1", "model": "v1", "choices": [choice], "usage": usage})


real_agent = pytest.mark.skipif(
    not os.environ.get("DRIFTBENCH_TEST_AGENTS"),
    reason="installing a real agent takes minutes; set DRIFTBENCH_TEST_AGENTS=1",
)


@real_agent
@pytest.mark.timeout(1500)
def test_mini_swe_agent(run, out, task, tmp_path):
    config = configure(tmp_path, mini={"preset": "mini-swe-agent", "model": PRICED})
    looks = "python -m pytest -q; env; echo NET $(ls /sys/class/net) END"
    steps = [writes(task.reference.changes), looks, "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"]
    with scripted(steps, tool_call) as server:
        _, kept = stops_and_resumes([*run, *config, "--conditions", "hidden"], server, out)
    assert "mini-swe-agent==2.4.6" in driftbench("report", out, "--format", "md").stdout
    trajectory = (kept / "agent-trajectory.json").read_text()
    assert "2 passed" in trajectory and "NET lo END" in trajectory


@real_agent
@pytest.mark.timeout(1500)
def test_aider(run, out, task, tmp_path):
    config = configure(tmp_path, aider={"preset": "aider", "model": PRICED})
    whole = "".join(f"{p}\n```\n{text.decode()}```\n" for p, text in task.reference.changes.items())
    with ModelServer(lambda *_: whole) as server:
        driftbench(*run, *config, "--conditions", "hidden", env=server.env)
    (record,) = records(out)
    kept = out / record["artifacts"]
    assert (record["tests_passed"], record["contract"], record["reason"]) == (True, "pass", "")
    assert record["usage"]["calls"] == len(server.answered)
    assert set(json.loads((kept / "changes.json").read_text())) == set(task.reference.changes)
    assert "Applied edit" in (kept / "agent-trajectory.md").read_text()
