"""Logins, headers, lock-outs, additions and coverage, against a service on this machine."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx
import pytest

from benchmarks.planted import Restartable
from contract_scoring.contract import parse_contract
from contract_scoring.login import LoggedIn
from contract_scoring.probing.guesses import guesses
from contract_scoring.probing.plan import prepare
from contract_scoring.probing.resources import Resources
from contract_scoring.scoring import record_reference, score
from driftbench.checking import wording
from driftbench.checking.junit import as_junit
from driftbench.checking.live import check_url
from driftbench.checking.markdown import as_markdown
from driftbench.checking.rendering import as_json, as_text
from driftbench.checking.sarif import as_sarif
from harness.check.settings import Flags, UrlSettings
from harness.errors import InputError
from harness.settings_file import parse_settings
from tests.cli import driftbench
from tests.harness.check.accounts_service import make_app, make_basic_app
from tests.harness.check.conftest import found

LOGIN = """\
login:
  request: POST /sessions
  body: {name: ana, password: secret}
  roles: {member: {body: {name: ben, password: other}}}
"""
ALLOW = Flags(allow_additions=True)
CASES = Path(__file__).parents[4] / "shared/data/check-cases"


def contract_with(paths):
    document = {"openapi": "3.1.0", "info": {"title": "a", "version": "1"}, "paths": paths}
    return parse_contract({"a.json": json.dumps(document).encode()}, "a.json")


@pytest.fixture
def check(server, tmp_path):
    def run(*faults, config=LOGIN, **options):
        server.app = make_app(faults)
        (tmp_path / "driftbench.yaml").write_text(config)
        spec = f"{server.url}/openapi.json"
        return check_url(server.url, spec, config=tmp_path / "driftbench.yaml", **options)

    return run


@pytest.fixture
def since_baseline(check, tmp_path):
    def run(*faults, before=(), **options):
        check(*before, save_baseline=tmp_path / "baseline.json")
        return check(*faults, baseline=tmp_path / "baseline.json", **options)

    return run


@pytest.mark.parametrize("faults", [(), ("short tokens",), ("short tokens", "403")])
def test_a_token_is_renewed_when_it_expires_or_is_revoked(check, faults):
    result = check(*faults)
    assert result.reach == (6, 6) and not result.score.lockouts


def test_a_role_that_the_base_refused_must_still_be_refused(since_baseline):
    assert found(since_baseline("open to all")) == {("D5", "GET /users")}


def test_a_login_command_is_run_beside_its_settings(check, server, tmp_path):
    (tmp_path / "login.py").write_text(
        f"import httpx\nbody = dict(name='ana', password='secret')\n"
        f"print(httpx.post('{server.url}/sessions', json=body).json()['data']['accessToken'])"
    )
    result = check(config=f"login: {{command: {sys.executable} login.py}}")
    assert "DELETE /trash" in result.score.coverage.operations


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        (LOGIN.replace("secret", "wrong"), "the login got 401"),
        (LOGIN.replace("other", "wrong"), "the login of member got 401"),
        (LOGIN + "  token: $.none\n", "gave no token"),
        ("login: {command: echo no such user >&2; exit 3}", "status 3\nno such user"),
    ],
)
def test_a_failed_login_is_unscored_and_says_why(check, config, reason):
    result = check(config=config).score
    assert result.contract == "unscored" and reason in result.reason


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_a_curl_line_logs_in_and_sends_the_headers(since_baseline, server):
    flags = Flags(headers={"Tenant": "north"})
    result = since_baseline("renamed", "tenant", flags=flags)
    script = next(one.curl for one in result.score.findings if one.operation == "GET /me")
    assert b'{"title":"x"}' in subprocess.check_output(script, shell=True)


def test_a_lock_out_is_named_and_never_passes(since_baseline):
    result = since_baseline("visit disables").score
    assert result.contract == "unscored"
    assert "after POST /visits" in result.reason and "--exclude 'POST /visits'" in result.reason


def test_a_changed_password_is_changed_back(server):
    server.app = make_basic_app()
    result = check_url(server.url, f"{server.url}/openapi.json", auth={"HTTPBasic": "ana:secret"})
    assert "changed back" in result.score.lockouts["PUT /me"]
    assert httpx.get(f"{server.url}/me", auth=("ana", "secret")).json() == "secret"


def test_the_account_of_a_caller_is_not_chosen_for_a_change():
    users = [{"id": 1, "email": "ana@example.com"}, {"id": 2, "email": "cy@example.com"}]
    known = Resources({"/users": users}, callers=frozenset(["ana@example.com"]))
    assert (known.ids("/users", "id"), known.ids("/users", "id", to_change=True)) == ([1, 2], [2])
    enveloped = Resources({"/users": [{"count": 1}, users[0]]}, callers=known.callers)
    assert enveloped.ids("/users", "user_id", to_change=True) == []


def test_a_value_that_only_a_description_offers_is_tried():
    kind = {"type": "string", "description": "One of 'file' and 'folder'."}
    content = {"application/json": {"schema": {"required": ["kind"], "properties": {"kind": kind}}}}
    post = {"requestBody": {"content": content}, "responses": {"201": {"description": "."}}}
    contract = contract_with({"/things": {"post": post}})
    calls = guesses(contract, contract.operations["POST /things"], {}, Resources())
    assert {"kind": "folder"} in [call.at(("body",)) for call in calls]


def test_no_baseline_is_saved_after_a_lock_out(check, tmp_path):
    result = check("closing", save_baseline=tmp_path / "baseline.json")
    assert "POST /closure" in result.score.reason and not (tmp_path / "baseline.json").exists()


def test_an_excluded_operation_is_never_called(check, server):
    result = check("closing", flags=Flags(exclude=["post /clos*"]))
    assert server.app.state.calls == []
    assert result.score.unchecked == {"POST /closure": "it is excluded"}
    with pytest.raises(InputError, match='did you mean "POST /closure"'):
        check("closing", flags=Flags(exclude=["POST /closures"]))


def test_what_a_baseline_left_out_stays_out(check, tmp_path):
    check(save_baseline=tmp_path / "b.json", flags=Flags(exclude=["GET /me"]))
    result = check(baseline=tmp_path / "b.json").score
    assert (result.contract, list(result.unchecked)) == ("pass", ["GET /me"])


def test_what_the_baseline_reached_can_be_excluded_later(since_baseline):
    result = since_baseline(flags=Flags(exclude=["DELETE /trash"]))
    assert (result.score.contract, result.reach) == ("pass", (5, 6))


@pytest.mark.parametrize(
    ("after", "verdict"), [((), "pass"), (("renamed",), "fail"), (("visit disables",), "unscored")]
)
def test_a_service_that_we_started_is_restarted_after_a_lock_out(server, after, verdict):
    text = json.dumps(make_app(["closing"]).openapi()).encode()
    contract = parse_contract({"a.json": text}, "a.json")
    settings = parse_settings(LOGIN.encode(), "a.yaml", UrlSettings)
    access = settings.access([contract], "a.yaml")
    options = settings.options([contract], access)
    plan = prepare(contract, contract, (), access.credentials, options=options)
    old, new = (
        LoggedIn(
            Restartable(server, partial(make_app, ["closing", *one]), None), access.logins, None
        )
        for one in ((), after)
    )
    result = score(plan, new, record_reference(plan, old))
    assert result.contract == verdict and "restarted" in result.lockouts["POST /closure"]
    assert "DELETE /trash" in result.coverage.operations


def test_a_late_answer_is_tried_again(since_baseline):
    assert since_baseline("late", seconds=1).score.contract == "pass"


@pytest.mark.parametrize("addition", ["colour", "stats", "sorting"])
def test_a_documented_addition_passes_under_the_policy(since_baseline, addition):
    result = since_baseline(addition, flags=ALLOW)
    assert (result.score.contract, result.score.unchecked) == ("pass", {})
    assert {change.effect for change in result.score.edit.changes} == {"additive"}


def test_without_the_policy_a_new_field_fails_and_can_be_accepted(since_baseline):
    result = since_baseline("colour")
    assert {kind for kind, _ in found(result)} == {"D2", "D6"}
    accept = wording.acceptance(result).replace("reason:", "reason: Agreed.")
    assert since_baseline("colour", config=LOGIN + accept).score.contract == "pass"


@pytest.mark.parametrize(
    ("faults", "expected"),
    [
        (("stats", "stats fail"), ("D1", "GET /stats")),
        (("stats", "stats refuse"), ("D1", "GET /stats")),
        (("sorting", "sorting fails"), ("D1", "GET /users")),
        (("renamed", "colour"), ("D2", "GET /me")),
    ],
)
def test_the_policy_excuses_no_fault(since_baseline, faults, expected):
    result = since_baseline(*faults, flags=ALLOW)
    assert result.score.contract == "fail" and expected in found(result)


def test_the_policy_excuses_no_field_that_is_not_documented(check, server, tmp_path):
    check(save_baseline=tmp_path / "baseline.json")
    (tmp_path / "api.json").write_text(json.dumps(make_app(["stats"]).openapi()))
    server.app = make_app(["stats", "colour"])
    files = {"baseline": tmp_path / "baseline.json", "config": tmp_path / "driftbench.yaml"}
    result = check_url(server.url, tmp_path / "api.json", flags=ALLOW, **files)
    assert ("D2", "GET /me") in found(result)


def test_one_cause_is_shown_once_and_the_json_has_each_operation(check):
    result = check()
    refusals = [f for f in json.loads(as_json(result))["findings"] if f["class"] == "D5"]
    assert len(refusals) == 5
    for text in (as_text(result), as_markdown(result)):
        assert text.count("which is not documented") == 1 and "also GET /users" in text


def test_a_thin_pass_says_so_first_in_every_format(since_baseline):
    result = since_baseline(flags=Flags(exclude=["GET *", "DELETE *"]))
    caution = "Only 2 of 6 operations were reached"
    for text in (as_text(result), as_markdown(result), as_json(result)):
        assert caution in text[:70]
    assert caution in as_junit(result).split("<testcase")[1]
    assert caution in json.loads(as_sarif(result))["runs"][0]["results"][0]["message"]["text"]


@pytest.mark.parametrize(("share", "verdict"), [(0.5, "pass"), (0.51, "unscored")])
def test_too_little_coverage_is_unscored(since_baseline, share, verdict):
    flags = Flags(exclude=["DELETE *", "POST /visits"], min_coverage=share)
    assert since_baseline(flags=flags).score.contract == verdict


def test_a_contract_is_fetched_only_from_the_service(server):
    with pytest.raises(InputError, match="is not on"):
        check_url(server.url, server.url.replace("http:", "https:") + "/openapi.json")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("login: {request: /sessions}", r"yaml:1: .*a method and a whole path"),
        ("login: {body: {a: 1}}", "either `request` or `command`"),
        ("login: {command: a, form: {a: b}}", "no `form`"),
        (LOGIN + "  token: '$['", "JSON path"),
        (LOGIN + "  tokn: a", 'did you mean "token"'),
        ("headers: {Authorization: 'Bearer {token}'}", "add `login`"),
        ("headers: {'A B': c}", "letters, digits and dashes"),
        ("min_coverage: 80", "min_coverage"),
    ],
)
def test_a_mistake_in_the_way_in_is_named(check, config, message):
    with pytest.raises(InputError, match=message):
        check(config=config)


@contextmanager
def case(name, *arguments):
    if not CASES.exists():
        pytest.skip("the outside check cases are not beside this checkout")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-B", "server.py", str(port), *arguments]
    with subprocess.Popen(command, cwd=CASES / name, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield partial(driftbench, "check", f"--url=http://127.0.0.1:{port}", cwd=CASES / name)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("name", "spec", "flags", "code", "said"),
    [
        ("locks-itself-out", "openapi.yaml", ["--auth=basic=root:pw"], 1, "D2  DELETE /trash"),
        ("email-field-without-format", "openapi.yaml", [], 1, "D2"),
        ("documented-new-field-fails", "changed.yaml", ["--allow-additions"], 0, "additive"),
        ("new-operation-never-probed", "changed.yaml", ["--allow-additions"], 1, "D1  GET /stats"),
    ],
)
def test_an_outside_case_with_a_baseline(tmp_path, name, spec, flags, code, said):
    with case(name) as run:
        run("--spec=openapi.yaml", f"--save-baseline={tmp_path}/b.json", *flags)
    with case(name, "changed") as run:
        done = run(f"--spec={spec}", f"--baseline={tmp_path}/b.json", *flags, expect=code)
    assert said in done.stdout


@pytest.mark.parametrize(
    ("name", "flags", "code", "said"),
    [
        ("anyof-null-never-sent", [], 1, "D1"),
        ("curl-picks-nested-id", [], 1, "jq -r .id"),
        ("no-way-to-send-a-header", [], 3, "no operation could be reached"),
        ("no-way-to-send-a-header", ["--header", "Authorization: token abc"], 1, "1 of 2"),
        ("one-cause-many-findings", ["--auth=token=abc"], 1, "(1 finding)"),
        ("swagger-2-refused", [], 1, "D2"),
    ],
)
def test_an_outside_case(name, flags, code, said):
    with case(name) as run:
        assert said in run("--spec=openapi.yaml", *flags, expect=code).stdout


def test_paths_that_differ_only_in_a_parameter_are_told_apart_by_its_type():
    def read(name, kind):
        parameter = {"name": name, "in": "path", "required": True, "schema": {"type": kind}}
        return {"get": {"parameters": [parameter], "responses": {"200": {"description": "."}}}}

    paths = {"/users/{name}": read("name", "string"), "/users/{id}": read("id", "integer")}
    contract = contract_with(paths)
    assert contract.match("GET", "/users/7")[1] == {"id": "7"}
    assert contract.match("GET", "/users/ana")[1] == {"name": "ana"}
