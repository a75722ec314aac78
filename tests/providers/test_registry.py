import re
import subprocess
import sys
from pathlib import Path

import pytest

from providers.faults import Misconfigured
from providers.protocol import ModelSettings, Prompt
from providers.registry import load_provider
from providers.tokens import estimate_tokens

DOC = Path(__file__).parents[2] / "docs" / "providers.md"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay a distribution out as an installer would, with one provider called `echo`."""

    def lay_out(module, source):
        info = tmp_path / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[driftbench.providers]\necho = {module}:Echo\n")
        (tmp_path / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    yield lay_out
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


def test_the_documented_plugin_loads_from_another_package(install):
    (source,) = re.findall(r"```python\n(.*?)```", DOC.read_text(), re.DOTALL)
    install("echo_plugin", source)
    provider = load_provider(ModelSettings(model="echo:big:7b"))
    assert provider.check().model_version == "big:7b"
    assert provider.complete(Prompt("s", "hello")).text == "hello"


@pytest.mark.parametrize(
    ("source", "said"),
    [("import absent_library", "absent_library"), ("Echo = str", r"no check\(\)")],
)
def test_a_broken_plugin_is_named(install, source, said):
    install("echo_plugin", source)
    with pytest.raises(Misconfigured, match=f"echo_plugin:Echo.*{said}"):
        load_provider(ModelSettings(model="echo:x"))


def test_two_plugins_of_one_name_are_refused(install):
    install("echo_one", "")
    install("echo_two", "")
    with pytest.raises(Misconfigured, match="echo_one:Echo, echo_two:Echo"):
        load_provider(ModelSettings(model="echo:x"))


def test_an_unknown_provider_suggests_the_nearest():
    with pytest.raises(Misconfigured, match='did you mean "ollama"'):
        load_provider(ModelSettings(model="olama:x"))


def test_no_client_library_is_imported_until_its_provider_is_named():
    script = "import sys, providers.registry, scaffold.loop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"httpx", "ollama", "google.genai"} & set(loaded)


def test_the_token_estimate_counts_bytes():
    assert estimate_tokens("") == 0
    assert estimate_tokens("語" * 100) > estimate_tokens("a" * 100) > 25
