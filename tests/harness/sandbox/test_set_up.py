import os
import shutil
import subprocess
import tarfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from docker.errors import NotFound
from msgspec.structs import replace

from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.sandbox.debian import bootstrap
from harness.sandbox.engine import connect
from harness.sandbox.images import Images
from harness.sandbox.local_sandbox import LocalSandbox
from harness.sandbox.old_images import old_images, remove_image
from harness.sandbox.protocol import Environment
from harness.sandbox.recipes import environment_recipe
from tests.harness.sandbox.samples import PYTHON, TEST_ID, run_app


@pytest.fixture
def derived(docker_sandbox):
    """Makes environments whose images are removed afterwards."""
    made = []

    def derive(environment=PYTHON, **changes):
        made.append(replace(environment, **changes))
        return made[-1]

    yield derive
    with connect() as api:
        for environment in made:
            with suppress(NotFound):
                api.remove_image(environment_recipe(environment).tag, force=True)


@pytest.mark.docker
@pytest.mark.slow
def test_two_builders_at_once_build_an_image_once(docker_sandbox, derived):
    mark = uuid.uuid4().hex
    environment = derived(dockerfile=f"ENV MARK={mark}")
    announced = []
    with ThreadPoolExecutor() as pool:
        builders = [Images(connect(), announced.append) for _ in range(2)]
        list(pool.map(lambda images: images.ensure(environment_recipe(environment)), builders))
    assert len(announced) == 1
    run = run_app(docker_sandbox, f"import os; assert os.environ['MARK'] == '{mark}'", environment)
    assert run.passed == (TEST_ID,)


@pytest.mark.docker
@pytest.mark.slow
@pytest.mark.parametrize(
    ("dockerfile", "cause"), [("RUN echo no$((6*7)); false", "no42"), ("RNU true", "(?i)RNU")]
)
def test_a_failed_build_shows_its_cause(docker_sandbox, derived, dockerfile, cause):
    with pytest.raises(InputError, match=cause):
        docker_sandbox.prepare(derived(dockerfile=dockerfile))


@pytest.mark.docker
@pytest.mark.slow
def test_an_image_that_cannot_run_a_step_is_a_fault(docker_sandbox, derived):
    with pytest.raises(ScoringError):
        run_app(docker_sandbox, environment=derived(dockerfile="RUN rm /bin/sh"))


@pytest.mark.docker
@pytest.mark.slow
def test_a_python_service_installs_requirements(docker_sandbox, derived):
    """redis needs async-timeout on the image's Python, and on no later one."""
    run = run_app(docker_sandbox, "import async_timeout", derived(install=("redis",)))
    assert run.passed == (TEST_ID,), run.output


@pytest.mark.docker
@pytest.mark.slow
def test_another_service_installs_debian_packages(docker_sandbox, derived):
    environment = derived(Environment(runtime="node", start=""), install=("node-uuid",))
    files = {"test/a.test.js": b'require("node:test")("uuid", () => require("uuid"));'}
    assert docker_sandbox.run_tests(environment, files, list(files)).passed


@pytest.mark.docker
def test_only_images_that_this_version_would_not_use_are_old(docker_sandbox):
    current = environment_recipe(PYTHON).tag
    version = uuid.uuid4().hex[:16]
    old, theirs = f"driftbench-test:{version}", f"driftbench-test:mine-{version}"
    derived = f"driftbench-test-install:{version}"
    with connect() as api:
        for tag in (old, theirs, derived):
            api.tag(current, *tag.split(":"))
        try:
            assert {old, theirs, derived, current} & set(old_images(api)) == {old}
        finally:
            removed = [remove_image(api, tag) for tag in (old, theirs, derived)]
        assert all(removed)
        assert old not in old_images(api)


@pytest.mark.docker
def test_a_base_that_cannot_be_had_is_not_swapped_for_another(docker_sandbox, monkeypatch):
    monkeypatch.setenv("DRIFTBENCH_BASE_IMAGE", "Not A Name")
    with pytest.raises(InputError, match="DRIFTBENCH_BASE_IMAGE names Not A Name"):
        docker_sandbox.prepare(PYTHON)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("apt-get"), reason="this is not a Debian system")
@pytest.mark.skipif(os.geteuid() != 0, reason="only root needs nothing installed")
def test_a_base_is_made_where_mmdebstrap_is_not_installed(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    for folder in ("/usr/bin", "/usr/sbin"):
        for program in Path(folder).iterdir():
            link = tmp_path / "bin" / program.name
            if not program.name.startswith("mm") and not link.is_symlink():
                link.symlink_to(program)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    with tarfile.open(bootstrap(tmp_path, architecture)) as archive:
        names = archive.getnames()
    assert "./usr/bin/apt-get" in names
    assert "./etc/resolv.conf" not in names


def test_without_debians_tools_the_remedy_is_given(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"install mmdebstrap.*DRIFTBENCH_BASE_IMAGE"):
        bootstrap(tmp_path, "amd64")


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("DRIFTBENCH_CACHE", str(tmp_path))
    return LocalSandbox(1, print)


def test_without_java_the_remedy_is_given(bare_machine):
    with pytest.raises(InputError, match=r"needs Java.*install"):
        bare_machine.prepare(PYTHON)


@pytest.mark.parametrize(
    ("runtime", "needs"),
    [("node", "Express"), ("go", "Go 1.22"), ("java", "junit4"), ("ruby", "Sinatra")],
)
def test_without_a_runtimes_tools_the_remedy_is_given(bare_machine, runtime, needs):
    with pytest.raises(InputError, match=f"{needs}.*or start Docker"):
        run_app(bare_machine, environment=Environment(runtime=runtime, start=""))


def test_a_dockerfile_is_not_quietly_ignored_locally(bare_machine):
    with pytest.raises(InputError, match="own Dockerfile"):
        run_app(bare_machine, environment=replace(PYTHON, dockerfile="RUN true"))


def test_a_cache_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DRIFTBENCH_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(InputError, match="set DRIFTBENCH_CACHE"):
        LocalSandbox(1, print)
