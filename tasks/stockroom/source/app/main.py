import tempfile
from pathlib import Path

from fastapi import Depends, FastAPI

from app import bins, db, parts, stocktakes, web


def create_app(database=None):
    path = database or Path(tempfile.mkdtemp()) / "stockroom.db"
    app = FastAPI(title="Stockroom")
    web.handle_errors(app)

    @app.on_event("startup")
    async def open_database():
        db.open_database(path)

    @app.get("/health")
    async def health():
        return {"status": "ok"}

    shared = [Depends(web.require_key), Depends(web.transaction)]
    for module in (bins, parts, stocktakes):
        app.include_router(module.router, dependencies=shared)
    return app
