"""Serves sample settings, workspaces, a theme and licenses: `python -m demo.serve PORT`."""

import json
import os
import sys
import tempfile
from pathlib import Path

# jsonschema does without this optional package, which takes seconds to import.
sys.modules["rfc3987_syntax"] = None


def schema(title, **properties):
    return {
        "title": title,
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }


FILES = {
    "schemas/editor-extension/plugin.json": schema(
        "Editor",
        fontSize={"type": "integer", "minimum": 6, "default": 13},
        lineNumbers={"type": "boolean", "default": False},
    ),
    "schemas/terminal-extension/plugin.json": schema(
        "Terminal", scrollback={"type": "integer", "default": 1000}
    ),
    "schemas/viewer-extension/plugin.json": schema("Viewer", zoom={"type": "number", "default": 1}),
    "user/editor-extension/plugin.jupyterlab-settings": {"fontSize": 15},
    # Saved by an earlier version of the viewer, which took words.
    "user/viewer-extension/plugin.jupyterlab-settings": {"zoom": "fit"},
    "static/package.json": {"name": "demo-lab", "version": "1.0.0"},
    "static/third-party-licenses.json": {
        "packages": [
            {"name": "tabs", "versionInfo": "2.1.0", "licenseId": "MIT", "extractedText": "MIT"}
        ]
    },
    "themes/light.css": "body { color: black; }",
}
WORKSPACES = {
    "default": {"layout-restorer:data": {"main": {"current": "notebook:analysis.ipynb"}}},
    "teaching": {"file-browser-filebrowser:cwd": {"path": "lessons"}},
    "scratch": {},
}


def serve(home, port):
    for name, content in FILES.items():
        file = home / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content))
    os.environ["HOME"] = str(home)

    from jupyterlab_server import WORKSPACE_EXTENSION, LabServerApp, slugify

    (home / "workspaces").mkdir()
    for name, data in WORKSPACES.items():
        file = home / "workspaces" / (slugify(name) + WORKSPACE_EXTENSION)
        file.write_text(json.dumps({"data": data, "metadata": {"id": name}}))
    LabServerApp.load_other_extensions = False
    LabServerApp.launch_instance(
        [
            "--ip=127.0.0.1",
            f"--port={port}",
            "--ServerApp.port_retries=0",
            "--ServerApp.allow_root=True",
            "--ServerApp.log_level=CRITICAL",
            "--LabServerApp.log_level=CRITICAL",
            "--no-browser",
            "--IdentityProvider.token=demo-token",
            f"--ServerApp.root_dir={home}",
            f"--LabServerApp.app_settings_dir={home / 'settings'}",
            f"--LabServerApp.schemas_dir={home / 'schemas'}",
            f"--LabServerApp.user_settings_dir={home / 'user'}",
            f"--LabServerApp.workspaces_dir={home / 'workspaces'}",
            f"--LabServerApp.static_dir={home / 'static'}",
            f"--LabServerApp.labextensions_path={home / 'extensions'}",
            f"--LabServerApp.themes_dir={home / 'themes'}",
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        serve(Path(folder), sys.argv[1])
