"""Serves sapporo with sample users and runs, and no workflow engine: `python -m demo.serve`."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn

from demo.sample_runs import BEFORE_START, UNDER_WAY, write_runs

RUN_DIR = Path("runs").resolve()


async def download_nothing(url, file_path, *_):
    file_path.write_bytes(b"")


def main():
    os.environ.update(
        SAPPORO_RUN_DIR=str(RUN_DIR),
        SAPPORO_AUTH_CONFIG=str(Path(__file__).with_name("users.json")),
        SAPPORO_RUN_SH=os.devnull,  # an empty script, so a submitted run stays queued
    )
    # The routes read those settings as they are imported.
    from sapporo import run
    from sapporo.app import create_app, init_app_state
    from sapporo.config import get_config
    from sapporo.database import init_db

    run.download_url = download_nothing
    shutil.rmtree(RUN_DIR, ignore_errors=True)
    write_runs(RUN_DIR, BEFORE_START)
    init_app_state()
    app = create_app()
    start = app.router.lifespan_context

    @asynccontextmanager
    async def start_then_add_runs(app):
        async with start(app) as state:
            write_runs(RUN_DIR, UNDER_WAY)  # any sooner, and the start would settle them
            init_db()
            yield state

    app.router.lifespan_context = start_then_add_runs
    uvicorn.run(app, host="127.0.0.1", port=get_config().port, log_level="warning")


if __name__ == "__main__":
    main()
