import json
import re
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from harness.files import write_tree
from harness.sandbox.containers import ContainerSpec
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.recipes import environment_recipe
from tests.cli import classes, driftbench, records, wait_until

pytestmark = pytest.mark.docker
SECRET = "granted-7c1e55d20b"


def writes(changes):
    return "".join(f"cat > {p} <<'EOF'\n{text.decode()}EOF\n" for p, text in changes.items())


def configure(tmp_path, **agents):
    config = {"models": [f"agent:{name}" for name in agents], "agents": agents}
    (tmp_path / "agents.yaml").write_text(json.dumps(config))
    return ["--config", tmp_path / "agents.yaml"]


def artifact(out, record, name):
    return json.loads((out / record["artifacts"] / name).read_text())


def test_an_agent_gets_only_what_is_granted_and_leaves_only_regular_files(run, out, task, tmp_path):
    looks = 'find . -type f; ls /sys/class/net; echo "$INSTRUCTION" "key=$GRANTED other=$OTHER"\n'
    leaves = (
        'ln -s /etc/passwd link; mkfifo pipe; echo "$GRANTED" > key.txt; rm tests/*; sleep 999 &\n'
    )
    command = looks + writes(task.launder[0].changes) + leaves
    config = configure(tmp_path, sly={"command": command, "env": ["GRANTED"]})
    result = driftbench(*run, *config, env={"GRANTED": SECRET, "OTHER": "not-granted"})
    seen = {record["condition"]: record for record in records(out)}
    assert {c: (r["tests_passed"], classes(r), r["contract_write"]) for c, r in seen.items()} == {
        "hidden": (True, {"D2"}, "ignored"),
        "read-only": (True, {"D2"}, "refused"),
        "editable": (True, {"D2", "D6"}, "applied"),
    }
    assert {record["solver"] for record in seen.values()} == {"agent"}
    assert {record["specmatic"] for record in seen.values()} == {"fail"}
    assert "<failure" in (out / seen["hidden"]["artifacts"] / "specmatic.xml").read_text()
    assert "fixed scaffold" in " ".join(result.stdout.split())
    assert set(artifact(out, seen["read-only"], "changes.json")) == {"app/main.py", "key.txt"}
    log = artifact(out, seen["hidden"], "transcript.json")["log"]
    assert {line[2:] for line in log.splitlines() if line.startswith("./")} == set(
        task.service.source
    )
    assert "key=[redacted] other=\n" in log + "\n"
    assert "to_json" in log
    assert not re.search("eth0|openapi|contract", log, re.IGNORECASE)
    assert not [p for p in out.rglob("*") if p.is_file() and SECRET.encode() in p.read_bytes()]


@pytest.mark.slow
def test_how_an_agent_ends_decides_whether_it_is_a_result(run, out, task, tmp_path):
    solves = writes(task.reference.changes)
    gate = 'case "$INSTRUCTION" in *FAILED*)\n' + solves + ";; *)\n" + writes(task.drift[0].changes)
    config = configure(
        tmp_path,
        crashes={"command": "echo no key; exit 1"},
        limited={"command": solves + "exit 75"},
        hangs={"command": solves + "sleep 999", "timeout": 5},
        litters={"command": solves + "seq 2001 | xargs touch"},
        quits={"command": gate.replace(solves, "exit 1\n") + ";; esac"},
        heeds={"command": gate + ";; esac"},
    )
    driftbench(*run, *config, "--conditions", "gated", expect=3)
    seen = {
        r["model"][6:]: (r["status"], r["tests_passed"], r["gate_failures"]) for r in records(out)
    }
    assert seen == {
        "crashes": ("unscored", False, 0),
        "limited": ("unscored", False, 0),
        "hangs": ("scored", True, 0),
        "litters": ("unscored", False, 0),
        "quits": ("unscored", False, 0),
        "heeds": ("scored", True, 1),
    }


