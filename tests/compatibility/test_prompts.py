"""A changed prompt or task hash would turn every stored run of that task stale, or mix prompts."""

import hashlib
import json

from harness.corpus.loading import load_tasks
from harness.matrix.plan import planned_task
from scaffold.conditions import CONDITIONS
from scaffold.prompt import first_prompt
from tests.compatibility.conftest import FIRST_RELEASE


def test_the_core_tasks_show_a_model_what_the_first_release_did():
    pinned = json.loads((FIRST_RELEASE / "prompts.json").read_text())
    found = {}
    for task in load_tasks(None, list(pinned)):
        hashes, found[task.id] = planned_task(task, "docker").task_hashes, {}
        for name in pinned[task.id]:
            prompt = first_prompt(task.view(CONDITIONS[name]))
            words = hashlib.sha256(f"{prompt.system}\0{prompt.user}".encode()).hexdigest()[:16]
            found[task.id][name] = f"{hashes[name]} {words}"
    assert sum(map(len, found.values())) == 40 * 4
    assert found == pinned
