PARCEL = "c15521b1-b3dc-450a-9daa-37e51b591d75"
REFUND = "4a800646-417a-4105-bc31-99944567ceb1"
BOOTS_QUESTION = "293a9acc-2652-48ff-842a-2f9da1b4ba07"


def test_a_wrong_token_is_refused(client):
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer guess"

    assert client.get("/conversations").status_code == 401


def test_pinned_conversations_come_first(client):
    listed = client.get("/conversations?state=open&limit=2").json["data"]

    assert [conversation["title"] for conversation in listed] == ["Boots, size 41", "hello"]


def test_a_first_question_starts_a_conversation(client):
    message = client.post("/messages", json={"text": "Can I return a hat?"}).json

    assert "30 days" in message["answer"]
    conversation = client.get(f"/conversations/{message['conversation_id']}").json
    assert (conversation["title"], conversation["channel"]) == ("Can I return a hat?", "web")


def test_a_later_question_joins_its_conversation(client):
    client.post("/messages", json={"text": "Any news?", "conversation_id": PARCEL})

    assert client.get(f"/conversations/{PARCEL}/messages").json["data"][2]["text"] == "Any news?"


def test_a_question_needs_text(client):
    assert client.post("/messages", json={"channel": "app"}).status_code == 400


def test_an_archived_conversation_takes_no_questions(client):
    archived = client.post(f"/conversations/{PARCEL}/archive", json={"reason": "Delivered"})
    asked = client.post("/messages", json={"text": "Thanks", "conversation_id": PARCEL})

    assert archived.json["archive_reason"] == "Delivered"
    assert asked.status_code == 409


def test_renaming_keeps_the_rest(client):
    renamed = client.patch(f"/conversations/{REFUND}", json={"title": "Order 5512"}).json

    assert (renamed["title"], renamed["state"]) == ("Order 5512", "archived")


def test_a_deleted_conversation_is_gone(client):
    assert client.delete(f"/conversations/{REFUND}").status_code == 204
    assert client.get(f"/conversations/{REFUND}").status_code == 404


def test_feedback_is_counted(client):
    client.put(f"/messages/{BOOTS_QUESTION}/feedback", json={"helpful": True})

    in_app = client.get("/usage").json["data"][0]
    assert in_app == {"channel": "app", "messages": 2, "rated": 1, "helpful": 1}
