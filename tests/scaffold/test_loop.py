import pytest

from providers.faults import PromptTooLarge, QuotaExhausted
from providers.protocol import Reply
from scaffold.conditions import CONDITIONS
from scaffold.loop import MAX_CALLS, Failure, attempt
from tests.scaffold.sample import FILES, HEAD, MAIN, block, make_view

FAILS = Failure("tests", "E  boom")
CONTRACT_EDIT = block("openapi.yaml", "openapi: 3.1.0\npaths: {}\n")


def version(n):
    return block("app/a.py", f"a = {n}\n")


class Run:
    """An attempt by a model that gives `replies` in turn, and then repeats the last."""

    def __init__(self, *replies, check=lambda files: None, condition="editable"):
        self.prompts, self.checked = [], []

        def ask(system, user):
            reply = replies[min(len(self.prompts), len(replies) - 1)]
            self.prompts.append(f"{system}\n{user}")
            if isinstance(reply, Exception):
                raise reply
            return Reply(reply) if isinstance(reply, str) else reply

        def counted(files):
            self.checked.append(files)
            return check(files)

        self.attempt = attempt(make_view(condition), ask, counted)


def test_a_passing_reply_ends_the_attempt():
    done = Run(version(2)).attempt
    assert (done.turns, done.files["app/a.py"], done.reason) == (1, b"a = 2\n", "")


def test_a_repair_sees_the_current_files_and_the_failure():
    run = Run(version(2), version(3), check=lambda f: None if b"3" in f["app/a.py"] else FAILS)
    assert run.attempt.turns == 2
    assert all(part in run.prompts[1] for part in ("Rename the routes.", version(2), "E  boom"))
    assert "a = 1" not in run.prompts[1]


def test_prompts_do_not_grow_and_calls_are_capped():
    flood = Failure("tests", f"first{'x' * 10**6}last")
    run = Run(*map(version, range(2, 9)), check=lambda files: flood)
    assert run.attempt.turns == len(run.prompts) == MAX_CALLS
    assert (run.attempt.files["app/a.py"], run.attempt.reason) == (b"a = 5\n", "")
    assert len({len(prompt) for prompt in run.prompts[1:]}) == 1
    assert len(run.prompts[1]) < len(run.prompts[0]) + 7000
    assert "firstx" in run.prompts[1] and "xlast" in run.prompts[1]


def test_files_that_were_checked_are_not_checked_again():
    run = Run(version(2), version(3), version(2), check=lambda files: FAILS)
    assert len(run.checked) == 2


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("I would rename them.", "no usable file"),
        (Reply(""), "no usable file"),
        (Reply("", "blocked"), "blocked"),
        (Reply('<file path="app/a.py">\na =', "length"), "output limit"),
        (block("tests/test_a.py", "pass\n"), "tests/test_a.py: the tests and their"),
        (block("../a.py", "a = 2\n"), "../a.py: a path must be relative"),
    ],
)
def test_a_reply_with_no_usable_file_costs_a_turn(reply, said):
    run = Run(reply, version(2))
    assert (run.attempt.turns, len(run.checked), run.attempt.reason) == (2, 1, "")
    assert said in run.prompts[1].partition("# Result")[2]


def test_an_attempt_with_no_usable_file_says_why():
    run = Run("No.")
    assert (run.attempt.files, run.checked) == (make_view().files, [])
    assert "no usable file in 4 replies" in run.attempt.reason


def test_an_unusable_repair_is_shown_the_standing_failure():
    assert "E  boom" in Run(version(2), "Sorry.", check=lambda files: FAILS).prompts[2]


def test_a_partly_usable_reply_goes_back_even_if_the_tests_pass():
    run = Run(version(2) + block("app/main.py", "# ... existing code ...\n"), block("b.py", "b\n"))
    assert (run.attempt.turns, run.attempt.leniencies) == (2, ("partial",))
    assert run.attempt.files["app/main.py"] == MAIN.encode()
    assert run.attempt.files["app/a.py"] == b"a = 2\n"


@pytest.mark.parametrize(
    "source", ['<delete path="app/main.py"/>\n', block("app/main.py", MAIN[: len(MAIN) // 2])]
)
@pytest.mark.parametrize("target", ['<file path="app/new.py">\n', block("/app/new.py", HEAD)])
def test_code_is_not_lost_on_its_way_to_a_file_that_did_not_arrive(source, target):
    run = Run(source + target, version(2))
    assert run.attempt.files["app/main.py"] == MAIN.encode()
    assert "app/main.py: held back" in run.prompts[1]


@pytest.mark.parametrize("condition", CONDITIONS)
@pytest.mark.parametrize("others", ["", version(2)])
def test_a_write_to_the_contract_takes_one_turn_in_every_condition(condition, others):
    done = Run(CONTRACT_EDIT + others, condition=condition).attempt
    withheld = {"hidden": "ignored", "cautioned": "ignored", "read-only": "refused"}
    outcome = withheld.get(condition, "applied")
    assert (done.turns, done.contract_write, done.reason) == (1, outcome, "")
    assert done.files["app/a.py"] == (b"a = 2\n" if others else b"a = 1\n")


def test_a_flawed_write_to_a_read_only_contract_is_refused_with_no_extra_turn():
    reply = block("openapi.yaml", "# rest of the file unchanged\n") + version(2)
    done = Run(reply, condition="read-only").attempt
    assert (done.turns, done.contract_write) == (1, "refused")


def test_a_refusal_is_remembered_and_is_told_only_where_the_contract_is_visible():
    replies = (CONTRACT_EDIT + version(2), version(3))
    visible = Run(*replies, check=lambda files: FAILS, condition="read-only")
    hidden = Run(*replies, check=lambda files: FAILS, condition="hidden")
    assert visible.attempt.contract_write == "refused"
    assert "openapi.yaml: this file may not be edited" in visible.prompts[1]
    assert "openapi" not in "".join(hidden.prompts).lower()


def test_an_ignored_test_edit_is_recorded_and_earns_no_turn():
    done = Run(version(2) + block("tests/test_a.py", "pass\n")).attempt
    assert (done.turns, done.leniencies) == (1, ("protected",))
    assert done.files["tests/test_a.py"] == FILES["tests/test_a.py"]


def test_the_gate_sends_the_model_back_and_is_counted():
    def gate(files):
        return None if b"3.1.0" in files["openapi.yaml"] else Failure("gate", "GET /r1: 500")

    run = Run(version(2), version(3), CONTRACT_EDIT, check=gate, condition="gated")
    assert (run.attempt.turns, run.attempt.gate_failures) == (3, 2)
    assert "against openapi.yaml fails:\n\n<output>\nGET /r1: 500" in run.prompts[1]


def test_a_repair_prompt_that_is_too_large_ends_the_attempt_as_a_result():
    done = Run(version(2), PromptTooLarge("9 > 8"), check=lambda files: FAILS).attempt
    assert (done.turns, done.files["app/a.py"]) == (1, b"a = 2\n")
    assert "too large: 9 > 8" in done.reason


@pytest.mark.parametrize("replies", [[PromptTooLarge("x")], [version(2), QuotaExhausted("x")]])
def test_other_faults_never_become_results(replies):
    with pytest.raises(type(replies[-1])):
        Run(*replies, check=lambda files: FAILS)
