import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scaffold.reply import LENIENCIES, parse_reply, render_reply
from tests.scaffold.sample import FILES, block

X = block("x.py", "x = 1\n")

LENIENT = {
    "plain": (X, set()),
    "prose": (f"Sure! Here it is:\n\n{X}\nHope that helps.", {"prose"}),
    "prose on the tag's line": (f"Here it is: {X.strip()} Done.", {"prose"}),
    "prose that mentions tags": (
        f'I use `<file path="y.py">` and <delete path="z.py"/> tags.\n{X}It ends with </file>\n',
        {"prose"},
    ),
    "fence around": (f"```xml\n{X}```\n", {"fence-around"}),
    "fence inside": (block("x.py", "```python\nx = 1\n```\n"), {"fence-inside"}),
    "tildes inside": (block("x.py", "\n~~~\nx = 1\n~~~\n\n"), {"fence-inside"}),
    "fence closed late": (
        block("x.py", "```python\nx = 1\n") + "```",
        {"fence-inside", "fence-around"},
    ),
    "fence closed early": (
        "```\n" + block("x.py", "x = 1\n```\n"),
        {"fence-inside", "fence-around"},
    ),
    "cdata": (block("x.py", "<![CDATA[\nx = 1\n]]>\n"), {"fence-inside"}),
    "crlf": (X.replace("\n", "\r\n"), {"crlf"}),
    "indented": ('  <file path="x.py">\n  x = 1\n  </file>', {"indented"}),
    "single quotes": (X.replace('"', "'"), {"loose-tag"}),
    "no quotes": (X.replace('"', ""), {"loose-tag"}),
    "name and case": ('<File name="x.py" lang="py">\nx = 1\n</FILE>', {"loose-tag"}),
    "dot slash": (block("./x.py", "x = 1\n"), {"loose-path"}),
    "twice": (block("x.py", "x = 0\n") + X, {"duplicate"}),
    "closed twice": (X + "</file>\n", {"prose"}),
}


@pytest.mark.parametrize(("text", "leniencies"), LENIENT.values(), ids=LENIENT)
def test_each_habit_gives_the_right_file_and_is_recorded(text, leniencies):
    parsed = parse_reply(text, FILES)
    assert (parsed.changes, parsed.problems) == ({"x.py": b"x = 1\n"}, ())
    assert parsed.leniencies == leniencies <= LENIENCIES.keys()


