"""What holds for every provider, each through its real client."""

import gzip
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from providers import connection
from providers.faults import (
    Misconfigured,
    PromptTooLarge,
    ProviderFault,
    QuotaExhausted,
    RateLimited,
    Transient,
)
from providers.protocol import ModelSettings, Prompt, Reply
from providers.registry import load_provider
from tests import model_server
from tests.model_faults import Raw, error
from tests.model_server import KEY, MODEL

PROMPT = Prompt("be brief", "héllo", seed=7)
FAULTS = {
    "minute": RateLimited,
    "bare-429": RateLimited,
    "daily": QuotaExhausted,
    "billing": QuotaExhausted,
    "zero": Misconfigured,
    "echo-key": Misconfigured,
    "too-large": PromptTooLarge,
    **dict.fromkeys(["500", "503", "error-in-200", "html", "reset", "cut"], Transient),
    "echo-key-500": Transient,
}


def fault_of(call, *arguments):
    with pytest.raises(ProviderFault) as caught:
        call(*arguments)
    return caught.value


def everything_in(fault):
    assert (fault.__cause__, fault.__context__) == (None, None)
    return "".join(traceback.format_exception(fault)) + repr(fault) + repr(vars(fault))


def test_a_call_set_up_by_the_environment_carries_the_prompt_and_the_reply(server, protocol):
    server.answer = lambda *_: Reply("wörld", "length", "hm", 11, 5)
    reply = load_provider(ModelSettings(model=f"{protocol}:{MODEL}")).complete(PROMPT)
    assert reply == Reply("wörld", "length", "hm", 11, 5, "v1")
    (call,) = server.calls
    assert (call.system, call.user, call.key) == ("be brief", "héllo", KEY)
    assert call.seed == (None if protocol == "anthropic" else 7)


def test_check_generates_nothing_and_reports_the_context(server, connect, protocol):
    server.context_size = 9000
    info = connect(protocol).check()
    assert (info.context_size, info.model_version) == (9000, None if protocol == "openai" else "v1")
    assert connect(protocol, context_size=4000).check().context_size == 4000
    assert connect(protocol, context_size=99000).check().context_size == 9000
    assert server.calls == []


def test_check_finds_an_unknown_model_a_bad_key_and_a_wrong_server(server, connect, protocol):
    unknown = fault_of(connect(protocol, "test-modle").check)
    assert type(unknown) is Misconfigured and "test-modle" in str(unknown)
    provider = connect(protocol)
    server.lookup_response = error(protocol, 401, f"Bad key {KEY}")
    refused = fault_of(provider.check)
    assert type(refused) is Misconfigured and "_API_KEY" in str(refused)
    assert KEY not in everything_in(refused)
    for body in ("<html>", {}):
        server.lookup_response = Raw(200, body)
        assert type(fault_of(provider.check)) is Misconfigured


def test_an_absent_server_is_bad_set_up_before_a_run_and_transient_in_one(connect, protocol):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        provider = connect(protocol, base_url=f"http://me:hunter2@{address}")
        before, during = fault_of(provider.check), fault_of(provider.complete, PROMPT)
    assert (type(before), type(during)) == (Misconfigured, Transient)
    assert address in str(before) and "hunter2" not in str(before)


def test_each_fault_is_typed_not_retried_and_free_of_the_key(server, connect, protocol):
    provider = connect(protocol)
    server.script(*FAULTS)
    faults = {name: fault_of(provider.complete, PROMPT) for name in FAULTS}
    assert {name: type(fault) for name, fault in faults.items()} == FAULTS
    assert len(server.calls) == len(FAULTS)
    assert not any(KEY in everything_in(fault) for fault in faults.values())
    assert "[redacted]" in str(faults["echo-key"])
    assert (faults["minute"].retry_after, faults["bare-429"].retry_after) == (0.05, None)
    assert faults["daily"].resume_at.tzinfo and faults["billing"].resume_at is None
    assert provider.complete(PROMPT).text == "ok"


@pytest.mark.parametrize("body", ["", "null", "{}", "[]", '{"choices": [], "message": 3}'])
def test_a_200_that_is_no_answer_never_becomes_a_reply(server, connect, protocol, body):
    server.script(Raw(200, body))
    assert type(fault_of(connect(protocol).complete, PROMPT)) is Transient


