from fastapi import FastAPI

from app import problems
from app.routes import appointments, clinicians, patients

app = FastAPI(title="Clinic")
problems.install(app)
for module in (appointments, clinicians, patients):
    app.include_router(module.router, prefix="/v1")


@app.get("/health")
async def health():
    return {"ok": True}
