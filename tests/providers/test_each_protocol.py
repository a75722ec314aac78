"""What is particular to one provider."""

from contextlib import nullcontext

import pytest

from providers.faults import Misconfigured, PromptTooLarge, QuotaExhausted, Transient
from providers.protocol import ModelInfo, Prompt, Reply
from tests.model_faults import Raw, error
from tests.model_server import KEY

PROMPT = Prompt("s", "u")


@pytest.fixture
def reply_to(server, connect):
    def complete(protocol, body, **settings):
        server.script(Raw(200, body))
        return connect(protocol, **settings).complete(PROMPT)

    return complete


def test_ollama_is_given_room_and_told_never_to_cut(server, connect):
    connect("ollama").complete(PROMPT)
    body = server.calls[0].body
    assert (body["truncate"], body["shift"], body["options"]["num_ctx"]) == (False, False, 32768)
    assert "think" not in body


def test_ollama_gets_the_settings(server, connect):
    provider = connect("ollama", context_size=900, output_limit=9, temperature=0, thinking_budget=0)
    provider.complete(PROMPT)
    body = server.calls[0].body
    assert body["options"] == {"temperature": 0, "seed": 0, "num_ctx": 900, "num_predict": 9}
    assert body["think"] is False


def test_ollama_takes_a_host_without_a_scheme(server, connect):
    assert connect("ollama", base_url=server.url.removeprefix("http://")).check().model_version


def test_an_old_ollama_that_cuts_anyway_is_caught(server, connect):
    server.context_size, server.answer = 2048, lambda *_: Reply("ok", input_tokens=2048)
    with pytest.raises(PromptTooLarge, match="2048"):
        connect("ollama").complete(PROMPT)


def test_ollama_ending_a_repeating_model_is_a_cut_off_reply(reply_to):
    reply = reply_to("ollama", {"message": {"role": "assistant", "content": "aaa"}, "done": False})
    assert (reply.text, reply.finish, reply.output_tokens) == ("aaa", "length", None)


def test_ollama_reports_a_model_that_was_replaced_between_calls(server, connect):
    provider = connect("ollama")
    provider.complete(PROMPT)
    server.version = "v2"
    assert provider.complete(PROMPT).model_version == "v2"


def test_gemini_gets_the_settings(server, connect):
    connect("gemini", output_limit=9, temperature=0.2, thinking_budget=0).complete(PROMPT)
    config = server.calls[0].body["generationConfig"]
    assert list(config.pop("thinkingConfig").values()) == [0]
    assert config == {"temperature": 0.2, "seed": 0, "maxOutputTokens": 9}


@pytest.mark.parametrize(
    ("body", "finish"),
    [
        ({"candidates": [{"finishReason": "MAX_TOKENS", "content": {}}]}, "length"),
        ({"candidates": [{"finishReason": "SAFETY"}]}, "blocked"),
        ({"candidates": [{"finishReason": "RECITATION"}]}, "blocked"),
        ({"candidates": [{"finishReason": "STOP", "content": {"role": "model"}}]}, "stop"),
        ({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}, "blocked"),
        ({"candidates": [], "usageMetadata": {}}, "stop"),
    ],
)
def test_gemini_answers_without_text_are_replies(reply_to, body, finish):
    assert reply_to("gemini", body) == Reply("", finish)


def test_gemini_counts_thinking_as_output(reply_to):
    usage = {"promptTokenCount": 3, "candidatesTokenCount": 4, "thoughtsTokenCount": 50}
    assert reply_to("gemini", {"candidates": [{}], "usageMetadata": usage}).output_tokens == 54


def test_gemini_takes_keys_in_the_order_of_its_library(server, connect, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "second")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    connect("gemini").complete(PROMPT)
    monkeypatch.delenv("GOOGLE_API_KEY")
    connect("gemini").complete(PROMPT)
    assert [call.key for call in server.calls] == [KEY, "second"]
    monkeypatch.delenv("GEMINI_API_KEY")
    with pytest.raises(Misconfigured, match="set GEMINI_API_KEY"):
        connect("gemini")


