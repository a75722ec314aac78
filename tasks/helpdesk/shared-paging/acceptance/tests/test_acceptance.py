# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import sys

import pytest


@pytest.mark.parametrize("path", ["/tickets", "/tickets/1/comments"])
def test_the_list_calls_paginate(admin, path):
    from app.paging import paginate

    called = set()
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code))
    try:
        admin.get(path)
    finally:
        sys.setprofile(None)

    assert paginate.__code__ in called


def test_a_thread_can_be_read_page_by_page(admin):
    first = admin.get("/tickets/1/comments?limit=2").json
    second = admin.get(f"/tickets/1/comments?limit=2&cursor={first['next_cursor']}").json

    assert [comment["id"] for comment in first["items"] + second["items"]] == [1, 2, 4]
