"""Checks what a run depends on, with a remedy for each failure."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from typing import Literal

from msgspec import Struct

from contract_scoring.sidecar import SPECMATIC_VERSION, licence_end
from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.sandbox.containers import ContainerSpec
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.engine import connect, engine_address, engine_errors
from harness.sandbox.protocol import Limits
from harness.sandbox.recipes import shipped_recipes
from providers.faults import ProviderFault
from providers.protocol import ModelSettings
from providers.registry import load_provider

LICENCE_WARNING_DAYS = 90
OLDEST_JAVA = 17
_PROBE = Limits()


class Diagnosis(Struct, frozen=True):
    name: str
    state: Literal["ok", "warning", "failed"]
    detail: str


def check_docker() -> list[Diagnosis]:
    recipes = shipped_recipes()
    try:
        with connect() as api, engine_errors("describing itself"):
            engine = api.version()
            missing = [recipe.name for recipe in recipes if not api.images(recipe.tag, quiet=True)]
    except (InputError, ScoringError) as error:
        return [Diagnosis("docker", "failed", str(error))]
    unbuilt = f"not built yet: {', '.join(missing)}; each is built when a task first needs it"
    version = f"Engine {engine['Version']}, API {engine['ApiVersion']}"
    return [
        Diagnosis("docker", "ok", f"{version}, at {engine_address()}"),
        check_containers(),
        Diagnosis("images", "ok", unbuilt if missing else "all built"),
    ]


def check_containers() -> Diagnosis:
    """An engine may answer and yet refuse the limits, or a shared network, that a run needs."""
    warnings: list[str] = []
    try:
        with closing(DockerSandbox(1, warnings.append)) as sandbox:
            about_engine = " ".join(warnings)  # the rest is the progress of a pull
            with engine_errors("fetching the base image"):
                image = sandbox.images.ensure_base()
            first = sandbox.containers.launch(ContainerSpec(image, _PROBE))
            second = sandbox.containers.launch(
                ContainerSpec(image, _PROBE, f"container:{first.id}")
            )
            step = second.start({"probe": b"#!/bin/sh\n"}, "./probe", (), {})
            step.wait(_PROBE.start_seconds)
            outcome = step.outcome()
            if outcome.status != 0:
                raise ScoringError(f"a command in a container failed: {outcome.output}")
    except InputError as error:
        return Diagnosis("containers", "failed", str(error))
    except ScoringError as error:
        remedy = "see the engine's log, or set DOCKER_HOST to another engine"
        return Diagnosis("containers", "failed", f"{error}; {remedy}")
    if about_engine:
        return Diagnosis("containers", "warning", about_engine)
    return Diagnosis("containers", "ok", "a locked-down container starts and runs a command")


def check_java(*, needed: bool) -> Diagnosis:
    said = ""
    if java := shutil.which("java"):
        said = subprocess.run([java, "-version"], capture_output=True, errors="replace").stderr
    found = re.search(r'version "(\d+)', said)
    if found and int(found[1]) >= OLDEST_JAVA:
        return Diagnosis("java", "ok", f"Java {found[1]}")
    remedy = (
        f"the local sandbox needs Java {OLDEST_JAVA} or later; install it to run without Docker"
    )
    return Diagnosis("java", "failed" if needed else "warning", remedy)


def check_licence(today: date) -> Diagnosis:
    end = licence_end()
    days = (end - today).days
    fact = f"{SPECMATIC_VERSION}; its embedded licence {'ends' if days >= 0 else 'ended'} on {end}"
    if days > LICENCE_WARNING_DAYS:
        return Diagnosis("specmatic", "ok", fact)
    remedy = "upgrade DriftBench, then `driftbench rescore` each folder (see docs/running.md)"
    return Diagnosis("specmatic", "warning" if days >= 0 else "failed", f"{fact}; {remedy}")


def check_model(settings: ModelSettings) -> Diagnosis:
    try:
        info = load_provider(settings).check()
    except ProviderFault as fault:
        return Diagnosis(settings.title, "failed", str(fault).removeprefix(f"{settings.title}: "))
    context = f", with a context of {info.context_size} tokens" if info.context_size else ""
    return Diagnosis(settings.title, "ok", f"answers{context}")


def diagnose(models: Sequence[ModelSettings]) -> Iterator[Diagnosis]:
    docker = check_docker()
    yield from docker
    yield check_java(needed=docker[0].state == "failed")
    yield check_licence(date.today())
    yield from (check_model(m) for m in models if m.provider not in ("control", "agent"))
