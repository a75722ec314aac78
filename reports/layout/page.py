"""The shell of a self-contained page: its stylesheet, its macros and its security policy."""

import base64
import hashlib

import jinja2
from markupsafe import Markup

from reports.layout import svg
from reports.layout.text import visible

_LAYOUT = "reports.layout"


def _finalize(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def render_page(package: str, template: str, script: str = "", **values: object) -> str:
    """Render `template` from the `templates` folder of `package`, with every value escaped.

    It extends "shell.html" and may import "parts.html". `script` names a file beside it,
    which is the only code that the browser will run on the page.
    """
    loader = jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (package, _LAYOUT)])
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        finalize=_finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["svg"] = svg
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    code = "".join(loader.get_source(environment, name)[0] for name in ("shell.js", script) if name)
    return environment.get_template(template).render(
        script=Markup(code),
        script_hash=base64.b64encode(hashlib.sha256(code.encode()).digest()).decode(),
        **values,
    )
