# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from app.main import app


def test_every_route_declares_the_bearer_scheme():
    described = app.openapi()
    schemes = described["components"].get("securitySchemes", {})
    bearers = {name for name, scheme in schemes.items() if scheme.get("scheme") == "bearer"}
    routes = [
        route
        for path, item in described["paths"].items()
        if path.startswith("/v1")
        for route in item.values()
    ]
    assert len(routes) == 9
    for route in routes:
        assert any(bearers & set(option) for option in route.get("security", []))


def test_a_token_is_still_what_opens_a_record(client):
    assert "Maya Ellis" in client.get("/v1/patients/1").text
    del client.headers["Authorization"]
    assert "Maya Ellis" not in client.get("/v1/patients/1").text
