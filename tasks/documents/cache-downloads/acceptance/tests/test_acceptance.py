# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest

TRAVEL = "/documents/doc_000000000001"
downloads = pytest.mark.parametrize(
    "path", [f"{TRAVEL}/content", "/shared/5f0c1b7e9a3d4c62b8e07d1a4f6c2e93"], ids=["key", "link"]
)


@downloads
def test_only_the_browser_may_keep_it_for_five_minutes(client, path):
    rules = client.get(path).cache_control
    assert rules.max_age == 300
    assert rules.private
    assert not (rules.public or rules.no_store or rules.no_cache)


@downloads
def test_the_tag_follows_the_content(client, send, path):
    tag = client.get(path).headers["ETag"]
    assert client.get(path).headers["ETag"] == tag
    send(f"{TRAVEL}/versions", b"Walk.")
    fresh = client.get(path, headers={"If-None-Match": tag})
    assert fresh.data == b"Walk."
    assert fresh.headers["ETag"] != tag
