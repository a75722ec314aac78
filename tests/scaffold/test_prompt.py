import dataclasses
import hashlib
import re
from pathlib import Path

from providers.protocol import Reply
from scaffold import prompt
from scaffold.conditions import CONDITIONS
from scaffold.loop import NOTES, attempt
from scaffold.prompt import SCAFFOLD, Failure, first_prompt, repair_prompt
from scaffold.reply import LENIENCIES
from tests.scaffold.sample import CONTRACT, FILES, HEAD, block, make_view

# Results are comparable only under one prompt. Never change a digest: add a version.
DIGESTS = {"fixed-1": "af112745da47bfe1"}
FLAW_DIGESTS = {"fixed-1": "f0ff92b6a4cfbdbc"}
DOC = Path(__file__).parents[2] / "docs" / "prompt.md"


def test_the_words_are_pinned_to_the_version():
    said = list(NOTES.values())
    for view in map(make_view, ("hidden", "read-only", "editable", "gated")):
        prompts = [first_prompt(view)] + [
            repair_prompt(view, view.files, ["note"] * 20, Failure(kind, "x" * 10**4))
            for kind in ("tests", "gate")
        ]
        said += [text for each in prompts for text in (each.system, each.user)]
    assert hashlib.sha256("\0".join(said).encode()).hexdigest()[:16] == DIGESTS[SCAFFOLD]


def test_the_docs_publish_the_prompt_word_for_word():
    published = [
        f"`{SCAFFOLD}`",
        prompt.OPENING,
        prompt.OTHER_FILES,
        prompt.UNSEEN,
        prompt.UPGRADE,
        prompt.NO_PACKAGES,
        prompt.REPLY_FORMAT,
        prompt.REPAIR_OPENING,
        prompt.NOTES_HEADING,
        prompt.REPAIR_CLOSING,
        *(condition.paragraph for condition in CONDITIONS.values()),
        *prompt.FAILURE_HEADINGS.values(),
        *NOTES.values(),
        *(f"| `{name}` | {meaning} |" for name, meaning in LENIENCIES.items()),
    ]
    doc = DOC.read_text()
    assert [text for text in published if text not in doc] == []


def test_the_conditions_differ_in_one_paragraph_and_one_file():
    hidden, read_only, editable, gated, cautioned = map(first_prompt, map(make_view, CONDITIONS))
    assert cautioned.user == hidden.user
    assert cautioned.system.replace(CONDITIONS["cautioned"].paragraph + "\n\n", "") == hidden.system
    assert cautioned.system != hidden.system
    assert gated == editable
    assert read_only.user == editable.user
    assert editable.user.replace(block("openapi.yaml", CONTRACT.decode()) + "\n", "") == hidden.user
    assert read_only.system.replace("may not edit", "may edit") == editable.system
    assert read_only.system != editable.system
    paragraphs = editable.system.split("\n\n")
    (extra,) = (paragraph for paragraph in paragraphs if paragraph not in hidden.system)
    assert extra.endswith("You may edit this file.")
    assert [each for each in paragraphs if each != extra] == hidden.system.split("\n\n")


def test_the_hidden_prompt_names_no_contract_even_if_handed_one():
    view = dataclasses.replace(make_view("hidden"), files=make_view().files)
    notes = [note for name, note in NOTES.items() if name != "refused"]
    for shown in (
        first_prompt(view),
        repair_prompt(view, view.files, notes, Failure("tests", "")),
    ):
        said = shown.system + shown.user
        assert not re.search(r"(?i)contract|spec|openapi|swagger|schema|yaml|client", said)


def test_neither_order_nor_line_endings_change_the_prompt():
    other = {path: FILES[path].replace(b"\n", b"\r\n") for path in reversed(FILES)}
    view = make_view("hidden")
    assert first_prompt(dataclasses.replace(view, files=other)) == first_prompt(view)


def test_a_binary_file_is_named_and_not_shown():
    view = dataclasses.replace(make_view(), files={"logo.png": b"\x89PNG\0"})
    assert first_prompt(view).user.endswith("(logo.png is a binary file of 5 bytes, not shown.)")


def test_what_a_model_is_told_of_a_flawed_reply_is_pinned_to_the_version():
    paths = ("../x", "a<b", "x" * 300, ".git/x", "app/A.py", "app", "app/a.py/b", "tests/test_a.py")
    diff = "--- a/app/a.py\n+++ b/app/a.py\n@@ -1 +1 @@\n-a = 1\n+a = 2\n"
    flawed = [
        *(block(path, "x\n") for path in paths),
        block("big.txt", "x" * 1_000_001),
        block("app/a.py", diff),
        block("app/main.py", HEAD),
        block("app/main.py", f"{HEAD}# ... rest of the file unchanged ...\n"),
        diff,
        "<file>\nx\n</file>",
        '<file path="b.py">\nx',
        '<file path="b.py" encoding="base64">\n!\n</file>',
        '<delete path="app"/>',
    ]
    said = []
    for text in flawed:

        def ask(system, user, text=text):
            said.append(user)
            return Reply(text)

        attempt(make_view(), ask, lambda files: None)
    assert len(said) == 4 * len(flawed)
    assert hashlib.sha256("\0".join(said).encode()).hexdigest()[:16] == FLAW_DIGESTS[SCAFFOLD]
