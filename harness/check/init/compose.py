"""What a Compose file says of a service: its databases, its variables and its command."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from harness.check.init.project import Project
from harness.check.packages import table
from harness.check.sides import expanded, read_variables
from harness.errors import InputError
from harness.sandbox.companions import load_companion

_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_ENV_FILES = (".env", ".env.example", ".env.sample", ".env.template", ".env.dist", "example.env")
_IMAGES = {"postgresql": re.compile(r"postg(res|is)"), "redis": re.compile(r"redis|valkey")}
_OF_A_DATABASE = re.compile(r"(?:\w+_)?(?:POSTGRES(?:QL)?|DB|DATABASE|SQL|PG)_(\w+)")
_OF_A_PLACE = re.compile(r"(FILE|FILE_PATH|LOG_PATH|_DIR|(STATIC|MEDIA)_ROOT)$")
_PARTS = {
    **dict.fromkeys(("HOST", "HOSTNAME", "SERVER"), "PGHOST"),
    **dict.fromkeys(("USER", "USERNAME"), "PGUSER"),
    **dict.fromkeys(("PASS", "PASSWORD"), "PGPASSWORD"),
    **dict.fromkeys(("DB", "NAME", "DATABASE"), "PGDATABASE"),
    "PORT": "PGPORT",
}


@dataclass
class Surroundings:
    companions: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # images that the service depends on
    commands: list[str] = field(default_factory=list)
    env_file: str = ""
    env: dict[str, str] = field(default_factory=dict)  # where that file will not do


def surroundings(project: Project) -> Surroundings:
    found = Surroundings(env_file=next((name for name in _ENV_FILES if name in project), ""))
    filed = read_variables([project.read(found.env_file)])
    services = _services(project)
    built = [one for one in services.values() if "build" in one]
    hosts, variables = {}, dict(filed)
    for name, service in services.items():
        image = "" if "build" in service else str(service.get("image", ""))
        if kind := next((kind for kind, sign in _IMAGES.items() if sign.search(image)), ""):
            hosts[name] = kind
        elif image and any(name in (one.get("depends_on") or ()) for one in built):
            found.others.append(image)
    for service in reversed(built):
        variables |= {key: expanded(value, filed) for key, value in _variables(service).items()}
        command = service.get("command") or ""
        found.commands.insert(0, " ".join(map(str, command)) if type(command) is list else command)
    named = (kind for kind, sign in _IMAGES.items() for v in filed.values() if sign.match(v))
    found.companions = list(dict.fromkeys((*hosts.values(), *named)))
    given = dict(pair for name in found.companions for pair in load_companion(name).variables)
    for key, value in variables.items():
        local = _beside(key, value, given, hosts)
        if local and local != given.get(key, filed.get(key)):
            found.env[key] = local
    found.env_file *= bool(filed)
    return found


def _services(project: Project) -> dict[str, dict[str, Any]]:
    name = next((name for name in _FILES if name in project), "")
    try:
        document = yaml.load(project.read(name), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{name}: is not valid YAML ({error}); correct it.") from None
    services = table(document, "services")
    return {key: table(one, "<<") | table(one) for key, one in services.items()}


def _variables(service: dict[str, Any]) -> dict[str, str]:
    given = service.get("environment") or {}
    if isinstance(given, list):
        return dict(str(entry).partition("=")[::2] for entry in given)
    return {key: value for key, value in table(given).items() if isinstance(value, str)}


def _beside(key: str, value: str, given: dict[str, str], hosts: dict[str, str]) -> str:
    """The value that holds where the databases are companions, and no volume is mounted."""
    scheme, is_url, _ = value.partition("://")
    if is_url and scheme.startswith(("postg", "pgsql", "psql")) and "DATABASE_URL" in given:
        is_plain = scheme in ("postgres", "postgresql")
        return given["DATABASE_URL"].replace("postgresql", "postgresql" if is_plain else scheme)
    if value.startswith("/") and _OF_A_PLACE.search(key):  # only /tmp can be written
        return f"/tmp/{value.rstrip('/').rpartition('/')[2]}"
    if is_url and scheme == "redis" and "REDIS_URL" in given:
        return given["REDIS_URL"]
    if is_url and scheme.startswith("sqlite") and "////" in value:
        return f"{scheme}:////tmp/{value.rpartition('/')[2]}"
    part = _OF_A_DATABASE.fullmatch(key)
    if part and "REDIS" not in key and _PARTS.get(part[1], "") in given:
        return given[_PARTS[part[1]]]
    return "127.0.0.1" if value in hosts else value