@pytest.mark.parametrize("field", ["max_tokens", "max_completion_tokens"])
def test_openai_names_the_output_limit_as_configured(server, connect, field):
    connect("openai", output_limit=9, output_limit_field=field).complete(PROMPT)
    assert {k: v for k, v in server.calls[0].body.items() if k.startswith("max")} == {field: 9}


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ({"content": None, "reasoning": "hm"}, Reply("", reasoning="hm")),
        ({"content": "a", "reasoning_content": "hm"}, Reply("a", reasoning="hm")),
        ({"content": "<think>hm</think>\n\na"}, Reply("a", reasoning="hm")),
        ({"content": "hm\n</think>\na"}, Reply("a", reasoning="hm")),
        ({"content": "<think>hm"}, Reply("", reasoning="hm")),
        ({"content": [{"type": "text", "text": "a"}, {"type": "thinking"}]}, Reply("a")),
        ({"content": None, "refusal": "No."}, Reply("No.", "blocked")),
        ({"content": "a\ud800"}, Reply("a?")),
    ],
)
def test_openai_messages_in_their_many_shapes(reply_to, message, reply):
    assert reply_to("openai", {"choices": [{"message": message}], "usage": None}) == reply


@pytest.mark.parametrize("text", ["x = '<think>'\n</think>\n", "# ends at </think>\n"])
def test_think_tags_inside_a_file_are_content(server, connect, text):
    reply = f'<file path="x.py">\n{text}</file>\n'
    server.answer = lambda *_: reply
    assert connect("openai").complete(PROMPT).text == reply


@pytest.mark.parametrize("choice", [{"finish_reason": "error"}, {"error": {"code": 502}}])
def test_openai_failing_in_mid_answer_is_not_a_reply(reply_to, choice):
    with pytest.raises(Transient):
        reply_to("openai", {"choices": [{"message": {"content": "half"}, **choice}]})


def test_openai_filtering_a_prompt_is_a_blocked_reply(server, connect):
    server.script(error("openai", 400, "Filtered.", code="content_filter"))
    assert connect("openai").complete(PROMPT).finish == "blocked"


def test_openai_catches_ollama_cutting_the_prompt(reply_to):
    body = {"choices": [{"message": {"content": "a"}}], "usage": {"prompt_tokens": 4096}}
    assert reply_to("openai", body).text == "a"
    with pytest.raises(PromptTooLarge, match="Use ollama:"):
        reply_to("openai", body | {"system_fingerprint": "fp_ollama"})


