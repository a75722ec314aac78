from flask import Blueprint, abort

from app import inputs, store
from app.replies import reply

blueprint = Blueprint("conversations", __name__, url_prefix="/conversations")


def existing(conversation_id):
    return store.find_conversation(conversation_id) or abort(404, "No such conversation")


@blueprint.get("")
def list_conversations():
    args = inputs.read_query(inputs.listing)
    return reply({"data": store.conversations(args.state, args.limit)})


@blueprint.get("/<conversation_id>")
def get_conversation(conversation_id):
    return reply(existing(conversation_id))


@blueprint.patch("/<conversation_id>")
def change_conversation(conversation_id):
    args = inputs.read_body(inputs.changes)
    before = existing(conversation_id)
    pinned = before["pinned"] if args.pinned is None else args.pinned
    store.change_conversation(conversation_id, args.title or before["title"], pinned)
    return reply(existing(conversation_id))


@blueprint.post("/<conversation_id>/archive")
def archive_conversation(conversation_id):
    args = inputs.read_body(inputs.archiving)
    existing(conversation_id)
    store.archive(conversation_id, args.reason)
    return reply(existing(conversation_id))


@blueprint.delete("/<conversation_id>")
def delete_conversation(conversation_id):
    existing(conversation_id)
    store.delete_conversation(conversation_id)
    return "", 204


@blueprint.get("/<conversation_id>/messages")
def list_messages(conversation_id):
    existing(conversation_id)
    return reply({"data": store.messages(conversation_id)})
