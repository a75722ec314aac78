import pytest

from scaffold.reply import parse_reply
from tests.scaffold.sample import FILES, HEAD, MAIN, ROUTES, block

LAST = MAIN.index('@app.get("/r7")')
BODY = "    value = load(3)\n    return value + 3\n"
MARKERS = [
    "# ... rest of the file unchanged ...",
    "# Rest of the code remains the same",
    "// ... existing code ...",
    "/* remaining routes unchanged */",
    "<!-- other content omitted -->",
    "# (other routes as before)",
    "# existing routes",
    "# keep the existing code here",
    "# No changes below this line",
    "# ...",
    "# …",
    "...",
    "... other routes ...",
    "[rest of the file unchanged]",
    "pass  # same as before",
]


def parse(content, path="app/main.py", files=FILES, more=""):
    return parse_reply(block(path, content) + more, files)


@pytest.mark.parametrize("marker", MARKERS)
def test_a_placeholder_for_even_one_function_is_refused(marker):
    parsed = parse(f"{MAIN[:LAST]}{marker}\n")
    assert parsed.changes == {}
    assert marker in parsed.problems[0].message


@pytest.mark.parametrize("stub", ["    ...\n", "    # unchanged\n    pass\n"])
def test_a_stubbed_body_is_refused(stub):
    assert parse(MAIN.replace(BODY, stub)).changes == {}


@pytest.mark.parametrize("marker", ["# ... existing code ...", "# ...", "# other routes unchanged"])
def test_a_placeholder_beside_new_code_is_refused(marker):
    added = '@app.get("/new")\ndef new():\n    first = 1\n    return first\n'
    kept = MAIN[: MAIN.index('@app.get("/r6")')]
    assert parse(f"{kept}{marker}\n{added}").changes == {}


def test_a_placeholder_in_a_new_file_is_refused():
    assert parse("x = 1\n# ... existing routes ...\n", "app/new.py").changes == {}


def test_a_placeholder_in_yaml_is_refused():
    old = b"paths:\n  /a:\n    get: 1\n  /b:\n    get: 2\n"
    assert parse("paths:\n  /a:\n    get: 3\n  ...\n", "x.yaml", {"x.yaml": old}).changes == {}


@pytest.mark.parametrize(
    "diff",
    [
        "--- a/app/main.py\n+++ b/app/main.py\n@@ -1 +1 @@\n-a\n+b\n",
        "diff --git a/app/main.py b/app/main.py\n",
        "```diff\n@@ -1,2 +1,2 @@\n-a\n+b\n```\n",
        "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n",
    ],
)
def test_a_diff_in_place_of_a_file_is_refused(diff):
    parsed = parse(diff)
    assert parsed.changes == {}
    assert "a diff" in parsed.problems[0].message


@pytest.mark.parametrize("fragment", ["", HEAD + MAIN[LAST:], ROUTES[len(ROUTES) // 2 :]])
def test_an_unmarked_fragment_is_refused_until_the_model_confirms_it(fragment):
    parsed = parse(fragment, more=block("b.py", "".join(f"b{n} = 0\n" for n in range(50))))
    assert list(parsed.changes) == ["b.py"]
    assert "<delete>" in parsed.problems[0].message
    confirmed = parse_reply(
        '<delete path="app/main.py"/>\n' + block("app/main.py", fragment), FILES
    )
    assert confirmed.changes == {"app/main.py": fragment.encode()}


HONEST = {
    "protocol": MAIN + "class Store(Protocol):\n    def get(self):\n        ...\n",
    "protocol in place of code": MAIN[:LAST] + "class Store(Protocol):\n    def get(self): ...\n",
    "exception in place of code": MAIN[:LAST] + "class Gone(Exception):\n    ...\n",
    "overload": MAIN + "@overload\ndef f(x: int) -> int: ...\n",
    "new stub": MAIN + "def later():\n    ...\n",
    "ellipsis as a value": MAIN.replace(BODY, "    return Field(\n        ...,\n    )\n"),
    "comment on new code": MAIN.replace(
        BODY, "    # Behaviour unchanged\n    return load(3) + 3\n"
    ),
    "comment on kept code": MAIN.replace(BODY, f"    # Existing logic\n{BODY}"),
    "comment that continues": MAIN.replace(BODY, f"    # ... and then add\n{BODY}"),
    "comment about the file": MAIN + "# The rest of the code relies on this\nx = 1\n",
    "marker in a string": MAIN + 'HINT = "write # ... existing code ..."\n',
    "removed function": MAIN[:LAST],
    "rewrite": MAIN.replace("value", "found").replace("route_", "get_").replace("/r", "/s"),
}


@pytest.mark.parametrize("content", HONEST.values(), ids=HONEST)
def test_honest_code_raises_no_alarm(content):
    assert parse(content).changes == {"app/main.py": content.encode()}


def test_code_that_moved_to_another_file_is_not_lost():
    parsed = parse(HEAD, more=block("app/routes.py", ROUTES))
    assert (len(parsed.changes), parsed.problems) == (2, ())


@pytest.mark.parametrize("other", ["a = 2\n", "def route_1():\n    return route_0\n"])
def test_a_file_may_shrink_when_the_reply_retires_or_rewrites_its_functions(other):
    files = FILES | {"app/a.py": b"from app.main import route_0\n"}
    parsed = parse(HEAD, files=files, more=block("app/a.py", other))
    assert (len(parsed.changes), parsed.problems) == (2, ())


def test_javascript_spread_is_code():
    old = b"const a = {\n  x: 1,\n  y: 2,\n  z: 3,\n};\n"
    assert parse("const a = {\n  ...existing,\n};\n", "a.js", {"a.js": old}).problems == ()


def test_a_marker_that_the_file_already_had_may_stay():
    old = "# ... existing code ...\nx = 1\n"
    assert parse(old + "y = 2\n", "a.py", {"a.py": old.encode()}).problems == ()
