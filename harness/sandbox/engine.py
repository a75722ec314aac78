"""Finding the Docker engine, and telling its faults from those of the code under test."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException

import docker
from docker.context.config import get_current_context_name
from docker.credentials.errors import StoreError
from docker.errors import DockerException
from urllib3.exceptions import HTTPError

from contract_scoring.target import ScoringError
from harness.errors import InputError

# The errors of `requests` are OSErrors; the last two escape it while a response is streamed.
ENGINE_ERRORS = (DockerException, StoreError, OSError, HTTPError, HTTPException)
_GREETING_SECONDS = 10
_CALL_SECONDS = 120


def connect() -> docker.APIClient:
    """The engine at DOCKER_HOST, else the active context's, else the system's, else a rootless one.

    An engine that the user named is never swapped for another.
    """
    problems = []
    _require_known_context()
    for variables in _candidates():
        try:
            api = docker.from_env(
                environment=variables, timeout=_GREETING_SECONDS, max_pool_size=64
            ).api
        except (*ENGINE_ERRORS, ValueError) as error:
            problems.append(_remedy(error))
        else:
            api.timeout = _CALL_SECONDS
            return api
    raise InputError(problems[0])


def engine_answers() -> bool:
    try:
        connect().close()
    except InputError:
        return False
    return True


@contextmanager
def engine_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except ENGINE_ERRORS as error:
        cause = getattr(error, "explanation", None) or error
        raise ScoringError(f"Docker failed while {doing}: {cause}") from error


def _candidates() -> Iterator[dict[str, str]]:
    variables = dict(os.environ)
    yield variables
    if variables.get("DOCKER_HOST") or _active_context() != "default":
        return
    if folder := variables.get("XDG_RUNTIME_DIR"):
        yield {**variables, "DOCKER_HOST": f"unix://{folder}/docker.sock"}


def _require_known_context() -> None:
    """The library would quietly use the default engine instead."""
    if os.environ.get("DOCKER_HOST"):
        return
    name = _active_context()
    with suppress(DockerException):
        if docker.ContextAPI.get_context(name):
            return
    raise InputError(f'The Docker context "{name}" cannot be read; see `docker context ls`.')


def _active_context() -> str:
    return os.environ.get("DOCKER_CONTEXT") or get_current_context_name()


def engine_address() -> str:
    """Where the engine is looked for, and what says so."""
    if host := os.environ.get("DOCKER_HOST"):
        return f"{host} (from DOCKER_HOST)"
    name = _active_context()
    with suppress(DockerException):
        if context := docker.ContextAPI.get_context(name):
            return f'{context.Host} (the context "{name}")'.removeprefix("http+")
    return f'the context "{name}"'


def _remedy(error: Exception) -> str:
    where = engine_address()
    if "Permission denied" in str(error):
        return (
            f"This user may not use the Docker engine at {where}; "
            "join the docker group, or set up rootless Docker."
        )
    if "paramiko" in str(error):
        return f"Reaching the Docker engine at {where} needs SSH support; pip install paramiko."
    return (
        f"No Docker engine answers at {where}; start Docker, or set DOCKER_HOST to one that runs."
    )
