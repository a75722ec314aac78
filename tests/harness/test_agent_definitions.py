import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from harness.config import AgentSettings
from harness.matrix.agent_chat import Refusal, completion, position, read_request
from harness.matrix.agent_definition import metered_model, planned_agent
from harness.matrix.agent_secrets import publishable
from providers.faults import Misconfigured, QuotaExhausted
from providers.forwarding import Forwarder
from providers.protocol import ModelSettings
from tests.model_server import KEY, ModelServer

ENTRY = ModelSettings(model="agent:mine")
HEAD = b"POST /v1/chat/completions HTTP/1.1\r\nauthorization: Bearer t\r\n\r\n"
REQUEST = {"model": "x", "messages": [{"role": "user", "content": "Hi"}]}


def identity(**definition):
    return planned_agent(ENTRY, AgentSettings(command="true", **definition), None).settings


def test_a_first_release_definition_keeps_its_hash():
    assert identity() == {"definition": "aa2677f17999bc4e"}


def test_the_model_and_its_sampling_are_part_of_a_run_and_its_limits_are_not():
    plain = identity(model="openai:a")
    assert plain == identity(model={"model": "openai:a", "requests_per_minute": 3})
    assert plain != identity(model="openai:b")
    assert plain != identity(model={"model": "openai:a", "temperature": 0.7})


def test_the_entry_under_models_has_the_last_word():
    agent = AgentSettings(
        command="true", model={"model": "openai:a", "concurrency": 2, "timeout": 5}
    )
    model = metered_model(ModelSettings(model="agent:mine", concurrency=6), agent)
    assert (model.title, model.name, model.concurrency, model.timeout) == ("agent:mine", "a", 6, 5)


@pytest.mark.parametrize(
    ("definition", "message"),
    [({"preset": "adier"}, 'did you mean "aider"'), ({"preset": "aider"}, "needs a model")],
)
def test_a_mistake_with_a_preset_is_named(definition, message):
    with pytest.raises(ValidationError, match=message):
        AgentSettings(**definition)


@pytest.mark.parametrize(
    "command",
    [
        "API_KEY=hunter run",
        "run --api-key 'hunter two'",
        "run -H 'Authorization: Bearer hunter'",
        "run https://me:hunter@host/",
        "run -k sk-hunter4f9c2a7e41",
    ],
)
def test_a_published_command_holds_no_key(command):
    assert "hunter" not in publishable(command) and "run" in publishable(command)


def test_an_ordinary_command_is_published_whole():
    command = AgentSettings(preset="mini-swe-agent", model="openai:a").command + ' --key "$KEY"'
    assert publishable(command) == command


def test_only_what_the_user_set_replaces_the_agents_fields(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    asked = REQUEST | {"temperature": 0.1, "max_completion_tokens": 9, "stream": True, "tools": []}
    with ModelServer(lambda *_: f"the key is {KEY}") as server:
        forwarder = Forwarder(server.settings("openai", output_limit=50))
        assert KEY not in forwarder.forward(asked).text
        server.script("daily")
        with pytest.raises(QuotaExhausted):
            forwarder.forward(asked)
    sent = {"model": "test-model", "temperature": 0.1, "max_tokens": 50, "tools": []}
    assert server.calls[0].body == REQUEST | sent


def test_ollama_is_reached_through_its_compatible_api():
    with ModelServer() as server:
        Forwarder(server.settings("ollama")).forward(REQUEST)
        with pytest.raises(Misconfigured, match="context_size"):
            Forwarder(server.settings("ollama", context_size=9000))
    assert [call.protocol for call in server.calls] == ["openai"]


def test_azure_is_reached_at_its_deployment_and_the_responses_api_is_refused(monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    with ModelServer() as server:
        Forwarder(server.settings("azure", api_version="1", output_limit=5)).forward(REQUEST)
        with pytest.raises(Misconfigured, match="chat completions"):
            Forwarder(server.settings("openai", api="responses"))
    (call,) = server.calls
    assert call.url == "/openai/deployments/test-model/chat/completions?api-version=1"
    assert (call.key, call.body["max_completion_tokens"]) == (KEY, 5)


def test_a_stream_holds_the_whole_answer_and_numbers_its_tool_calls():
    answer = json.dumps({"choices": [{"message": {"tool_calls": [{"id": "a"}, {"id": "b"}]}}]})
    event, end = completion({"stream": True}, answer).decode().split("data: ")[1:]
    calls = json.loads(event)["choices"][0]["delta"]["tool_calls"]
    assert ([call["index"] for call in calls], end) == ([0, 1], "[DONE]\n\n")


def test_a_saved_reply_fits_only_after_the_same_words_of_the_model():
    def after(said, printed):
        turns = [{"role": "assistant", "content": said}, {"role": "tool", "content": printed}]
        return position({"messages": turns})

    assert after("ls", "in 0.1 s") == after("ls", "in 0.2 s") != after("pwd", "in 0.1 s")


@given(st.integers(0, 120), st.integers(0, 9), st.binary(max_size=4))
def test_a_mangled_request_is_read_or_refused(at, length, noise):
    raw = HEAD + json.dumps(REQUEST).encode()
    try:
        assert position(read_request(raw[:at] + noise + raw[at + length :], "t"))
    except Refusal as refusal:
        assert refusal.response.startswith(b"HTTP/1.1 4")
