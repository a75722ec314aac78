import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.config import Config, load_config
from harness.errors import InputError
from harness.settings_file import parse_settings


def parse(text):
    return parse_settings(text if isinstance(text, bytes) else text.encode(), "m.yaml", Config)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seeds: 1\nmodles: [a:b]", 'm.yaml:2: unknown key "modles"; did you mean "models"?'),
        ("models:\n- a:b\n- model: a:c\n  temprature: 1", ':4: unknown key "temprature"; did you'),
        ("models:\n- model: a:c\n  prices: {inptu: 1, output: 1}", 'did you mean "input"?'),
        ("models: [gpt]", ':1: models.model: "gpt" is not PROVIDER:NAME'),
        ("\nseeds: many", "m.yaml:2: seeds: should be a valid integer"),
        ("seeds: 0", 'should be greater than 0, not "0"'),
        ("conditions: [hiden]", 'no condition "hiden"; did you mean "hidden"?'),
        ("seeds: 1\nseeds: 2", 'm.yaml:2: "seeds" is given twice'),
        ("tasks: *", "m.yaml:1: is not valid YAML"),
        ("- a\n- b", "should hold `key: value` lines"),
        ("out: &a [*a]", "circular alias"),
        ("format: 2", "should be '1'"),
        (b"seeds: 1\nout: caf\xe9", "m.yaml:2: is not UTF-8"),
    ],
)
def test_a_mistake_names_its_line_and_remedy(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(encoding):
    text = "models:\r\n- model: a:b\r\n  label: no\r\nout: résultats\r\n"
    config = parse(text.encode(encoding))
    assert (config.models[0].title, config.out) == ("no", Path("résultats"))


@given(st.text(alphabet="seds: modl-[]{}&*<,?!1\n\t\"'", max_size=40))
def test_any_text_gives_a_config_or_an_input_error(text):
    with suppress(InputError):
        assert parse(text).seeds > 0


def test_a_model_named_on_the_command_line_keeps_its_settings():
    config = parse(
        "models:\n- {model: a:b, label: cold, temperature: 0}\n- {model: c:d, timeout: 5}"
    )
    chosen = config.choose_models(["cold", "c:d", "e:f"], [])
    assert [(m.title, m.temperature, m.timeout) for m in chosen] == [
        ("cold", 0, 600),
        ("c:d", 0.7, 5),
        ("e:f", 0.7, 600),
    ]


def test_two_models_cannot_share_a_name():
    with pytest.raises(InputError, match="give each a `label`"):
        parse("models: [a:b, {model: a:b, temperature: 0}]").choose_models(None, [])


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "m.yaml").write_text("out: here\ntask_dir: mine")
    config = load_config(tmp_path / "m.yaml")
    assert (config.out, config.task_dir) == (tmp_path / "here", tmp_path / "mine")
