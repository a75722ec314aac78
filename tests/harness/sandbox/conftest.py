import pytest

from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.local_sandbox import LocalSandbox
from tests.harness.sandbox.samples import PYTHON


@pytest.fixture(scope="package")
def docker_sandbox():
    sandbox = DockerSandbox(1, print)
    sandbox.prepare(PYTHON)
    yield sandbox
    sandbox.close()


@pytest.fixture(scope="package")
def local_sandbox():
    sandbox = LocalSandbox(1, print)
    yield sandbox
    sandbox.close()


@pytest.fixture(
    params=[
        pytest.param("docker", marks=pytest.mark.docker),
        pytest.param("local", marks=pytest.mark.slow),
    ]
)
def sandbox(request):
    return request.getfixturevalue(f"{request.param}_sandbox")
