# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import sys
from contextlib import contextmanager

import pytest

BOARD = "/depots/LDS/board"
VAN = {"plate": "YB25 AAA", "make": "Ford", "model": "Courier", "depot": "LDS", "odometer_km": 12}


@contextmanager
def builds():
    calls = []

    def watch(frame, event, _argument):
        if event == "call" and frame.f_code.co_name == "build_board":
            calls.append(event)

    sys.setprofile(watch)
    try:
        yield calls
    finally:
        sys.setprofile(None)


def test_an_unchanged_board_is_built_once(client):
    client.patch("/vehicles/1", json={"depot": "MAN"})
    with builds() as calls:
        boards = [client.get(f"/depots/{code}/board").json for code in ("LDS", "MAN") * 3]
    assert len(calls) <= 2
    assert [board["depot"] for board in boards] == [
        "Leeds Stourton",
        "Manchester Trafford Park",
    ] * 3


@pytest.mark.parametrize(
    ("method", "path", "body", "depot"),
    [
        ("POST", "/vehicles", VAN, "LDS"),
        ("PATCH", "/vehicles/1", {"depot": "MAN"}, "LDS"),
        ("PATCH", "/vehicles/1", {"depot": "MAN"}, "MAN"),
        ("DELETE", "/vehicles/7", None, "LDS"),
        ("POST", "/trips", {"vehicle_id": 1, "driver_id": 1, "destination": "Otley"}, "LDS"),
        ("POST", "/trips/TR-000005/finish", {"distance_km": 70}, "LDS"),
        ("POST", "/vehicles/1/defects", {"severity": "major", "description": "Horn"}, "LDS"),
        ("POST", "/defects/2/resolve", None, "MAN"),
    ],
    ids=["add", "move-out", "move-in", "delete", "start", "finish", "report", "resolve"],
)
def test_a_change_shows_at_once(client, method, path, body, depot):
    before = client.get(f"/depots/{depot}/board").json
    client.open(path, method=method, json=body)
    assert client.get(f"/depots/{depot}/board").json != before


def test_a_screen_need_not_download_the_board_every_second(client):
    first = client.get(BOARD)
    control = first.cache_control
    assert not control.no_store
    lifetime = 0 if control.no_cache else control.max_age or 0
    assert lifetime <= 10
    again = client.get(BOARD, headers={"If-None-Match": first.headers.get("ETag", '"none"')})
    assert lifetime > 1 or not again.data
