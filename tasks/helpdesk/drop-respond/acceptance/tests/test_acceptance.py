# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from pathlib import Path

import pytest
from flask.json.provider import DefaultJSONProvider


def test_the_module_is_gone(app):
    assert not (Path(app.root_path) / "responses.py").exists()


@pytest.mark.parametrize(
    "path",
    [
        "/health",
        "/tickets",
        "/tickets/1",
        "/tickets/1/comments",
        "/agents",
        "/stats",
        "/tickets/99",
    ],
)
def test_the_body_goes_through_the_provider(app, admin, path):
    written = []

    class Recording(DefaultJSONProvider):
        def dumps(self, obj, **kwargs):
            written.append(super().dumps(obj, **kwargs))
            return written[-1]

    app.json = Recording(app)

    assert admin.get(path).text.strip() in written