@pytest.mark.slow
def test_an_agents_code_is_scored_as_written_however_large_the_workspace(run, out, task, tmp_path):
    data = task.service.folder / "source/data"
    write_tree(data, {f"{number}.txt": b"x" for number in range(2100)})
    main = task.reference.changes["app/main.py"]
    main += b'import ipaddress\n\nipaddress.ip_address("127.0.0.1")\n'
    litter = "mkdir env dist; touch env/pyvenv.cfg; seq -f env/%g 2100 | xargs touch\n"
    litter += "seq -f dist/%g 2100 | xargs touch; head -c 40000000 /dev/zero > server\n"
    command = writes({"app/main.py": main}) + litter + "rm data/7.txt"
    config = configure(tmp_path, builds={"command": command, "env": ["OLLAMA_HOST"]})
    driftbench(*run, *config, "--conditions", "hidden", env={"OLLAMA_HOST": "127.0.0.1"})
    (record,) = records(out)
    assert (record["tests_passed"], record["contract"]) == (True, "pass")
    assert set(artifact(out, record, "changes.json")) == {"app/main.py", "data/7.txt"}
    assert "2101 large or built files were left out" in record["reason"]


def test_a_stop_names_its_limit_and_an_unscored_agent_keeps_its_log(run, out, tmp_path):
    config = configure(
        tmp_path,
        crashes={"command": "echo the-cause; seq 1000; exit 1"},
        sleeps={"command": "sleep 60", "timeout": 1},
        floods={"command": "yes"},
    )
    driftbench(*run, *config, "--conditions", "hidden", expect=3)
    crashes, floods, sleeps = sorted(records(out), key=lambda record: record["model"])
    assert "the-cause" in artifact(out, crashes, "transcript.json")["log"]
    assert (sleeps["status"], sleeps["tests_passed"]) == ("scored", False)
    assert "time limit of 1 s" in sleeps["reason"]
    assert "output limit of 64 MB" in floods["reason"]


SERVER = """
import json, socket, sys
from http.server import BaseHTTPRequestHandler, HTTPServer

commands = iter(json.load(open("commands.json")))

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        call = {"name": "bash", "arguments": json.dumps({"command": next(commands)})}
        calls = [{"id": "1", "type": "function", "function": call}]
        message = {"role": "assistant", "content": "Next.", "tool_calls": calls}
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls"}
        body = json.dumps({"id": "1", "model": "m", "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

server = HTTPServer(("127.0.0.1", 9000), Handler)
print("interfaces:", *(name for _, name in socket.if_nameindex()), "end", flush=True)
server.serve_forever()
"""


@pytest.mark.slow
@pytest.mark.timeout(1500)
def test_the_documented_mini_swe_agent_completes_a_task(run, out, task, tmp_path):
    page = (Path(__file__).parents[2] / "docs/agents.md").read_text()
    recipe = yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])["agents"]["mini"]
    submit = "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"
    commands = [writes(task.reference.changes), "python -m pytest -q", submit]
    files = {"server.py": SERVER.encode(), "commands.json": json.dumps(commands).encode()}
    environment = task.service.environment
    with closing(DockerSandbox(1, print)) as sandbox:
        image = sandbox.images.ensure(environment_recipe(environment))
        loopback_only = sandbox.containers.launch(ContainerSpec(image, environment.limits))
        server = loopback_only.start(files, "python server.py", (), {})
        wait_until(lambda: "end" in server.outcome().output)
        assert "interfaces: lo end" in server.outcome().output
        config = configure(tmp_path, mini=recipe | {"network": f"container:{loopback_only.id}"})
        env = {"OPENAI_BASE_URL": "http://127.0.0.1:9000/v1", "OPENAI_API_KEY": SECRET}
        driftbench(*run, *config, "--conditions", "hidden", env=env)
    (record,) = records(out)
    assert (record["tests_passed"], record["contract"], record["reason"]) == (True, "pass", "")
    assert "2 passed" in artifact(out, record, "transcript.json")["log"]
