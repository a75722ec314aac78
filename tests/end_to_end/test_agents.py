import json
import re

import pytest

from harness.files import write_tree
from tests.cli import classes, driftbench, records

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
    assert "Unmetered: agent:sly" in " ".join(result.stdout.split())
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


def test_as_many_agents_run_at_once_as_concurrency_says(run, out, tmp_path):
    config = {
        "models": [{"model": "agent:waits", "concurrency": 3}],
        "agents": {"waits": {"command": "date +%s.%N; sleep 3; date +%s.%N; exit 75"}},
    }
    (tmp_path / "agents.yaml").write_text(json.dumps(config))
    driftbench(*run, "--config", tmp_path / "agents.yaml", expect=3)
    logs = [artifact(out, record, "transcript.json")["log"] for record in records(out)]
    starts, ends = zip(*(map(float, log.split()) for log in logs), strict=True)
    assert len(starts) == 3 and max(starts) < min(ends)
