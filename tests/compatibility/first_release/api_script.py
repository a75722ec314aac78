"""Uses every public name of the first release: api_script.py TASKS REPOSITORY URL SPEC"""

import json
import sys
from pathlib import Path

import driftbench
from driftbench import (
    DriftBenchError,
    Misconfigured,
    ModelInfo,
    ModelSettings,
    Prompt,
    PromptTooLarge,
    Provider,
    ProviderFault,
    QuotaExhausted,
    RateLimited,
    Reply,
    Results,
    Transient,
)

tasks, repository, url, spec = sys.argv[1:]
common = {"task_dir": tasks, "sandbox": "docker", "jobs": 1, "cache": True}

ran = driftbench.run(
    models=["control:drifter"],
    tasks=["notes/*"],
    conditions=["hidden"],
    seeds=1,
    out="ran",
    config=None,
    wait=False,
    redo_stale=False,
    **common,
)
assert isinstance(ran, Results)
assert (ran.remaining, ran.unscored, ran.stale, ran.report["cells"][0]["scbr"]) == (0, 0, 0, 1)
(record,) = driftbench.read_journal(ran.folder, everything=True)
assert (record["standing"], record["findings"][0]["class"]) == ("scored", "D2")

patch = Path(tasks, "notes/first-task/reference.patch").read_text()
entry = {"instance_id": "notes/first-task", "model_name_or_path": "mine", "model_patch": patch}
Path("mine.json").write_text(json.dumps(entry))
scored = driftbench.score("mine.json", out="scored", condition="hidden", **common)
assert scored.report["cells"][0]["scbr"] == 0

checked = driftbench.check(repository, base="HEAD", trust_config=False, sandbox="docker")
assert (checked["contract"], checked["findings"][0]["class"]) == ("fail", "D2")
assert checked["findings"][0]["curl"].startswith("curl")

live = driftbench.check_url(
    url, spec, examples=None, auth={"apiKey": "manager-key"}, allow_remote=False
)
assert (live["contract"], live["findings"]) == ("pass", [])

assert driftbench.compare(spec, spec) == {"verdict": "same", "changes": []}
try:
    driftbench.compare(spec, "absent.yaml")
except DriftBenchError as error:
    assert "absent.yaml" in str(error)
else:
    raise AssertionError("a missing file was accepted")


class Echo(Provider):
    def __init__(self, settings: ModelSettings) -> None:
        self.name = settings.name

    def check(self) -> ModelInfo:
        return ModelInfo(context_size=32768, model_version=self.name)

    def complete(self, prompt: Prompt) -> Reply:
        return Reply(text=prompt.user, finish="stop", model_version=self.name)


echo = Echo(ModelSettings(model="echo:one", temperature=0.2, timeout=5))
assert echo.check().model_version == "one"
assert echo.complete(Prompt("system", "user", 3)).text == "user"
faults = [Transient("", 1.0), RateLimited("", retry_after=1.0), QuotaExhausted("", resume_at=None)]
assert all(isinstance(f, ProviderFault) for f in [*faults, Misconfigured(""), PromptTooLarge("")])
print("done")
