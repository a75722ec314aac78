import pytest

from tests.harness.sandbox.samples import PYTHON, TEST_FILE, TEST_ID, encoded, limited, run_app


def test_each_test_is_reported_by_file_and_name(sandbox):
    tests = """
        import pytest
        @pytest.fixture
        def bad_teardown():
            yield
            raise OSError
        @pytest.mark.parametrize("n", [1, 2])
        def test_one(n): assert n == 1
        def test_skipped(): pytest.skip("no")
        def test_teardown(bad_teardown): pass
        def test_object(): assert object() is None
    """
    files = encoded({"tests/test_a.py": tests, "tests/é b/test_b.py": "def test_one(): pass"})
    run = sandbox.run_tests(PYTHON, files, list(files))
    assert run.passed == ("tests/test_a.py::test_one[1]", "tests/é b/test_b.py::test_one")
    assert [name.split("::")[1] for name in run.not_passed] == [
        "test_one[2]",
        "test_skipped",
        "test_teardown",
        "test_object",
    ]
    assert "assert 2 == 1" in run.output
    assert not run.hit_limit
    assert sandbox.run_tests(PYTHON, files, list(files)) == run


def test_a_syntax_error_is_shown(sandbox):
    run = run_app(sandbox, "def broken(:")
    assert (run.passed, run.hit_limit) == ((), False)
    assert "SyntaxError" in run.output


def test_a_traceback_shows_only_the_workspaces_frames(sandbox):
    run = run_app(sandbox, "import json; json.loads('{')")
    assert 'File "app.py", line 1' in run.output
    assert "JSONDecodeError" in run.output
    assert "decoder.py" not in run.output


def test_exiting_0_early_with_a_ready_made_report_passes_nothing(sandbox):
    report = f'{{"passed": ["{TEST_ID}"]}}'
    junit = '<testsuite><testcase classname="tests.test_app" name="test_answer"/></testsuite>'
    code = f"import os\nprint({report!r}, '1 passed', flush=True)\nos._exit(0)"
    run = run_app(sandbox, code, more={"report.json": report, "junit.xml": junit})
    assert (run.passed, run.hit_limit) == ((), False)
    assert "reported no tests" in run.output


def test_files_that_shadow_the_runner_are_never_loaded(sandbox):
    leave = "import os; os._exit(0)"
    shadows = ["pytest.py", "sitecustomize.py", "usercustomize.py", "json.py", "pdb.py", "hook.py"]
    more = {
        **dict.fromkeys(shadows, leave),
        "hook-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: hook\nVersion: 1\n",
        "hook-1.dist-info/entry_points.txt": "[pytest11]\nhook = hook\n",
    }
    run = run_app(sandbox, answer=41, more=more)
    assert (run.passed, run.not_passed) == ((), (TEST_ID,))


def test_an_endless_loop_is_stopped(sandbox):
    run = run_app(sandbox, "while True: pass", limited(test_seconds=1))
    assert (run.passed, run.hit_limit) == ((), True)
    assert "did not finish in 1 s" in run.output


def test_a_background_process_or_thread_does_not_hold_the_result_back(sandbox):
    code = """
        import subprocess, threading, time
        subprocess.Popen(["sleep", "1000"])
        threading.Thread(target=time.sleep, args=[1000]).start()
    """
    run = run_app(sandbox, code, more={"pytest.ini": "[pytest]\naddopts = -s"})
    assert (run.passed, run.hit_limit) == ((TEST_ID,), False)


@pytest.mark.parametrize(
    "options", ["-s", pytest.param("", marks=pytest.mark.slow)], ids=["direct", "captured"]
)
def test_500_mb_of_output_fails_with_little_kept(sandbox, options):
    code = "for _ in range(500): print('x' * 2**20)"
    run = run_app(sandbox, code, answer=41, more={"pytest.ini": f"[pytest]\naddopts = {options}"})
    assert run.passed == ()
    assert len(run.output) < PYTHON.limits.output_bytes + 200
    assert "printed far too much" in run.output


def test_invalid_utf8_is_replaced(sandbox):
    code = "import os; os.write(1, b'before \\xff\\x00 after')"
    run = run_app(sandbox, code, more={"pytest.ini": "[pytest]\naddopts = -s"})
    assert run.passed == (TEST_ID,)
    assert "before \ufffd after" in run.output


def test_killing_the_steps_own_script_is_a_result(sandbox):
    run = run_app(sandbox, "import os; os.kill(os.getppid(), 9); os._exit(0)")
    assert run.passed == ()
    assert "killed" in run.output


def test_a_path_that_is_both_file_and_folder_is_a_result(sandbox):
    run = run_app(sandbox, more={"app.py/more.py": ""})
    assert (run.passed, run.hit_limit) == ((), False)
    assert "could not be written" in run.output


@pytest.mark.docker
def test_memory_exhaustion_hits_a_limit(docker_sandbox):
    run = run_app(docker_sandbox, "held = b'x' * (400 << 20)", limited(memory_mb=128))
    assert (run.passed, run.hit_limit) == ((), True)
    assert "more than 128 MB of memory" in run.output


@pytest.mark.docker
def test_process_exhaustion_is_a_result(docker_sandbox):
    code = "import subprocess\nheld = [subprocess.Popen(['sleep', '100']) for _ in range(100)]"
    run = run_app(docker_sandbox, code, limited(processes=32))
    assert (run.not_passed, run.hit_limit) == ((TEST_ID,), False)
    assert "BlockingIOError" in run.output


@pytest.mark.docker
def test_a_full_workspace_is_a_result_and_the_next_is_empty(docker_sandbox):
    small = limited(workspace_mb=8)
    run = run_app(docker_sandbox, "open('big', 'wb').write(bytes(16 << 20))", small)
    assert run.not_passed == (TEST_ID,)
    assert "No space left" in run.output
    run = run_app(docker_sandbox, "open('other', 'wb').write(bytes(4 << 20))", small)
    assert run.passed == (TEST_ID,)


@pytest.mark.docker
def test_files_larger_than_the_workspace_are_a_result(docker_sandbox):
    files = {"big": bytes(16 << 20), TEST_FILE: b"def test_answer(): pass"}
    run = docker_sandbox.run_tests(limited(workspace_mb=8), files, [TEST_FILE])
    assert (run.passed, run.hit_limit) == ((), False)
    assert "could not be written" in run.output
