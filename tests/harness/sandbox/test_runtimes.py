import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from harness.errors import InputError
from harness.sandbox.archive import pack
from harness.sandbox.output import Capture, readable
from harness.sandbox.recipes import environment_recipe, sidecar_recipe
from harness.sandbox.runtimes import load_runtime, read_folder, replaces_a_pin, runtime_names
from tests.harness.sandbox.samples import PYTHON


@pytest.mark.parametrize(
    ("runtime", "path", "collected", "protected"),
    [
        ("python", "tests/test_a.py", True, True),
        ("python", "tests/deep/er/test_a.py", True, True),
        ("python", "tests/data.json", False, True),
        ("python", "Tests/test_a.py", False, True),
        ("python", "conftest.py", False, True),
        ("python", "app/deep/Conftest.py", False, True),
        ("python", "pytest.ini", False, True),
        ("python", "pyproject.toml", False, True),
        ("python", "sitecustomize.py", False, True),
        ("python", "pytest/__main__.py", False, True),
        ("python", "skip-1.dist-info/entry_points.txt", False, True),
        ("python", "app/main.py", False, False),
        ("python", "app/contests/test_score.py", False, False),
        ("python", "app/not_conftest.py", False, False),
        ("node", "test/a.test.js", True, True),
        ("node", "test/support.js", False, True),
        ("node", "src/node_modules/express/index.js", False, True),
        ("node", "package.json", False, True),
        ("node", "src/latest/app.js", False, False),
        ("go", "main_test.go", True, True),
        ("go", "internal/api/api_test.go", True, True),
        ("go", "go.mod", False, True),
        ("go", "internal/go.mod", False, True),
        ("go", "go.work", False, True),
        ("go", "internal/latest.go", False, False),
        ("java", "src/test/java/shop/OrderTest.java", True, True),
        ("java", "src/test/java/shop/Client.java", False, True),
        ("java", "src/main/resources/shop/Client.class", False, True),
        ("java", "src/main/java/shop/LabTest.java", False, False),
        ("ruby", "test/orders_test.rb", True, True),
        ("ruby", "test/test_helper.rb", False, True),
        ("ruby", "config.ru", False, False),
    ],
)
def test_paths_are_collected_and_protected(runtime, path, collected, protected):
    loaded = load_runtime(runtime)
    assert (loaded.is_test_file(path), loaded.is_protected(path)) == (collected, protected)


def test_an_unknown_runtime_lists_the_known_ones():
    with pytest.raises(InputError, match=", ".join(runtime_names())):
        load_runtime("../python")


def test_the_prompt_states_the_pinned_versions():
    runtime = load_runtime("python")
    pins = (runtime.folder / "requirements.txt").read_text()
    stated = re.findall(r"(\w+) (\d+\.\d+)", runtime.description.lower())
    assert len(stated) > 1
    assert [name for name, version in stated if f"{name}=={version}." not in pins] == ["python"]


def test_a_replaced_pin_is_told_from_an_added_package():
    assert not replaces_a_pin(replace(PYTHON, install=("six", "flask-cors")))
    assert replaces_a_pin(replace(PYTHON, install=("six", "Pydantic<2")))


def test_java_shares_its_first_layer_with_the_sidecar():
    def first_command(recipe):
        return re.search(rb"^RUN (.*\\\n)*.*", recipe.files["Dockerfile"], re.MULTILINE)[0]

    java = environment_recipe(replace(PYTHON, runtime="java"))
    assert first_command(java) == first_command(sidecar_recipe())


def test_line_endings_and_litter_do_not_change_an_images_inputs(tmp_path):
    (tmp_path / "Dockerfile").write_bytes(b"FROM a\r\nRUN b\r\n")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "Dockerfile~").write_bytes(b"old")
    (tmp_path / "__pycache__").mkdir()
    assert read_folder(tmp_path) == {"Dockerfile": b"FROM a\nRUN b\n"}


def test_a_tag_changes_with_what_is_built_and_with_nothing_else(monkeypatch):
    def tag(**changes):
        return environment_recipe(replace(PYTHON, **changes)).tag

    assert tag(start="other", env=(("A", "b"),)) == tag()
    tags = [tag(), tag(install=("a",)), tag(install=("b",)), tag(dockerfile="RUN true")]
    monkeypatch.setenv("DRIFTBENCH_BASE_IMAGE", "another:base")
    assert len({*tags, tag(), tag(install=("a",))}) == 6


@pytest.mark.parametrize("path", ["/etc/x", "../x", "a/../../x"])
def test_a_path_outside_the_workspace_is_refused(path):
    with pytest.raises(InputError, match="outside the workspace"):
        pack({path: b""})


@given(st.lists(st.binary(max_size=30)), st.integers(1, 40))
def test_cut_output_keeps_its_head_and_tail(pieces, half):
    capture, whole = Capture(2 * half), b"".join(pieces)
    for piece in pieces:
        capture.add(piece)
    cut = whole[:half] + b"\n[... output cut ...]\n" + whole[-half:]
    assert bytes(capture) == (whole if len(whole) <= 2 * half else cut)


def test_output_loses_what_varies_between_runs():
    output = (
        b"\x1b[31m<A at 0x7f3a5c2b1d90>\x1b[0m http://127.0.0.1:41873/a \xff\n"
        b"(/workspace/src/a.js:3) (/var/tmp/driftbench-step-k3_x/workspace/src/a.js:3)"
    )
    assert readable(output) == (
        "<A at 0x...> http://127.0.0.1:PORT/a \ufffd\n(src/a.js:3) (src/a.js:3)"
    )
