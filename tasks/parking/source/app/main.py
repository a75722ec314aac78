import tempfile
from pathlib import Path

from fastapi import Depends, FastAPI

from app import car_parks, db, errors, stays
from app.auth import require_operator


def create_app(database=None):
    path = database or Path(tempfile.mkdtemp()) / "parking.db"
    app = FastAPI(title="Parking")
    errors.install(app)

    @app.on_event("startup")
    async def open_database():
        db.open_database(path)

    @app.on_event("shutdown")
    async def close_database():
        db.close_database()

    @app.get("/health")
    async def health():
        return {"status": "ok"}

    for router in (car_parks.router, stays.router):
        app.include_router(router, dependencies=[Depends(require_operator)])
    return app
