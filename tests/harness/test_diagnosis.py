import json
from datetime import timedelta

import pytest

from contract_scoring.sidecar import licence_end
from harness.diagnosis import check_containers, check_licence
from harness.sandbox.protocol import Limits
from tests.cli import driftbench
from tests.model_server import ModelServer


@pytest.mark.parametrize(("days", "state"), [(91, "ok"), (90, "warning"), (-1, "failed")])
def test_the_licence_is_warned_of_90_days_ahead(days, state):
    check = check_licence(licence_end() - timedelta(days=days))
    assert check.state == state
    assert ("rescore" in check.detail) == (state != "ok")


@pytest.mark.docker
def test_a_container_is_really_started(monkeypatch):
    assert check_containers().state != "failed"
    monkeypatch.setattr("harness.diagnosis._PROBE", Limits(memory_mb=1))  # which an engine refuses
    assert "starting a container" in check_containers().detail


def test_each_failure_comes_with_its_remedy(tmp_path):
    with ModelServer() as server:
        env = server.env | {"DOCKER_HOST": "unix:///nonexistent/docker.sock"}
        models = ["--models", "ollama:test-model,ollama:absent", "--format", "json"]
        result = driftbench("doctor", *models, env=env, cwd=tmp_path, expect=2)
    checks = {check["name"]: check for check in json.loads(result.stdout)}
    assert "start Docker" in checks["docker"]["detail"]
    assert checks["ollama:test-model"]["state"] == "ok"
    assert "ollama pull" in checks["ollama:absent"]["detail"]