def test_an_empty_answer_is_a_reply(server, connect, protocol):
    server.answer = lambda *_: ""
    assert connect(protocol).complete(PROMPT).text == ""


@pytest.mark.timeout(60)
@pytest.mark.parametrize("how", ["hang", "drip", "drip-headers"])
def test_the_timeout_bounds_the_whole_call(server, connect, protocol, how):
    server.script(how)
    fault = fault_of(connect(protocol, timeout=0.3).complete, PROMPT)
    assert type(fault) is Transient and "0.3 s" in str(fault)


def test_an_oversized_response_is_dropped(server, connect, protocol, monkeypatch):
    monkeypatch.setattr(connection, "MAX_RESPONSE_BYTES", 5000)
    server.answer = lambda *_: "x" * 6000
    assert "ran past" in str(fault_of(connect(protocol).complete, PROMPT))


def test_the_cap_holds_for_a_compressed_response(server, connect, protocol, monkeypatch):
    send = model_server._Handler._send

    def compressed(handler, raw):
        send(handler, Raw(raw.status, gzip.compress(raw.content), {"Content-Encoding": "gzip"}))

    monkeypatch.setattr(model_server._Handler, "_send", compressed)
    monkeypatch.setattr(connection, "MAX_RESPONSE_BYTES", 5000)
    assert connect(protocol).complete(PROMPT).text == "ok"
    server.answer = lambda *_: "x" * 6000
    assert "ran past" in str(fault_of(connect(protocol).complete, PROMPT))


def test_a_key_that_the_service_itself_holds_comes_back_unmasked(server, connect, protocol):
    server.answer = lambda *_: f'TOKEN = "{KEY}"'
    assert KEY in connect(protocol).complete(Prompt("", f'TOKEN = "{KEY}"')).text
    assert KEY not in connect(protocol).complete(PROMPT).text


def test_a_redirect_is_not_followed(server, connect, protocol):
    server.script(Raw(307, "", {"Location": f"{server.url}/elsewhere"}))
    assert type(fault_of(connect(protocol).complete, PROMPT)) is Misconfigured
    assert "/elsewhere" not in server.lookups


def test_threads_get_their_own_replies(server, connect, protocol):
    server.answer, server.delay = lambda system, user, seed, model: user, 0.02
    provider = connect(protocol)
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(provider.complete, (Prompt("", str(seed)) for seed in range(16)))
    assert [reply.text for reply in replies] == [str(seed) for seed in range(16)]


def test_a_key_echoed_in_a_reply_is_masked(server, connect, protocol):
    server.answer, server.version = lambda *_: Reply(f"a{KEY}b", reasoning=KEY), KEY
    provider = connect(protocol)
    assert provider.complete(PROMPT).text == "a[redacted]b"
    assert KEY not in repr(provider.complete(PROMPT)) + repr(provider.check())


def test_no_part_of_a_key_survives_a_shortened_message(server, connect, protocol):
    server.script(error(protocol, 500, KEY * 200))
    message = str(fault_of(connect(protocol).complete, PROMPT))
    assert len(message) < 1000 and KEY[-6:] not in message


def test_a_login_in_the_base_url_is_sent_and_masked(server, connect, protocol):
    url = server.settings(protocol).base_url.replace("//", "//me:p%40ssword9@")
    server.fault = lambda call: error(protocol, 500, f"p@ssword9 p%40ssword9 {call.key}")
    message = str(fault_of(connect(protocol, base_url=url).complete, PROMPT))
    assert "ssword" not in message and server.calls[0].key.split()[-1] not in message


def test_a_stand_in_key_does_not_corrupt_code(server, connect, protocol, monkeypatch):
    monkeypatch.setenv("MY_KEY", " test\n")
    server.answer = lambda *_: "import pytest  # test"
    assert connect(protocol, api_key_env="MY_KEY").complete(PROMPT).text == "import pytest  # test"
    assert server.calls[0].key == "test"


def test_bad_keys_and_addresses_are_refused_unquoted(connect, protocol, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sesame\nsesame")
    urls = ["ftp://me:sesame@127.0.0.1", "http://[sesame", "http://127.0.0.1:sesame", "http://"]
    wrong = [{"api_key_env": "MY_KEY"}, {"api_key_env": "sesame"}]
    for settings in wrong + [{"base_url": url} for url in urls]:
        with pytest.raises(Misconfigured) as caught:
            connect(protocol, **settings)
        assert "sesame" not in str(caught.value)
