from contextlib import closing
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.corpus.authoring import new_task
from harness.corpus.loading import load_tasks
from harness.sandbox.companions import load_companion
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.shell.snapshot import Entry, from_tar, to_tar, with_files
from harness.shell.workspace import ShellWorkspace
from journal.replies import SavedReplies
from scaffold.shell_prompt import ShellLimits


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    root = tmp_path_factory.mktemp("tasks")
    new_task(root, "notes")
    return load_tasks(root, ["*"])[0]


@pytest.fixture(scope="module")
def open_shell():
    with closing(DockerSandbox(1, print)) as sandbox:
        yield lambda task, saved=None, **limits: ShellWorkspace.open(
            sandbox, task, task.service.source, ShellLimits(**limits), saved
        )


@given(st.dictionaries(st.text("aé -\n", min_size=1, max_size=120), st.binary()))
def test_a_snapshot_survives_its_archive(files):
    snapshot = with_files({"tmp/link": Entry("link", b"../\xff")}, files)
    assert from_tar(to_tar(snapshot)) == snapshot


def test_a_file_is_put_back_whatever_took_its_place():
    snapshot = {"workspace/t": Entry("link", b"/tmp"), "workspace/c/x": Entry("file")}
    kinds = {p: e.kind for p, e in with_files(snapshot, {"t/a": b"", "c": b""}).items()}
    assert kinds == {"workspace/t": "folder", "workspace/t/a": "file", "workspace/c": "file"}


@pytest.mark.docker
def test_files_last_and_a_resumed_workspace_runs_nothing_again(open_shell, task, tmp_path):
    saved = SavedReplies(tmp_path, "run", "attempt")
    first = "echo $RANDOM$RANDOM | tee /tmp/n new; ln -s new link; sleep 99 & echo '  /workspace/x'"
    said = open_shell(task, saved).run(first)
    assert (said.status, said.output.splitlines()[1]) == (0, "  /workspace/x")
    resumed = open_shell(task, saved)
    assert resumed.run(first) == said
    number = said.output.splitlines(keepends=True)[0]
    assert resumed.run("cat /tmp/n link; git status -s").output == number * 2 + "?? link\n?? new\n"
    assert resumed.files == {**task.service.source, "new": number.encode()}


@pytest.mark.docker
@pytest.mark.slow
def test_a_command_that_misbehaves_is_a_result(open_shell, task):
    shell = open_shell(task, command_seconds=5, output_bytes=100)
    slow = shell.run("touch kept; seq 1000; sleep 99")
    assert (slow.timed_out, slow.output[:2], slow.output[-5:]) == (True, "1\n", "1000\n")
    assert len(slow.output) < 130
    assert "printed over" in shell.run("touch lost; yes").undone
    assert "killed" in shell.run("touch lost; kill -9 -1").undone
    assert "patch can hold" in shell.run("seq 999999 >> app/main.py").undone
    assert shell.run("mkfifo pipe; touch $'\\xff'; chmod 0 app; echo \0 'open").status == 2
    assert shell.files == {**task.service.source, "kept": b""}


@pytest.mark.docker
@pytest.mark.slow
def test_the_service_and_the_old_packages_can_be_run(open_shell, task):
    def installing(environment, *packages):
        return msgspec.structs.replace(environment, install=packages)

    service = replace(task.service, environment=installing(task.environment, "idna==3.7"))
    shell = open_shell(replace(task, service=service))
    version = "python -c 'import idna; print(idna.__version__)'"
    new, old = shell.run(f"{version}; with-old-packages {version}").output.split()
    assert new != old == "3.7"
    assert "/opt/old" in shell.run("with-old-packages pip --version").output
    assert shell.run("with-old-packages run-tests").status == 0
    wait = "until (exec 5<>/dev/tcp/127.0.0.1/$PORT) 2>/dev/null; do sleep 0.2; done"
    assert shell.run(f"start-service & {wait}").status == 0
    assert shell.run("echo 1/0 >> app/main.py; run-tests").status != 0


@pytest.mark.docker
@pytest.mark.slow
def test_a_command_reaches_the_companions(open_shell, task):
    redis = load_companion("redis")
    environment = msgspec.structs.replace(task.environment, companions=(redis,))
    ping = f"exec 5<>/dev/tcp/127.0.0.1/{redis.port}; echo PING >&5; head -1 <&5"
    assert open_shell(replace(task, environment=environment)).run(ping).output == "+PONG\n"


@pytest.mark.docker
@pytest.mark.slow
@pytest.mark.parametrize("language", ["javascript", "go", "java", "ruby"])
def test_git_and_the_tests_work_in_every_runtime(open_shell, language):
    tasks = load_tasks(None, ["*"], ["core", "rules"])
    task = next(t for t in tasks if t.service.runtime.language == language)
    result = open_shell(task).run("run-tests && git status -s && git log --format=%s")
    assert result.status == 0, result.output
    assert result.output.endswith("did not\nInitial commit\n")
