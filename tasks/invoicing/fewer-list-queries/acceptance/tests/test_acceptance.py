# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest

from app.db import get_db


@pytest.mark.parametrize("url", ["/invoices", "/invoices?status=open"])
def test_a_page_costs_at_most_two_queries(app, client, url):
    statements = []
    app.before_request(lambda: get_db().set_trace_callback(statements.append))

    assert len(client.get(url).json) >= 2

    queries = [sql for sql in statements if sql.lstrip().upper().startswith(("SELECT", "WITH"))]
    assert 1 <= len(queries) <= 2


def test_listed_invoices_keep_their_lines_and_sums(client):
    listed = client.get("/invoices?limit=2&offset=1").json

    assert [(row["total"], row["balance"]) for row in listed] == [
        (43650, 28650),
        (172800000, 172800000),
    ]
    assert [line["description"] for line in listed[0]["lines"]] == ["Support", "Postage"]