def test_openai_needs_no_key_for_a_local_server(server, connect, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    connect("openai").complete(PROMPT)
    assert server.calls[0].key == ""


def test_openai_keeps_and_masks_a_key_in_the_query(server, connect):
    server.script(error("openai", 500, "Failed: /v1/chat/completions?api-key=sesame"))
    with pytest.raises(Transient, match=r"api-key=\[redacted\]"):
        connect("openai", base_url=f"{server.url}/v1/?api-key=sesame").complete(PROMPT)


def test_openai_tells_a_server_without_a_model_list_from_a_wrong_path(server, connect):
    with pytest.raises(Misconfigured, match="/v1"):
        connect("openai", base_url=server.url).check()
    server.lookup_response = Raw(404)
    assert connect("openai").check() == ModelInfo()
    assert server.calls == []


def test_openai_refuses_a_setting_that_it_cannot_honour(connect):
    with pytest.raises(Misconfigured, match="thinking_budget"):
        connect("openai", thinking_budget=100)


@pytest.mark.parametrize("status", [400, 403, 405])
def test_openai_runs_where_the_model_list_is_refused(server, connect, status):
    server.lookup_response = error("openai", status, "Not here.")
    assert connect("openai", context_size=9).check() == ModelInfo(9)


@pytest.mark.parametrize("protocol", ["ollama", "openai"])
def test_ollamas_repeat_limit_is_an_unusable_reply(server, connect, protocol):
    server.script(error(protocol, 500, "prediction aborted, token repeat limit reached"))
    assert connect(protocol).complete(PROMPT) == Reply("")


@pytest.mark.parametrize(
    ("size", "tokens", "cut"),
    [
        (24000, 2050, True),
        (13000, 2050, True),
        (24000, 2502, True),
        (8200, 2050, False),
        (24000, 5500, False),
    ],
)
def test_openai_catches_ollama_cutting_to_half_its_context(server, connect, size, tokens, cut):
    body = {"choices": [{"message": {"content": "a"}}], "usage": {"prompt_tokens": tokens}}
    server.fault = lambda _: Raw(200, body | {"system_fingerprint": "fp_ollama"})
    with pytest.raises(PromptTooLarge) if cut else nullcontext():
        connect("openai").complete(Prompt("", "x" * size))
    with pytest.raises(Misconfigured, match="Use ollama:"):
        connect("openai").complete(Prompt("", "u", dialogue=("u",)))


@pytest.mark.parametrize("reason", ["CONTINUATION", None])
def test_gemini_is_not_let_continue_behind_our_back(server, reply_to, reason):
    half = {"content": {"parts": [{"text": "half"}]}, "continuationToken": "YQ=="}
    reply = reply_to("gemini", {"candidates": [half | {"finishReason": reason}]})
    assert (reply, len(server.calls)) == (Reply("half", "length"), 1)


@pytest.mark.parametrize("finish", ["stop", "length", "blocked"])
def test_the_responses_api_carries_the_prompt_and_the_reply(server, connect, finish):
    server.answer = lambda *_: Reply("a", finish, "hm", 11, 5)
    reply = connect("openai", api="responses", output_limit=9).complete(PROMPT)
    assert reply == Reply("a", finish, "hm", 11, 5, "v1")
    (call,) = server.calls
    assert (call.protocol, call.system, call.user, call.seed) == ("responses", "s", "u", None)
    assert (call.body["max_output_tokens"], call.body["store"]) == (9, False)


@pytest.mark.parametrize(
    "body", [{"status": "failed", "error": {"code": "server_error"}}, {"status": "queued"}]
)
def test_a_response_that_is_not_finished_is_no_reply(reply_to, body):
    with pytest.raises(Transient):
        reply_to("openai", body | {"output": []}, api="responses")


@pytest.mark.parametrize(
    ("suffix", "settings", "url"),
    [
        ("/", {}, "/openai/v1/chat/completions"),
        ("/openai/v1/", {"api": "responses"}, "/openai/v1/responses"),
        ("", {"api_version": "9"}, "/openai/deployments/test-model/chat/completions?api-version=9"),
        (
            "/openai/responses?api-version=9",
            {"api": "responses"},
            "/openai/responses?api-version=9",
        ),
    ],
)
def test_azure_takes_each_form_of_its_endpoint(server, connect, suffix, settings, url):
    provider = connect("azure", base_url=server.url + suffix, **settings)
    assert (provider.check(), provider.complete(PROMPT).text) == (ModelInfo(), "ok")
    assert [(call.url, call.key) for call in server.calls] == [(url, KEY)]


def test_anthropic_gets_a_temperature_only_where_one_is_set(server, connect):
    connect("anthropic", thinking_budget=2000).complete(PROMPT)
    connect("anthropic", temperature=0.3, output_limit=64000).complete(PROMPT)
    first, second = (call.body for call in server.calls)
    assert "temperature" not in first and first["thinking"]["budget_tokens"] == 2000
    assert (second["temperature"], second["max_tokens"]) == (0.3, 64000)
    assert server.settings("anthropic").temperature is None


def test_anthropic_counts_cached_tokens_as_input(reply_to):
    usage = {"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300}
    body = {"content": [], "stop_reason": "refusal", "usage": usage}
    assert reply_to("anthropic", body) == Reply("", "blocked", input_tokens=321)


def test_anthropic_out_of_credit_is_no_bad_setting(server, connect):
    server.script(error("anthropic", 400, "Your credit balance is too low to access the API."))
    with pytest.raises(QuotaExhausted):
        connect("anthropic").complete(PROMPT)


def test_anthropic_is_checked_as_far_as_the_server_allows(server, connect):
    with pytest.raises(Misconfigured, match="output_limit: 64000"):
        connect("anthropic", output_limit=70000).check()
    server.lookup_response = Raw(404, "no such page")
    assert connect("anthropic").check() == ModelInfo()
