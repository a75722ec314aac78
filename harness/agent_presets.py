"""Ready definitions of command agents. A config names one with `preset`, and may replace keys."""

from typing import Any

from harness.settings_file import suggestion

# Without this, LiteLLM tries to download its price list.
_LITELLM = {"LITELLM_LOCAL_MODEL_COST_MAP": "True"}

PRESETS: dict[str, dict[str, Any]] = {
    "mini-swe-agent": {
        "pip": ["mini-swe-agent==2.4.6"],
        # Its own limit is on a cost that it cannot know here, so it gets one on steps.
        "command": (
            '/opt/agent/bin/mini --yolo --exit-immediately --model "openai/$MODEL" '
            "--config mini.yaml --config agent.step_limit=100 --cost-limit 0 "
            '--output /tmp/trajectory.json --task "$INSTRUCTION"'
        ),
        "trajectory": "/tmp/trajectory.json",
        "set_env": {**_LITELLM, "MSWEA_CONFIGURED": "true", "MSWEA_COST_TRACKING": "ignore_errors"},
    },
    "aider": {
        "pip": ["aider-chat==0.86.2"],
        # It finds files through git, and keeps a cache among them.
        "command": (
            "trap 'rm -rf .aider.tags.cache.*' EXIT; git init -q && git add -A && "
            "git -c user.name=dev -c user.email=dev@localhost commit -qm Start && "
            '/opt/agent/bin/aider --model "openai/$MODEL" --yes-always --no-auto-commits '
            "--no-gitignore --no-check-update --no-analytics --no-show-model-warnings "
            "--no-show-release-notes --no-detect-urls --no-pretty --input-history-file /tmp/input "
            '--chat-history-file /tmp/trajectory.md --message "$INSTRUCTION"'
        ),
        "trajectory": "/tmp/trajectory.md",
        "set_env": _LITELLM,
    },
}


def with_preset(given: dict[str, Any]) -> dict[str, Any]:
    name = given.get("preset")
    if not isinstance(name, str):
        return given
    if name not in PRESETS:
        raise ValueError(f'there is no preset "{name}"; {suggestion(name, PRESETS)}')
    if not given.get("model"):
        raise ValueError(f"{name} needs a model; add, say, `model: openai:NAME`")
    merged = PRESETS[name] | given
    if isinstance(given.get("set_env"), dict):
        merged["set_env"] = PRESETS[name]["set_env"] | given["set_env"]
    return merged
