"""What of a command agent's workspace becomes its patch."""

import pytest

from contract_scoring.target import ScoringError
from harness.matrix.agent_files import require_storable, select_work
from harness.matrix.agent_secrets import blank_keys, redact_log

GIVEN = {"app/main.py": b"", "build/steps.py": b""}
KEY = "sk-Zq81xKd02mVb77TnRe"


def many(folder, size=10):
    return {f"{folder}/{number}.py": size for number in range(2500)}


def selected(left, given=GIVEN):
    return select_work(given, dict.fromkeys(given, 10) | left)


def test_the_size_of_the_repository_counts_towards_no_limit():
    given = dict.fromkeys(many("src"), bytes(20_000))
    assert len(selected(many("src", 20_001) | {"new.py": 1}, given).paths) == 2501


@pytest.mark.parametrize(
    ("left", "noted"),
    [
        (many("any-name/lib") | {"any-name/pyvenv.cfg": 1}, False),
        (many("lib/python3.11/site-packages"), False),
        (many("app/dist"), True),
        ({"server": 40 << 20}, True),
    ],
)
def test_what_tools_made_is_left_out_and_the_work_is_kept(left, noted):
    work = selected(left | {"build/new.py": 1})
    assert (work.paths, bool(work.note)) == ([*GIVEN, "build/new.py"], noted)


def test_new_source_may_have_the_name_of_a_build_folder():
    assert "app/dist/zones.py" in selected({"app/dist/zones.py": 1}).paths


def test_work_that_cannot_be_kept_whole_is_unscored():
    with pytest.raises(ScoringError, match="added over 2000 files"):
        selected(many("data"))
    with pytest.raises(ScoringError, match=r"edited seed\.json"):
        require_storable({"seed.json": bytes(1_000_001)})


@pytest.mark.parametrize(
    "granted",
    [
        {"OLLAMA_HOST": "127.0.0.1"},
        {"BASE_URL": "http://127.0.0.1:11434/v1"},
        {"MODEL": "qwen2.5-coder:7b"},
        {"MODE": "development"},
        {"DB_PASSWORD": "password"},
        {"API_KEY": "the-services-own-token"},
    ],
)
def test_code_that_holds_an_ordinary_value_stays_as_written(granted):
    changes = {"app/main.py": repr(granted).encode(), "gone.py": None}
    assert blank_keys(changes, granted, [b"TOKEN = 'the-services-own-token'"]) == changes


@pytest.mark.parametrize(
    "granted",
    [{"API_KEY": KEY}, {"ANY": KEY}, {"URL": f"https://me:{KEY}@example.com/v1"}],
)
def test_a_key_is_kept_out_of_files_names_and_the_log(granted):
    blanked = blank_keys({f"{KEY}.py": f"key = '{KEY}'".encode()}, granted, [])
    assert blanked == {"aa-Aa11aAa11aAa11AaAa.py": b"key = 'aa-Aa11aAa11aAa11AaAa'"}
    assert redact_log(f"using {KEY}", granted) == "using [redacted]"
