"""Each setting reaches the server, can be left out, and is part of a run's identity."""

import json
import re

import pytest

from harness.config import Config
from harness.errors import InputError
from harness.scheduling.planning import attempt_hash, planned_model
from harness.settings_file import parse_settings
from providers.faults import Misconfigured
from providers.protocol import ModelSettings, Prompt
from tests.model_faults import Raw, error

PROMPT = Prompt("s", "u", seed=3)


def model_from(line):
    return parse_settings(f"models: [{{{line}}}]".encode(), "matrix.yaml", Config).models[0]


def test_temperature_and_seed_can_be_left_out(server, connect, protocol):
    connect(protocol, temperature=None, send_seed=False).complete(PROMPT)
    assert not re.search("temperature|seed|null", json.dumps(server.calls[0].body))


@pytest.mark.parametrize(
    ("protocol", "sent"),
    [
        ("openai", ['"top_p": 0.5', '"reasoning_effort": "low"']),
        ("ollama", ['"top_p": 0.5', '"think": "low"']),
        ("gemini", ['"topP": 0.5', '"LOW"']),
        ("anthropic", ['"top_p": 0.5', '"output_config": {"effort": "low"}']),
    ],
)
def test_top_p_and_effort_reach_the_server(server, connect, protocol, sent):
    connect(protocol, top_p=0.5, reasoning_effort="low").complete(PROMPT)
    assert [part for part in sent if part not in json.dumps(server.calls[0].body)] == []


@pytest.mark.parametrize(
    ("protocol", "section", "more"),
    [
        ("openai", "reasoning", {"api": "responses"}),
        ("ollama", "options", {}),
        ("gemini", "generationConfig", {}),
        ("anthropic", "output_config", {}),
    ],
)
def test_extra_is_merged_into_the_request(server, connect, protocol, section, more):
    for extra in (None, {section: {"depth": 2}, "tier": "flex"}):
        connect(protocol, reasoning_effort="low", extra=extra, **more).complete(PROMPT)
    plain, merged = (call.body for call in server.calls)
    assert merged == plain | {section: plain[section] | {"depth": 2}, "tier": "flex"}


def test_extra_keeps_its_types_and_cannot_replace_the_prompt():
    extra = model_from("model: a:b, extra: {k: 40, p: 1e-2, on: False, s: '40', t: [no, 007, ~]}")
    assert extra.extra == {"k": 40, "p": 0.01, "on": False, "s": "40", "t": ["no", "007", None]}
    with pytest.raises(InputError, match=r'matrix\.yaml:1: .*sets "messages" itself'):
        model_from("model: a:b, extra: {messages: []}")


def test_each_setting_makes_another_run_and_an_unset_one_does_not():
    def identity(line):
        return attempt_hash("t", planned_model(model_from(f"model: openai:m, {line}"), "fixed-1"))

    lines = ["timeout: 5", "temperature: null", "top_p: 0.9", "reasoning_effort: low"]
    lines += ["reasoning_effort: high", "extra: {k: 1}", "extra: {k: 2}", "send_seed: false"]
    assert len({*map(identity, lines), identity("api: responses")}) == len(lines) + 1
    assert identity("extra: {}, send_seed: true, api: chat, top_p: null") == identity("timeout: 5")
    assert planned_model(ModelSettings(model="a:b"), "").settings == {"temperature": 0.7}


@pytest.mark.parametrize(
    ("field", "refusal"),
    [
        ("temperature", error("openai", 400, "Unsupported parameter: 'temperature' is not ...")),
        ("seed", Raw(400, [{"error": {"message": 'Unknown name "seed": Cannot find field.'}}])),
        ("seed", Raw(422, {"detail": [{"loc": ["body", "seed"], "msg": "Extra inputs"}]})),
        ("max_tokens", error("openai", 400, "Use 'max_completion_tokens' instead.")),
        ("messages", error("openai", 404, "This model is only supported in v1/responses.")),
    ],
)
def test_a_refusal_spells_out_the_setting_that_mends_it(server, connect, field, refusal):
    server.fault = lambda call: refusal if field in call.body else None
    with pytest.raises(Misconfigured) as caught:
        connect("openai", output_limit=9).complete(PROMPT)
    (line,) = re.findall(r"`(\w+: \w+)`", str(caught.value))
    mended = model_from(f"model: a:b, output_limit: 9, {line}").model_dump(exclude_unset=True)
    del mended["model"]
    assert connect("openai", **mended).complete(PROMPT).text == "ok"


@pytest.mark.parametrize(
    ("protocol", "settings", "named"),
    [
        ("gemini", {"reasoning_effort": "max"}, "minimal, low"),
        ("gemini", {"reasoning_effort": "low", "thinking_budget": 5}, "not both"),
        ("ollama", {"api": "responses"}, "has no api"),
        ("ollama", {"extra": {"options": {"num_ctx": 9}}}, "context_size"),
        ("anthropic", {"thinking_budget": 40000}, "output_limit"),
        ("openai", {"api_version": "2025-01-01"}, "has no api_version"),
    ],
)
def test_a_setting_that_cannot_be_honoured_is_refused_at_once(connect, protocol, settings, named):
    with pytest.raises(Misconfigured, match=named):
        connect(protocol, **settings)


def test_a_dialogue_goes_as_separate_messages(server, connect, protocol):
    connect(protocol).complete(Prompt("s", "a b c", dialogue=("a", "b", "c")))
    assert (server.calls[0].system, server.calls[0].said) == ("s", ("a", "b", "c"))
    assert re.search('"role": "(assistant|model)"', json.dumps(server.calls[0].body))