OWN_MARKUP = {
    "tag in a string": ("x.py", 'END = "</file>"\nSTART = \'<file path="a">\'\n'),
    "tag ending a comment": ("x.py", "# ends with </file>\nx = 1\n"),
    "opening ending a comment": ("x.py", '# starts with <file path="a">\nx = 1\n'),
    "lone closing line": ("x.py", 'END = """\n</file>\n"""\n'),
    "nested reply": (
        "x.md",
        f'Like so:\n{block("app/main.py", "gone")}<delete path="app/a.py"/>\n',
    ),
    "replies in a string": ("x.py", f'REPLY = """{X}{X}"""\n'),
    "xml": ("x.xml", '<file name="a">\n<e/>\n</file>\n<file name="b">x</file>\n<file/>\n'),
    "fences in a docstring": ("x.py", '"""Use:\n```\nx\n```\n"""\n'),
    "document between fences": ("x.md", "```sh\nmake\n```\nThen:\n```sh\nmake test\n```\n"),
    "document of one code block": ("x.md", "```sh\nmake\n```\n"),
    "patch file": ("x.patch", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"),
    "diff in a document": ("x.md", "Apply:\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"),
    "blank first line": ("x.py", "\n\nx = 1\n\n"),
    "no final newline": ("x.py", "x = 1\ny = 2"),
    "empty": ("pkg/__init__.py", ""),
}


@pytest.mark.parametrize(("path", "content"), OWN_MARKUP.values(), ids=OWN_MARKUP)
def test_a_file_keeps_its_own_tags_and_fences(path, content):
    parsed = parse_reply(block(path, content) + block("z.py", "z = 1\n"), FILES)
    assert parsed.changes == {path: content.encode(), "z.py": b"z = 1\n"}
    assert (parsed.problems, parsed.leniencies) == ((), frozenset())


@pytest.mark.parametrize("fence", ["```markdown", "````"])
def test_a_wrapped_document_keeps_its_inner_fences(fence):
    document = "# Title\n```sh\nmake\n```\n"
    text = block("x.md", f"{fence}\n{document}{fence.removesuffix('markdown')}\n")
    assert parse_reply(text, {}).changes == {"x.md": document.encode()}


def test_blocks_may_share_a_line():
    text = '<file path="a">1</file><file path="b">2</file> <delete path="c"></delete>'
    assert parse_reply(text, {}).changes == {"a": b"1", "b": b"2", "c": None}


def test_a_crlf_file_keeps_its_line_endings():
    assert parse_reply(X, {"x.py": b"x = 0\r\n"}).changes == {"x.py": b"x = 1\r\n"}


def test_a_cut_off_last_file_is_named_and_not_applied():
    parsed = parse_reply(X + '<file path="app/main.py">\nfrom fast', FILES, cut_off=True)
    assert list(parsed.changes) == ["x.py"]
    assert [problem.path for problem in parsed.problems] == ["app/main.py"]


def test_a_cut_off_second_version_does_not_revive_the_first():
    assert parse_reply(X + '<file path="x.py">\nx =', {}, cut_off=True).changes == {}


def test_a_cut_off_file_does_not_end_at_a_tag_of_its_own():
    text = '<file path="x.py">\n# ends with </file>\nx = '
    assert parse_reply(text, {}, cut_off=True).changes == {}


def test_nothing_is_taken_from_inside_an_unclosed_file():
    parsed = parse_reply(f'<file path="x.md">\nLike so:\n{block("app/a.py", "gone")}', FILES)
    assert parsed.changes == {}
    assert "after a missing </file>" in parsed.problems[-1].message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("<file>\nx = 1\n</file>", "has no path"),
        ('<file path="x" encoding="base64">\n!!\n</file>', "not base64"),
        ("```diff\n--- a/app/a.py\n+++ b/app/a.py\n@@ -1 +1 @@\n-a = 1\n+a = 2\n```", "a diff"),
    ],
)
def test_the_model_is_told_what_was_wrong(text, said):
    parsed = parse_reply(text, FILES)
    assert parsed.changes == {}
    assert said in str(parsed.problems[0])


PIECES = ['<file path="a">', "</file>", '<delete path="b"/>', "<file>", "```", "```py", "\n", "\n"]
PIECES += ["\r\n", " ", "x", "...", "# rest of file", "<![CDATA[", "]]>", "<file ", '"', ">", "é"]
MARKUP = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
PATHS = st.sampled_from(["a", "b.py", "c/d.md", "e f.txt", "é.go", "it's.js"])


@settings(max_examples=400)
@given(st.dictionaries(PATHS, st.none() | st.binary() | MARKUP.map(str.encode), max_size=4))
def test_rendered_changes_read_back_exactly(changes):
    parsed = parse_reply(render_reply(changes), {})
    assert (parsed.changes, parsed.problems, parsed.leniencies) == (changes, (), frozenset())


def test_ordinary_files_render_as_the_prompt_describes():
    assert render_reply({"x.py": b"x = 1\n", "y.py": None}) == X + '<delete path="y.py"/>\n'


@settings(max_examples=300)
@given(MARKUP | st.text(), st.booleans())
def test_any_text_parses_and_no_file_is_both_used_and_refused(text, cut_off):
    parsed = parse_reply(text, {"a": b"old\n"}, cut_off)
    assert not parsed.changes.keys() & {problem.path for problem in parsed.problems}
