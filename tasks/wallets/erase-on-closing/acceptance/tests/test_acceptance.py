# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from psycopg import sql

DETAILS = ("Pieter", "Brouwer", "pieter@example.org", "31600000105", "ABNA041716")


def everything(database):
    tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    query = sql.SQL("SELECT t::text FROM {} t")
    return repr(
        [
            database.execute(query.format(sql.Identifier(name))).fetchall()
            for (name,) in tables.fetchall()
        ]
    )


def test_the_details_are_gone_from_the_database(client, database):
    client.delete("/customers/5")
    kept = everything(database)
    assert [detail for detail in DETAILS if detail in kept] == []
    assert "Jonas Weber" in kept
    assert "DE89370400440532013000" in kept


def test_the_books_can_still_be_read(client):
    client.delete("/customers/5")
    assert client.get("/customers/5").json["wallet_ids"] == [5]
    assert client.get("/payouts/1").json["amount"] == 36000
    lines = client.get("/wallets/5/statement").json["lines"]
    assert [line["amount"] for line in lines] == [-36000, 36000]


def test_they_can_sign_up_and_leave_again(client, database):
    client.delete("/customers/5")
    again = client.post("/customers", json={"name": "Pieter", "email": "pieter@example.org"}).json
    assert again["id"] != 5
    client.delete(f"/customers/{again['id']}")
    assert "pieter@example.org" not in everything(database)


def test_a_refused_closing_erases_nothing(client):
    before = client.get("/customers/2").json
    client.delete("/customers/2")
    assert client.get("/customers/2").json == before
