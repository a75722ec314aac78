"""Guesses how a service starts, what must come first, and how it gives its contract."""

import io
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from dotenv import dotenv_values

from harness.check.init.project import Project, is_aside

_CLASSES = "FastAPI|Starlette|Flask|APIFlask|FlaskApp|AsyncApp|App"
_APPLICATION = re.compile(rf"^(\w+)(?:: *[\w.]+)? *= *(?:\w+\.)?({_CLASSES})\(", re.M)
# A function whose first parameter, if any, has a default, and whose body makes an application.
_FACTORY = re.compile(
    r"^def (\w+)\(\s*+(?:\)|\*|[^,=)]++=).*+\n"
    r"(?:(?:[ \t)].*+)?\n)*?[ \t].*\b(FastAPI|Flask|APIFlask)\(",
    re.M,
)
_SERVER = re.compile(r"\b(gunicorn|uvicorn)\b[^&;|\n]*?\s([\w.]+(?::\w+(?:\(\))?|\.wsgi))[^&;|\n]*")
GENERATESCHEMA_NEEDS = ("inflection", "pyyaml", "uritemplate")
# By the package that generates it: the key, and its value.
_CONTRACTS = {
    "drf-spectacular": ("spec_command", "python manage.py spectacular"),
    "drf-yasg": ("spec_command", "python manage.py generate_swagger -"),
    "djangorestframework": ("spec_command", "python manage.py generateschema"),
    "django-ninja": ("spec", "/api/openapi.json"),
    "apifairy": ("spec", "/apispec.json"),
    "apiflask": ("spec", "/openapi.json"),
    "flask-smorest": ("spec_command", "flask openapi print"),
    "flask-restx": ("spec", "/swagger.json"),
    "flasgger": ("spec", "/apispec_1.json"),
}


@dataclass(frozen=True)
class Way:
    runtime: str
    start: str
    needs: tuple[str, ...] = ()  # packages, unless the project lists them
    env: tuple[tuple[str, str], ...] = ()
    application: str = ""  # `module:name`, with `()` after a factory


def ways_to_start(project: Project, commands: Collection[str] = ()) -> Iterator[Way]:
    """The likeliest first. `commands` are those that Compose files give."""
    if "go.mod" in project:
        for name, _ in project.search(".go", re.compile(r"\nfunc main\(\)")):
            yield Way("go", f"go run ./{posixpath.dirname(name)}".removesuffix("/"))
    if "manage.py" in project:
        yield Way("python", "python manage.py runserver --noreload $PORT")
    path = (("PYTHONPATH", "src"),) * any(name.startswith("src/") for name in project.names)
    flask = dotenv_values(stream=io.StringIO(project.read(".flaskenv")), interpolate=False)
    if application := flask.get("FLASK_APP"):
        yield _flask(application, path)
    web = re.findall(r"(?m)^web:(.*)", project.read("Procfile"))
    for found in filter(None, map(_SERVER.search, (*web, *commands))):
        is_asgi = "uvicorn" in found[0].lower()
        application = found[2] + "()" * ("--factory" in found[0])
        yield _uvicorn(application, path) if is_asgi else _gunicorn(application, path)
    for pattern, call in ((_APPLICATION, ""), (_FACTORY, "()")):
        for name, made in project.search(".py", pattern):
            module = name.removeprefix("src/").removesuffix(".py").removesuffix("/__init__")
            application = f"{module.replace('/', '.')}:{made[1]}{call}"
            if made[2].endswith("Flask"):
                yield _flask(application.removesuffix("()"), path)
            elif not made[2].endswith("App"):
                yield _uvicorn(application, path)
            elif "connexion" in made.string:
                yield _uvicorn(application, path, "connexion[flask,uvicorn]")
    if script := re.search(r'"start": *"(node [^"]+)', project.read("package.json")):
        yield Way("node", script[1])
    for name, _ in project.search(".js", re.compile(r"\.listen\(")):
        yield Way("node", f"node {name}")


def setup_commands(project: Project, packages: Collection[str]) -> list[str]:
    if release := re.findall(r"(?m)^release:(.*)", project.read("Procfile")):
        return [release[0].strip()]
    for name in project.names:
        if posixpath.basename(name) == "prestart.sh" and not is_aside(name):
            return [f"bash {name}"]
    if "manage.py" in project:
        return ["python manage.py migrate"]
    if "alembic.ini" in project:
        return ["alembic upgrade head"]
    return ["flask db upgrade"] * ("flask-migrate" in packages and "migrations/env.py" in project)


def generated_contract(
    project: Project, way: Way, packages: Collection[str]
) -> tuple[str, str] | None:
    """The key and the value that give a code-first service's contract."""
    used = (name for name in _CONTRACTS if name in packages and _is_used(project, name))
    found = _CONTRACTS.get(next(used, ""))
    if found or not way.application:
        return found
    # The path that serves it is often a setting, or turned off.
    module, _, name = way.application.partition(":")
    code = f"import json, {module} as m; print(json.dumps(m.{name}.openapi()))"
    return "spec_command", f"python -c '{code}'"


def _is_used(project: Project, package: str) -> bool:
    module = package.removeprefix("django").strip("-").replace("-", "")
    return any(project.search(".py", re.compile("_?".join(module))))


def _flask(application: str, env: tuple[tuple[str, str], ...]) -> Way:
    start = "flask run --no-reload --no-debugger --port $PORT"
    # With debugging on, as .flaskenv often has it, Flask answers errors in another way.
    return Way("python", start, (), (("FLASK_APP", application), ("FLASK_DEBUG", "0"), *env))


def _gunicorn(application: str, env: tuple[tuple[str, str], ...]) -> Way:
    named = f"'{application}'" if "(" in application else application
    return Way("python", f"gunicorn -b 127.0.0.1:$PORT {named}", ("gunicorn",), env)


def _uvicorn(application: str, env: tuple[tuple[str, str], ...], server: str = "uvicorn") -> Way:
    factory = "--factory " * application.endswith("()")
    start = f"uvicorn {factory}{application.removesuffix('()')} --port $PORT"
    return Way("python", start, (server,), env, application * (server == "uvicorn"))
