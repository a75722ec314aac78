"""Checks what a run depends on, with a remedy for each failure."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from contract_scoring.sidecar import SPECMATIC_VERSION, licence_end
from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.sandbox.engine import connect, engine_errors
from harness.sandbox.protocol import Environment
from harness.sandbox.recipes import environment_recipe, sidecar_recipe
from harness.sandbox.runtimes import runtime_names
from providers.faults import ProviderFault
from providers.protocol import ModelSettings
from providers.registry import load_provider

LICENCE_WARNING_DAYS = 90
OLDEST_JAVA = 17


class Diagnosis(Struct, frozen=True):
    name: str
    state: Literal["ok", "warning", "failed"]
    detail: str


def check_docker() -> list[Diagnosis]:
    recipes = [sidecar_recipe()]
    recipes += [environment_recipe(Environment(runtime=r, start="")) for r in runtime_names()]
    try:
        with connect() as api, engine_errors("describing itself"):
            engine = api.version()
            missing = [recipe.name for recipe in recipes if not api.images(recipe.tag, quiet=True)]
    except (InputError, ScoringError) as error:
        return [Diagnosis("docker", "failed", str(error))]
    unbuilt = f"not built yet: {', '.join(missing)}; each is built when a task first needs it"
    return [
        Diagnosis("docker", "ok", f"Engine {engine['Version']}, API {engine['ApiVersion']}"),
        Diagnosis("images", "ok", unbuilt if missing else "all built"),
    ]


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
