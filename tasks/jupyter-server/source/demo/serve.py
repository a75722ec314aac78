"""Serves sample files and stand-in kernels: `python -m demo.serve PORT`."""

import json
import os
import sys
import tempfile
from pathlib import Path

# jsonschema does without this optional package, which takes seconds to import.
sys.modules["rfc3987_syntax"] = None

NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 5,
    "metadata": {},
    "cells": [{"id": "title", "cell_type": "markdown", "metadata": {}, "source": "# Soil samples"}],
}
FILES = {
    "analysis.ipynb": json.dumps(NOTEBOOK),
    "readme.md": "# Field study\n",
    "samples.csv": "site,ph\nnorth,6.4\nsouth,7.1\n",
    "notes.txt": "Calibrate the meter.\n",
    "draft.txt": "Results so far.\n",
    "scratch.txt": "1 + 1\n",
    "methods.txt": "Cores were taken at 10 cm.\n",
    "plan.txt": "Visit the south site.\n",
    "budget.txt": "Travel: 400\n",
    "data/north.csv": "depth,ph\n10,6.4\n",
    "inbox/letter.txt": "Samples arrive on Monday.\n",
    ".ipynb_checkpoints/analysis-checkpoint.ipynb": json.dumps(NOTEBOOK),
    ".ipynb_checkpoints/plan-checkpoint.txt": "Visit the north site.\n",
    ".ipynb_checkpoints/budget-checkpoint.txt": "Travel: 300\n",
}
KERNELS = {
    "4b000000-0000-4000-8000-000000000001": {},
    "4b000000-0000-4000-8000-000000000002": {"execution_state": "busy"},
    "4b000000-0000-4000-8000-000000000003": {
        "execution_state": "busy",
        "fault": "process 4711 does not answer signals",
    },
}


def serve(home, port):
    for name, text in FILES.items():
        file = home / "files" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    os.environ["HOME"] = str(home)

    from jupyter_server.serverapp import ServerApp

    app = ServerApp.instance()
    app.initialize(
        [
            "--ip=127.0.0.1",
            f"--port={port}",
            "--port-retries=0",
            "--allow-root",
            "--log-level=CRITICAL",
            "--IdentityProvider.token=demo-token",
            f"--ServerApp.root_dir={home / 'files'}",
            "--ServerApp.kernel_manager_class=demo.kernels.StandInKernelManager",
            "--FileContentsManager.delete_to_trash=False",
        ],
        find_extensions=False,
    )
    for kernel_id, settings in KERNELS.items():
        app.kernel_manager.add(kernel_id, **settings)
    app.start()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        serve(Path(folder), sys.argv[1])
