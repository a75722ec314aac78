"""A task's image with what a shell needs besides: git, three commands and the old packages."""

import shlex
from collections.abc import Sequence

from harness.corpus.task import Task
from harness.sandbox.images import Images
from harness.sandbox.protocol import Environment
from harness.sandbox.recipes import FROM_BASE, Recipe, environment_recipe, git_recipe
from harness.sandbox.runtimes import load_runtime

# git is installed once and copied, since it needs no library that the base lacks.
_ADD_TOOLS = """\
COPY --from={git} /usr/bin/git /usr/bin/git
COPY --from={git} /usr/lib/git-core /usr/lib/git-core
COPY --from={git} /usr/share/git-core /usr/share/git-core
COPY bin /opt/shell/bin
ENV PATH=/opt/shell/bin:$PATH
"""
_ADD_OLD_PACKAGES = """\
COPY --from={old} /opt/venv /opt/old
RUN find /opt/old/bin -type f -exec sed -i '1s|^#!/opt/venv/|#!/opt/old/|' {{}} +
"""
# Some runtimes have a `run-tests` of their own, which reports on descriptor 3. Not every runner's
# status covers all its files, so the report decides too.
_RUN_TESTS = """\
#!/bin/sh
[ $# -gt 0 ] || eval "set -- $TESTS"
report=$(mktemp) && trap 'rm -f "$report"' EXIT && cd /workspace || exit
PATH=$(echo "$PATH" | sed 's|/opt/shell/bin:||') sh -c "$RUN_TESTS" sh "$@" 3>"$report" &&
  ! grep -q '"not_passed": *\\["' "$report"
"""
_START_SERVICE = '#!/bin/sh\ncd /workspace && exec sh -c "$START_SERVICE"\n'
_WITH_OLD_PACKAGES = '#!/bin/sh\nPATH=/opt/old/bin:$PATH exec "$@"\n'


def has_old_packages(task: Task) -> bool:
    """Debian's packages cannot lie side by side in two versions, as Python's can."""
    upgrades = task.environment.install != task.service.environment.install
    return upgrades and task.service.runtime.language == "python"


def old_packages_step(images: Images, task: Task) -> str:
    """The lines of a Dockerfile that put them in /opt/old."""
    return _ADD_OLD_PACKAGES.format(old=images.ensure(environment_recipe(task.service.environment)))


def shell_image(images: Images, task: Task) -> str:
    text = FROM_BASE + _ADD_TOOLS.format(git=images.ensure(git_recipe()))
    files = {"bin/run-tests": _RUN_TESTS, "bin/start-service": _START_SERVICE}
    if has_old_packages(task):
        text += old_packages_step(images, task)
        files["bin/with-old-packages"] = _WITH_OLD_PACKAGES
    context = {name: content.encode() for name, content in {**files, "Dockerfile": text}.items()}
    name = f"{task.environment.runtime}-shell-custom"
    return images.ensure(Recipe(name, context, environment_recipe(task.environment)))


def shell_variables(environment: Environment, tests: Sequence[str]) -> dict[str, str]:
    runtime = load_runtime(environment.runtime)
    # Files keep their times to the second, so bytecode could outlive an edit.
    python = {"PYTHONPATH": "/workspace", "PYTHONDONTWRITEBYTECODE": "1"}
    return {
        **(python if runtime.language == "python" else {}),
        **runtime.env,
        **dict(pair for one in environment.companions or () for pair in one.variables),
        **dict(environment.env),
        "RUNTIME": "/opt/runtime",
        "PORT": "8000",
        "GIT_PAGER": "cat",
        "TESTS": shlex.join(tests),
        "RUN_TESTS": runtime.run,
        "START_SERVICE": environment.start,
    }
